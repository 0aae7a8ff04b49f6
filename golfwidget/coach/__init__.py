"""Grades decisions and finds puzzles. In widgets/, review.py and puzzle.py show the results."""
