"""Stands in for the page of a box or a sampler."""

import json


def press(widget, **message):
    """Send a message as the page would, and return the refusal, if any."""
    replies = []
    widget.send = replies.append
    widget._handle_custom_msg(message, [])
    return replies[0]["refusal"]


def on_the_page(widget):
    return json.dumps(widget.get_state([key for key in ("_entry", "_view") if key in widget.keys]))


def reopen(old, new):
    """Give a new widget the work that an old one saved, or some saved work, and return it."""
    work = json.loads(json.dumps(getattr(old, "_work", old)))
    new._handle_custom_msg({"type": "restore", "work": work}, [])
    return new
