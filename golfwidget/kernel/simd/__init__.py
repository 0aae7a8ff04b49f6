"""Teaches numba to compute on vectors of whole numbers. Nothing here knows about Golf."""
