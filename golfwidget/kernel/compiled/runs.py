"""The loops over batches of playouts, one for each thing that Python can ask for."""

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.compiled.bots import choose_action, choose_slot
from golfwidget.kernel.compiled.cards import add_to, draw
from golfwidget.kernel.compiled.columns import HIDING_NOTHING, grid_points
from golfwidget.kernel.compiled.dealing import Swaps, deal
from golfwidget.kernel.compiled.state import (
    ENDED_BY,
    FIRST_DRAW,
    KIND,
    RIVAL,
    SCORES,
    TURNS,
    UNKNOWN,
    Table,
)
from golfwidget.kernel.compiled.turns import play_opening, play_out
from golfwidget.kernel.simd.cpu import WIDTH
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import lane_numbers, lanes, mask, minimum, where
from golfwidget.kernel.simd.structs import read_lanes, write_lanes

Numbers = npt.NDArray[np.int16]
"""A contiguous array whose last axis, one entry for each playout, is a multiple of WIDTH."""


@inlined
def play(table: Table, start: int, stride: int, swaps: Swaps, results: Numbers) -> None:
    """Fill `results[option, row, i]` by playing each option on deal `start + stride * i`."""
    _, n_rows, size = results.shape
    for batch in range(0, size, WIDTH):
        deal(table, (lane_numbers() + batch) * stride + start, swaps)
        table.dealt = table.hole
        for option in range(table.plan.n_options):
            if option:
                table.hole = table.dealt
            play_out(table, table.plan.options[option])
            _write_results(table, results, option * n_rows * size + batch, size)


@compiled
def _write_results(table: Table, results: Numbers, at: int, size: int) -> None:
    rules, hole = table.rules, table.hole
    finisher, best_other = lanes(0), lanes(0x7FFF)
    for seat in range(rules.players):
        points, _ = grid_points(table, seat, HIDING_NOTHING)
        write_lanes(results, at + (SCORES + seat) * size, points)
        finisher = where(hole.ended_by == seat, points, finisher)
        best_other = where(hole.ended_by == seat, best_other, minimum(best_other, points))
    penalty, rival = where(finisher < best_other, 0, rules.finisher_penalty), lanes(0x7FFF)
    for seat in range(rules.players):
        row = at + (SCORES + seat) * size
        score = read_lanes(results, row) + where(hole.ended_by == seat, penalty, 0)
        write_lanes(results, row, score)
        rival = minimum(rival, score) if seat else rival
    write_lanes(results, at + RIVAL * size, rival)
    write_lanes(results, at + FIRST_DRAW * size, hole.first_draw)
    write_lanes(results, at + TURNS * size, hole.turns)
    write_lanes(results, at + ENDED_BY * size, hole.ended_by)


@inlined
def show(table: Table, start: int, swaps: Swaps, cards: Numbers) -> None:
    """Fill `cards[:, i]` with deal `start + i`: the cells, the top discard, then the stock."""
    rules, hole = table.rules, table.hole
    n_cards, size = cards.shape
    for batch in range(0, size, WIDTH):
        deal(table, lane_numbers() + batch + start, swaps)
        play_opening(table)
        for seat in range(rules.players):
            for slot in range(rules.slots):
                write_lanes(
                    cards, (seat * rules.slots + slot) * size + batch, hole.cells[seat][slot]
                )
        n_cells = rules.players * rules.slots
        for row in range(n_cells, n_cards):
            card = hole.top if row == n_cells else draw(table, hole.live)
            write_lanes(cards, row * size + batch, card)


@inlined
def judge(table: Table, guesses: Numbers, choices: Numbers) -> None:
    """Ask what the bot to move would do, for each guess at its cards.

    `guesses` has a row for each slot and a last one for the card in hand. `choices` gets the
    action, and the slot for that card.
    """
    hole, slots, size = table.hole, table.rules.slots, guesses.shape[1]
    for batch in range(0, size, WIDTH):
        table.hole = table.start
        cells = hole.cells[hole.seat]
        for slot in range(slots):
            cells[slot] = cells[slot] & ~KIND | read_lanes(guesses, slot * size + batch)
        write_lanes(choices, batch, choose_action(table))
        card, taken = read_lanes(guesses, slots * size + batch), mask(table.plan.hand_is_taken != 0)
        add_to(table, hole.secret, where(taken, UNKNOWN, card), -1)
        write_lanes(choices, size + batch, choose_slot(table, card, taken))
