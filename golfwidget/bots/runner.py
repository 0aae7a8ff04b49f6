"""MOVED: delete this file once nothing imports it. See `Player.seeded` and `Hole.play_out`."""
# ruff: noqa
# mypy: ignore-errors
from golfwidget.engine.players import read_player


class Runner:  # MOVED
    def __init__(self, bot, seed, hole, seat):
        player = read_player(bot).seeded(seed, hole, seat)
        self.choose, self.checked_moves = player.move, player.checked_moves


def play_out(hole, runners):  # MOVED
    hole.play_out(runners)
