"""The weights behind `champion`: shipped for the presets, and learnt once for any other rules."""

from __future__ import annotations

import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Final

from platformdirs import user_cache_path

from golfwidget.display.host import ProgressBar
from golfwidget.engine.errors import SaveError
from golfwidget.engine.presets import presets
from golfwidget.engine.rules import Rules
from golfwidget.kernel.threads import check_stop
from golfwidget.training.hole_rules import HoleRules, hole_rules

if TYPE_CHECKING:
    from golfwidget.training.learning import Trainer
    from golfwidget.training.player import TrainedPlayer

OnProgress = Callable[[float], None]

SHIPPED: Final = {
    Path(__file__).with_name("weights") / f"{name.replace(' ', '-')}-{players}.golfbot": (
        rules.replace(players=players)
    )
    for name, rules in presets.items()
    for players in (2, 4)
}
"""The rules of each file that comes with the package."""

FIRST_USE_SHARE = 0.2
"""How much of a usual run is spent on adapting the nearest shipped weights to other rules."""

# How much a difference in each rule matters to what has been learnt. Any other counts 1.
_DISTANCES: Final = {
    "rows": 8,
    "columns": 3,
    "cards": 6,
    "pairs": 6,
    "face_up": 6,
    "ending": 5,
    "matches": 3,
}


def player_for(rules: Rules, *, on_progress: OnProgress | None = None) -> TrainedPlayer:
    """Return the champion for these rules, training it first if need be. Any thread may call.

    `on_progress` is called with the share that is done, in place of a progress bar. After a
    `StoppedError`, the next call in this process goes on from where this one stopped.
    """
    loader = _loader(rules)
    while loader.player is None:
        check_stop()
        if loader.lock.acquire(timeout=0.1):
            try:
                loader.player = loader.player or loader.load() or loader.learn(on_progress)
            finally:
                loader.lock.release()
        elif on_progress and (trainer := loader.trainer):
            on_progress(trainer.done / trainer.n_holes)
    return loader.player


def is_learnt(rules: Rules) -> bool:
    """Whether `player_for` would answer without training."""
    loader = _loader(rules)
    return loader.player is not None or os.path.isfile(loader.path)  # noqa: PTH113 - never raises


def nearest(rules: Rules) -> TrainedPlayer:
    """Return the champion for these rules if there is one, or else the closest that is shipped."""
    return player_for(rules if is_learnt(rules) else _closest(hole_rules(rules)).rules)


class _ChampionLoader:
    """Loads the champion for one set of rules, or trains it. It imports numba only then."""

    def __init__(self, key: HoleRules) -> None:
        self.key, self.lock = key, threading.Lock()
        self.player: TrainedPlayer | None = None
        self.trainer: Trainer | None = None

    @property
    def path(self) -> Path:
        if self.key in _shipped():
            return _shipped()[self.key]
        # The starting weights are part of the name, so that better ones cause a new run.
        origin = repr(self.key).encode() + _shipped()[_closest(self.key)].read_bytes()
        chosen = os.environ.get("GOLFWIDGET_CACHE", "").strip()
        folder = Path(chosen or user_cache_path("golfwidget", appauthor=False)).expanduser()
        return folder / f"champion-{hashlib.sha256(origin).hexdigest()[:16]}.golfbot"

    def load(self) -> TrainedPlayer | None:
        from golfwidget.training.player import load

        try:
            player = load(self.path)
        except SaveError:
            if self.key in _shipped():
                raise
            return None  # One that is missing or damaged is learnt again.
        player.__name__ = "champion"
        return player if player.learnt == self.key else None

    def learn(self, on_progress: OnProgress | None) -> TrainedPlayer:
        from golfwidget.training.learning import Trainer, usual_holes

        if self.trainer is None:
            rules, start = self.key.given, player_for(_closest(self.key).rules)
            n_holes = round(FIRST_USE_SHARE * usual_holes(rules))
            self.trainer = Trainer(rules, n_holes, 0, None, start)
        trainer, label = self.trainer, "champion is learning these rules"
        bar = ProgressBar(trainer.n_holes, "holes", label, wanted=on_progress is None)
        with bar, closing(trainer.run()) as batches:
            bar.advance(trainer.done)
            for holes in batches:
                bar.advance(holes)
                if on_progress:
                    on_progress(trainer.done / trainer.n_holes)
                check_stop()
        player = trainer.player("champion")
        with suppress(OSError, SaveError):  # With nowhere to write, each process learns for itself.
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.unlink(missing_ok=True)  # It is damaged, and not worth keeping.
            player.save(self.path)
        self.trainer = None
        return player


_LOADERS_LOCK: Final = threading.Lock()
_loaders: Final = lru_cache(maxsize=64)(_ChampionLoader)


def _loader(rules: Rules) -> _ChampionLoader:
    with _LOADERS_LOCK:  # Two threads that ask at once must get the same one.
        return _loaders(hole_rules(rules))


@cache
def _shipped() -> dict[HoleRules, Path]:
    return {hole_rules(rules): path for path, rules in SHIPPED.items()}


def _closest(key: HoleRules) -> HoleRules:
    """Return the rules most like these for which weights are shipped."""

    def distance(other: HoleRules) -> float:
        own, theirs = key.rules, other.rules
        unlike = sum(_DISTANCES.get(name, 1) for name in key.differences(other))
        unlike += 10 * ((own.players == 2) != (theirs.players == 2))
        return unlike + abs(own.columns - theirs.columns)

    return min(_shipped(), key=distance)
