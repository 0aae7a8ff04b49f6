"""A real table, driven by the messages that its page would send."""

import golfwidget as gw
from golfwidget.widgets import scheduler

OPEN_GAME = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 9")
MEMORY_GAME = gw.Position(gw.Rules.classic(players=2), ["(Q) (K) / ? ?", "* * / ? ?"], pile="3")
# In the last hole, a draw is worth more points, but taking the 4 wins more often.
LAST_HOLE = gw.Position(
    gw.Rules.card_golf(),
    ["K 2 3 / K 2 ?", "5 4 ? / 5 Q ?"],
    pile="4",
    totals=[30, 31],
    holes_left=0,
)


def send(table, to, **message):
    table._handle_custom_msg({"to": to, "version": table._table["version"], **message}, [])


def open_panel(table, name):
    send(table, "table", type="panel", name=name)


def settle():
    """Let the bots, the Oracle and the coach finish all that they have to do."""
    scheduler.current.run()


def choose(table, **setting):
    for name, value in setting.items():
        send(table, "oracle", type="set", name=name, value=value)


def answer(table):
    settle()
    assert (table._oracle["status"], table._oracle["message"]) == ("ready", "")
    return table._oracle["advice"]


def consult(table):
    open_panel(table, "oracle")
    return answer(table)


def finish_hole(game):
    while not game.hole_over:
        game.play(gw.bots.house(game.position))
    return game


def finished_game(holes=1, rules=None, seed=3, seats=None):
    game = gw.Game(rules, seats, seed=seed)
    for hole in range(holes):
        if hole:
            game.next_hole()
        finish_hole(game)
    return game
