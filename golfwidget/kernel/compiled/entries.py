"""What Python calls. Each function is compiled when first used, and cached on disk."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.compiled.dealing import Swaps
from golfwidget.kernel.compiled.results import Numbers
from golfwidget.kernel.compiled.runs import judge, play, show
from golfwidget.kernel.compiled.state import Table
from golfwidget.kernel.simd.emit import NARROW_BITS, WIDE_BITS
from golfwidget.kernel.simd.jit import entry_point
from golfwidget.kernel.simd.structs import Pointer, layout, viewer

Memory = npt.NDArray[np.uint8]

_as_narrow = viewer(layout(Table, NARROW_BITS))
_as_wide = viewer(layout(Table, WIDE_BITS))


@entry_point
def _play_narrow(memory: Memory, start: int, stride: int, swaps: Swaps, results: Numbers) -> None:
    play(_as_narrow(memory), start, stride, swaps, results)


@entry_point
def _play_wide(memory: Memory, start: int, stride: int, swaps: Swaps, results: Numbers) -> None:
    play(_as_wide(memory), start, stride, swaps, results)


@entry_point
def _judge_narrow(memory: Memory, guesses: Numbers, choices: Numbers) -> None:
    judge(_as_narrow(memory), guesses, choices)


@entry_point
def _judge_wide(memory: Memory, guesses: Numbers, choices: Numbers) -> None:
    judge(_as_wide(memory), guesses, choices)


@entry_point
def show_deals(memory: Memory, start: int, swaps: Swaps, cards: Numbers) -> None:
    """Run `show`. Both forms deal the same cards, so the wide one serves for all rules."""
    show(_as_wide(memory), start, swaps, cards)


class Form(NamedTuple):
    """One compiled form of the kernel."""

    table: Pointer
    play: Callable[[Memory, int, int, Swaps, Numbers], None]
    judge: Callable[[Memory, Numbers, Numbers], None]


NARROW: Final = Form(layout(Table, NARROW_BITS), _play_narrow, _judge_narrow)
WIDE: Final = Form(layout(Table, WIDE_BITS), _play_wide, _judge_wide)
