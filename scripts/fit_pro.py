"""Fit the weights of the `pro` bot by simulation, and write them into the package.

    python scripts/fit_pro.py                       # every family, carrying on from today's weights
    python scripts/fit_pro.py --afresh "all_up, 2"  # families whose names start so, from nothing

Each step tries random changes and their opposites on the same deals, and moves the weights the
way that lowered pro's net points (an evolution strategy, with Adam's step sizes). The rules that
it tries have no wild cards.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import product
from typing import Any, Final, NamedTuple

import numpy as np
import numpy.typing as npt
from tqdm import trange

from golfwidget import Rules, presets
from golfwidget.engine.rules import varied
from golfwidget.kernel.compiled.state import RIVAL, SCORES
from golfwidget.kernel.setup import Setup, option_records
from golfwidget.policies import pro
from golfwidget.policies.prices import is_narrow

Array = npt.NDArray[np.float64]

WEIGHTS: Final = pro.ProWeights._fields
COLUMNS: Final = (*pro.HoleFeatures._fields, *pro.RuleFeatures._fields)
TRIALS: Final = 32  # pairs of opposite changes in a step
SEATS_PER_TRIAL: Final = 2048  # holes, times the players in each
PERTURBATION: Final = 5.0  # the size of a change, in 64ths
SHRINKAGE: Final = 0.0005  # pulls the numbers that make no difference towards 0
OPPONENTS: Final = ("math", "math", "math", "house", "pro")
# Fitted for net points, this family calls so early that only half of its calls win.
HELD_CALLS: Final = {"call, face up, more players": -36}
FIRST_GUESS: Final = {
    ("replace", "always"): 0.3,
    ("pair", "always"): 0.2,
    ("lone_pair", "always"): 1.2,
    ("triple", "always"): 1.5,
    ("castoff", "always"): 0.6,
    ("gift", "always"): 0.3,
}


class WeightedRules(NamedTuple):
    """Rules to fit under, and their share of the trials."""

    rules: Rules
    share: float


def training_games() -> Iterator[WeightedRules]:
    """Yield a wide mix of rules, in which the usual ones weigh most."""
    layouts = {(2, 2): 1, (2, 3): 5, (2, 4): 1, (2, 5): 1, (3, 3): 1}
    house_rules: list[tuple[dict[str, Any], int]] = [
        ({}, 12),
        ({"pairs": True}, 1),
        ({"columns": 3, "pairs": True}, 1),
    ]
    tables = {2: 4, 3: 2, 4: 2, 6: 1, 8: 2}
    twists: list[tuple[dict[str, Any], int]] = [
        ({}, 6),
        ({"last_turn": False}, 1),
        ({"finisher_penalty": 10}, 1),
    ]
    for (players, often), (twist, usual) in product(tables.items(), twists):
        for (rows, columns), modifier, flip in product(layouts, ("jokers", "twos"), (False, True)):
            rules = Rules.card_golf(
                players=players, rows=rows, columns=columns, modifier=modifier, forced_flip=flip
            ).replace(**twist)
            share = often * usual * layouts[rows, columns]
            yield WeightedRules(rules, share)
            if rows == 3:
                yield WeightedRules(rules.replace(matches=["columns", "rows"]), share)
            yield WeightedRules(rules.replace(pairs=False), share / 20)
            yield WeightedRules(rules.replace(ending="call"), share)
            yield WeightedRules(rules.replace(ending="rounds", rounds=9), share)
        skyjo = presets["skyjo"].replace(players=players, **twist)
        yield WeightedRules(skyjo, 8 * often * usual)
        yield WeightedRules(skyjo.replace(flip="never"), often * usual)
        for last_turn in (False, True):
            classic = varied(Rules.classic(players=players), {"last_turn": last_turn})
            yield WeightedRules(
                classic.replace(ending="all_up"), often * usual * (1 if last_turn else 4)
            )
            for fields, share in house_rules:
                rules = classic.replace(**fields)
                yield WeightedRules(rules, 2 * often * share)
                yield WeightedRules(rules.replace(rounds=18), often * share)
                yield WeightedRules(rules.replace(ending="call", **twist), often * usual * share)


def first_guess() -> Array:
    """Return the weights that a fit starts from, and that it is pulled back towards."""
    rows = [
        [pro.ONE * FIRST_GUESS.get((name, feature), 0) for feature in COLUMNS] for name in WEIGHTS
    ]
    return np.array(rows, float)


def in_use(games: list[WeightedRules]) -> Array:
    """Return 1 for each number that matters in some of these games, else 0."""
    ending, face_up = games[0].rules.ending, games[0].rules.face_up
    pairs = any(rules.pairs for rules, _ in games)
    narrow = any(is_narrow(rules) for rules, _ in games)
    matters = {
        **dict.fromkeys(("pair", "lone_pair"), narrow and pairs),
        "go_out": ending == "all_up",
        "blank": narrow and face_up,
        **dict.fromkeys(("own_near", "rival_near", "rival_far"), face_up),
        "triple": pairs and any(rules.rows == 3 for rules, _ in games),
        "castoff": narrow and pairs and face_up,
        "flip": any(rules.flip != "never" for rules, _ in games),
        "call": ending == "call",
        "deadline": ending == "rounds",
    }
    rows, columns = ([matters.get(name, True) for name in names] for names in (WEIGHTS, COLUMNS))
    return np.outer(rows, columns).astype(float)


def as_fitted(weights: Array) -> pro.Fitted:
    """Round weights to the form in which they are stored."""
    return dict(zip(WEIGHTS, np.rint(weights).astype(int).tolist(), strict=True))


def lead_of_change(
    rules: Rules, weights: Array, change: Array, random: np.random.Generator
) -> float:
    """Return the net points that a change saves over its opposite, on the same deals."""
    opponent = OPPONENTS[random.integers(len(OPPONENTS))]
    setup = Setup(rules, ["pro", *[opponent] * (rules.players - 1)], int(random.integers(2**62)))
    setup.begin_fresh(int(random.integers(rules.players)))
    matrices = setup.plan["pro_matrices"]
    matrices[:] = np.ravel(pro.with_rule_features(rules, as_fitted(weights)))
    holes, nets = range(SEATS_PER_TRIAL // rules.players), []
    for trial in (weights + change, weights - change):
        matrices[0] = np.ravel(pro.with_rule_features(rules, as_fitted(trial)))
        results = setup.play(option_records(rules, [None]), holes)
        nets.append(np.mean(results[0, SCORES] - results[0, RIVAL]))
    return float(nets[1] - nets[0])


def fit(name: str, weights: Array, steps: int, rate: float, seed: int) -> Array:
    """Improve one family's weights, in steps that shrink to nothing."""
    random = np.random.default_rng(seed)
    games = [game for game in training_games() if pro.family(game.rules) == name]
    shares = np.array([game.share for game in games], float)
    used = in_use(games)
    weights = weights * used
    if name in HELD_CALLS:
        used[WEIGHTS.index("call")] = weights[WEIGHTS.index("call")] = 0
        weights[WEIGHTS.index("call"), COLUMNS.index("always")] = HELD_CALLS[name]
    momentum, power = np.zeros_like(weights), 0.0
    for step in trange(steps, desc=name, disable=None):
        changes = random.normal(0, PERTURBATION, (TRIALS, *weights.shape)) * used
        picks = random.choice(len(games), TRIALS, p=shares / shares.sum())
        leads = [
            lead_of_change(games[pick].rules, weights, change, random)
            for pick, change in zip(picks, changes, strict=True)
        ]
        slope = np.tensordot(leads, changes, axes=1)
        momentum = 0.8 * momentum + 0.2 * slope
        power += (np.mean(slope**2) - power) / min(step + 1, 50)
        move = momentum / np.sqrt(power) - SHRINKAGE * (weights - first_guess())
        weights = weights + rate * (1 - step / steps) * move * used
    return weights


def save(families: dict[str, pro.Fitted]) -> None:
    """Write the weights with one line for each, so that they can be read and compared."""
    blocks = []
    for name, fitted in sorted(families.items()):
        lines = ",\n".join(f'    "{weight}": {row}' for weight, row in fitted.items())
        blocks.append(f"  {json.dumps(name)}: {{\n{lines}\n  }}")
    pro.WEIGHTS_FILE.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


def main() -> None:
    """Fit the families that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prefix", nargs="?", default="", help="how the families' names start")
    parser.add_argument("--afresh", action="store_true", help="start from a rough first guess")
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=1.5, help="the first step's size, in 64ths")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    families = pro.fitted()
    names = sorted({pro.family(game.rules) for game in training_games()})
    for name in (name for name in names if name.startswith(asked.prefix)):
        if asked.afresh or name not in families:
            families[name] = as_fitted(first_guess())
        start = np.array(list(families[name].values()), float)
        families[name] = as_fitted(fit(name, start, asked.steps, asked.rate, asked.seed))
        save(families)


if __name__ == "__main__":
    main()
