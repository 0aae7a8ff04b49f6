"""Stand-ins for what a host gives a widget: a scheduler, and a page."""

import json
from unittest.mock import Mock


class ByHand:
    """A scheduler with no thread and no waiting: nothing runs until a test says so."""

    def __init__(self):
        self.time = 0.0
        self.calls = {}

    def now(self):
        return self.time

    def call(self, action, after=0, *, must_finish=False):
        key = object()
        self.calls[key] = (self.time + after, action)
        return lambda: self.calls.pop(key, None)

    def step(self):
        """Run the call that is due first."""
        due, action = self.calls.pop(min(self.calls, key=lambda key: self.calls[key][0]))
        self.time = max(self.time, due)
        action()

    def run(self):
        while self.calls:
            self.step()


class ColabPage:
    """A page that, as in Colab, gets only what is sent while its own message is being handled."""

    def __init__(self, widget, clock):
        self.widget, self.clock = widget, clock
        self.state = json.loads(json.dumps(widget.get_state()))
        self.answers = []
        self._is_listening = False
        widget.comm = Mock(widget.comm, comm_id=widget.model_id, send=self._deliver)

    def _deliver(self, data, buffers=None):
        if self._is_listening and data["method"] == "update":
            self.state |= json.loads(json.dumps(data["state"]))
        elif self._is_listening:
            self.answers.append(data["content"])

    def send(self, **message):
        self._is_listening = True
        self.widget._handle_custom_msg(message, [])
        self._is_listening = False

    def wait(self):
        """Keep asking, as js/link.ts does, while the state that has arrived says busy."""
        while self.state["_busy"]:
            self.clock.step()
            self.send(type="poll")
