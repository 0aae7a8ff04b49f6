"""Grades decisions and finds puzzles. widgets/coach/ and widgets/puzzle/ show the results."""
