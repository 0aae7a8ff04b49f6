"""A real table, driven by the messages that its page would send."""

import time

import golfwidget as gw

PATIENCE = 180
OPEN_GAME = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 9")


def send(table, to, **message):
    table._handle_custom_msg({"to": to, "version": table._table["version"], **message}, [])


def open_panel(table, name):
    send(table, "table", do="panel", name=name)


def until(condition):
    """Wait for a background thread to make `condition` true, and return its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
    return value


def answer(table):
    until(lambda: table._oracle["status"] in ("ready", "failed"))
    assert table._oracle["message"] == ""
    return table._oracle["advice"]


def finished_game(holes=1, rules=None, seed=3, seats=None):
    game = gw.Game(rules, seats, seed=seed)
    for hole in range(holes):
        if hole:
            game.next_hole()
        while not game.hole_over:
            game.play(gw.bots.house(game.position))
    return game
