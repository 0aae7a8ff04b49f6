"""Reviews, in a cell (review.py) and at the table (panel.py), where there is also a tutor."""
