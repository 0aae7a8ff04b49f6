"""The bots that the kernel can play, and their numbers there."""

from typing import Final

COMPILED_BOTS: Final = ("random", "easy", "house", "math", "pro")
RANDOM, EASY, HOUSE, MATH, PRO = range(len(COMPILED_BOTS))
