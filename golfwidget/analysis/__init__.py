"""Positions in, DataFrames out: the Oracle, reviews, experiments and exact odds."""
