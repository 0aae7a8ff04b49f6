"""The Oracle: plays every option of a position out many times, and ranks them."""

import threading
from collections.abc import Iterator

from golfwidget.advice.answer import PLAYOUTS as PLAYOUTS
from golfwidget.advice.answer import Advice
from golfwidget.advice.question import Question
from golfwidget.advice.run import Run
from golfwidget.engine.arguments import switch
from golfwidget.engine.position import Position


def oracle(
    position: Position,
    playouts: int | None = None,
    *,
    seed: int | str | None = None,
    opponents: object = None,
    you: object = "math",
    python: bool = False,
    by: str = "net",
    infer: bool = True,
    threads: int | None = None,
    keep_samples: bool = False,
    progress: bool = True,
) -> Advice:
    """Play each option to the end of the hole `playouts` times, on shared deals.

    >>> import golfwidget as gw
    >>> position = gw.Position(gw.Rules.card_golf(), ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="9")
    >>> gw.oracle(position, seed=1).best
    'take B2'

    Args:
        position: what the player to move knows.
        playouts: how often each option is played out. The default is 50,000, or 10,000 with a
            batch bot such as `"champion"`, or 500 with a plain Python one.
        seed: one seed gives one answer, on any CPU and with any number of threads.
        opponents: a bot, or a list with one for each opponent in turn order. The default is the
            game's own seats, else `"house"`. A built-in bot stands in for a person or a function.
        you: the bot that plays your later turns. This turn is played in the best way.
        python: play a plain function in `opponents` out, slowly, in place of its stand-in.
        by: rank by mean `"net"` points, by the chance to `"win"` the hole, or the `"match"`.
        infer: deal opponents' secret cards in the light of their moves, not uniformly.
        threads: the default is `GOLFWIDGET_THREADS`, else the cores that the process may use.
        keep_samples: keep every playout, for `advice.samples`.
        progress: show a bar while slow bots play.
    """
    question = Question.read(
        position,
        seed=seed,
        opponents=opponents,
        you=you,
        python=python,
        by=by,
        infer=infer,
        threads=threads,
        keep_samples=keep_samples,
    )
    count, bar = question.read_playouts(playouts), switch("progress", progress)
    return Advice(question, Run(question).finish(count, bar=bar))


def stream(
    position: Position,
    playouts: int | None = None,
    *,
    stop: threading.Event | None = None,
    **keywords: object,
) -> Iterator[Advice]:
    """Yield ever sharper advice, ending on `oracle`'s own answer unless `stop` is set first."""
    question = Question.read(position, **keywords)
    count = question.read_playouts(playouts)
    return (Advice(question, step) for step in Run(question, stop).advance(count, early=True))
