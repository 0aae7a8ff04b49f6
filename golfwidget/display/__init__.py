"""What all features share in showing results: numbers, charts, pictures and progress bars."""

from pathlib import Path

STATIC = Path(__file__).parent.parent / "static"
"""The built front ends, and the cards' art."""
