"""Reading the opponents' past turns back from a position."""

from random import Random

import pytest

import golfwidget as gw
from golfwidget.kernel.inference import past_turns
from tests.engine.rigged import ranks

FEW_RANKS = gw.Rules(cards={0: 30, 5: 30, 9: 30}, columns=4, clear=True, opening="peek", holes=1)


@pytest.mark.parametrize("seed", range(8))
def test_past_turns_bring_back_the_columns_that_have_left_since(seed):
    game, random, faced, last = gw.Game(FEW_RANKS, seed=seed), Random(seed), [], None
    while not game.over:
        position = game.position
        if position.stage == "turn" and game.turn:
            faced.append(position)
        elif position.stage == "turn":
            last = position, len(faced)
        game.play(random.choice(position.moves))
    position, n_turns = last
    assert any(slot.is_gone for grid in position.grids for slot in grid)
    for turn, real in zip(past_turns(position), faced[:n_turns], strict=True):
        assert (turn.round, ranks(turn.pile)) == (real.round, ranks(real.pile))
        for grid, real_grid in zip(turn.grids, real.grids[::-1], strict=True):
            assert [slot.seen for slot in grid] == [slot.seen for slot in real_grid]
            assert [s for s in grid if s.face_up] == [s for s in real_grid if s.face_up]
