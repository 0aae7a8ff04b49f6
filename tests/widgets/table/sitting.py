"""A table driven by the messages that its page would send, with no browser."""

import time

import golfwidget as gw
from golfwidget.engine.game import hooks

CLASSIC = gw.Rules.classic(players=2)


class Sitting:
    def __init__(self, clock, *arguments, pace=0, **keywords):
        self.clock = clock
        self.table = gw.Golf(*arguments, pace=pace, **keywords)
        self.answers = []
        self.table.send = lambda content, buffers=None: self.answers.append(content)
        if pace == 0:
            self.settle()

    @property
    def game(self):
        return self.table.game

    @property
    def state(self):
        with hooks(self.game).lock:
            return self.table._table

    @property
    def prompt(self):
        return "{who}: {what}".format(**self.state)

    @property
    def own(self):
        return self.state["board"]["seats"][0]

    @property
    def buttons(self):
        return [action["label"] for action in self.state["actions"]]

    @property
    def targets(self):
        board = self.state["board"]
        spots = [board["stock"], board["pile"], *(s for g in board["seats"] for s in g["slots"])]
        return [spot["move"] for spot in spots if spot["move"]]

    def deliver(self, message):
        self.table._handle_custom_msg(message, [])

    def ask(self, type, **fields):  # noqa: A002
        self.deliver({"to": "table", "version": self.state["version"], "type": type, **fields})

    def command(self, name):
        self.ask("command", name=name)

    def click(self, *moves):
        for move in moves:
            assert move in self.targets
            self.ask("play", move=move)
            self.settle()

    def press(self, label, settle=True):
        (action,) = (action for action in self.state["actions"] if action["label"] == label)
        self.ask(**action["request"])
        if settle:
            self.settle()

    def settle(self):
        """Let all that would happen by itself happen."""
        self.clock.run()
        assert not self.state["waiting"]

    def finish_hole(self):
        with hooks(self.game).lock:
            while not self.game.hole_over:
                self.game.play(gw.bots.house(self.game.position))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.001)


def faces(seat):
    return {slot["slot"]: slot["lies"] for slot in seat["slots"] if slot["card"]}
