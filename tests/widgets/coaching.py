"""Drives the coach's panel with the messages that its page would send."""

from tests.widgets.tables import open_panel, send, settle


def reviewed(table):
    open_panel(table, "coach")
    settle()
    return table._coach["review"]


def browse(table, step, value=0):
    send(table, "coach", type="browse", step=step, value=value)
    settle()
    return table._coach["review"]


def tutored(table):
    reply(table, "on")
    return table


def warning(table):
    settle()
    return table._coach["tutor"]["warning"]


def reply(table, answer):
    send(table, "coach", type="tutor", answer=answer)
