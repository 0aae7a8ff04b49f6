"""MOVED: delete this file once nothing imports it. See `Player.with_settings`."""
# ruff: noqa
# mypy: ignore-errors
from golfwidget.engine.players import SETTING_RANGES as LIMITS  # noqa: F401  # MOVED
from golfwidget.engine.players import read_bot

DEFAULTS = {"easy": {"guess": 2, "takes_at": 6}, "house": {"guess": 5, "takes_at": 3}, "math": {"tempo": 0}}  # MOVED


class Tuning:  # MOVED
    def __init__(self, name):
        self.player = read_bot(name) if name else None
        self.bot = self.player and self.player.bot_name

    read = classmethod(lambda cls, name: cls(name))
    replace = lambda self, settings: Tuning(self.player.with_settings(settings))
    value = lambda self, name: self.player.setting(name)
    __str__ = lambda self: self.player.built_in
