"""Hypothesis strategies that reach the whole space of rules."""

from random import Random

from hypothesis import assume
from hypothesis import strategies as st

import golfwidget as gw
from golfwidget.engine.cards import ALL_RANKS, KINDS, RANKS, SUIT_GROUPS
from golfwidget.engine.rules import varied

LAYOUTS = [(2, 2), (2, 3), (2, 4), (2, 5), (3, 3)]
CLEARING = {
    "clear": True,
    "pairs": True,
    "matches": ["columns"],
    "negative_pairs_keep": False,
    "pair_values": {},
    "sets": {},
    "extra": None,
    "wild": [],
    "ending": "all_up",
}


def lopsided(grid):
    """An `extra` under which no two slots are alike."""
    return sum(at * ALL_RANKS.index(rank) for at, rank in enumerate(sum(grid, ()), 1)) % 41 - 20


def random_rules(random, released=False, extra=False):
    """Any allowed rules; a plain generator covers the combinations more evenly than Hypothesis.

    With `released` they keep to the first release's fields. With `extra` they may have one.
    """
    rules = _released_rules(random)
    while not released:
        try:
            other = varied(rules, _deck_and_grid(random, rules))
            fields = _later_fields(random, other, extra)
            return varied(other, fields | (CLEARING if random.random() < 0.25 else {}))
        except gw.RulesError:  # such as diagonals on two rows
            continue
    return rules


def _deck_and_grid(random, rules):
    fields = {}
    if random.random() < 0.3:
        rows, columns = random.choice([(2, 6), (3, 2), (3, 4), (3, 4)])
        picks = random.choice([2, random.randrange(rows * columns)])
        fields |= {"rows": rows, "columns": columns, "opening_cards": picks}
    if random.random() < 0.3:  # With few numbers, columns often match.
        span = random.choice([range(-2, 13), range(-25, 26)])
        numbers = random.sample(span, random.choice([2, 3, 5, 14, 15, 15]))
        most = min(30, 224 // len(numbers))
        cards = {number: random.choice([most, most, random.randint(1, most)]) for number in numbers}
        wild = random.sample(numbers, min(len(rules.wild), len(numbers) // 3))
        fields |= {"cards": cards, "wild": wild, "decks": None}
    return fields


def _later_fields(random, rules, extra):
    def points(keys, most):
        chosen = random.sample(keys, random.randint(1, min(3, len(keys))))
        return {
            key: random.choice([-most, most, -10, -4, random.randint(-25, 25)]) for key in chosen
        }

    places = random.sample(["columns", "rows", "diagonals", "squares"], random.randint(1, 4))
    fields = {
        "values": points([*list(SUIT_GROUPS)[:3], "KH", "JS", "JD", "QS", "7D"], 25),
        "matches": random.choice([places, places, ["anywhere"]]),
        "pair_values": points(rules.ranks, 50),
        "sets": points(range(2, len(rules.slots) + 1), 100),
        "sets_in": random.choice(["squares", "anywhere"]),
        "flip": random.choice(["may", "may", "always"]),
        "flip_turn": True,
        "opening_slots": random.sample(rules.slots, rules.opening_cards),
        "finisher_times": random.randint(2, 5),
        "finisher_bonus": random.choice([5, 100]),
        "finisher_may_tie": True,
        "extra": lopsided if extra else None,
    }
    if rules.cards:
        del fields["values"]
    share = random.choice([0.1, 0.4, 0.4, 0.8])
    return {name: value for name, value in fields.items() if random.random() < share}


def _released_rules(random):
    rows, columns = random.choice(LAYOUTS)
    ending = random.choice(["all_up", "rounds", "call"])
    face_up = ending == "all_up" or random.random() < 0.3
    while True:
        fields = {
            "players": random.choice([2, 2, 3, 4, 5, 6, 7, 8]),
            "decks": random.choice([None, None, 1, 2, 3, 4]),
            "jokers": random.randint(0, 4),
            "values": {
                rank: random.choice([-25, -5, -2, 0, 20, 25, random.randint(-25, 25)])
                for rank in random.sample(RANKS, random.choice([0, 0, 1, 2, len(RANKS)]))
            },
            "pairs": random.random() < 0.7,
            "negative_pairs_keep": random.random() < 0.3,
            "wild": random.sample(KINDS, random.choice([0, 0, 0, 1, 2, 6])),
            "opening": random.choice(["dealt", "choose", "peek"]),
            "opening_cards": random.randrange(rows * columns),
            "forced_flip": face_up and random.random() < 0.5,
            "knock": random.random() < 0.5,
            "rounds": random.choice([None, None, 1, 3, 12]),
            "last_turn": random.random() < 0.5,
            "finisher_penalty": random.choice([0, 0, 5, 100]),
        }
        try:
            return gw.Rules(rows=rows, columns=columns, ending=ending, face_up=face_up, **fields)
        except gw.GolfError:  # too few decks for this table
            continue


def play_randomly(game, random, moves=None):
    """Make random legal moves, seldom calling golf, and yield before each."""
    while not game.hole_over and moves != 0:
        yield game.position
        legal = game.position.moves
        game.play(random.choice([m for m in legal if m != "golf" or random.random() < 0.1]))
        moves = moves and moves - 1


seeds = st.integers(0, 2**32)
any_rules = seeds.map(lambda seed: random_rules(Random(seed)))
released_rules = seeds.map(lambda seed: random_rules(Random(seed), released=True))


@st.composite
def games_in_progress(draw, released=False, extra=False):
    random = Random(draw(seeds))
    game = gw.Game(random_rules(random, released, extra), seed=random.getrandbits(32))
    for _ in play_randomly(game, random, moves=random.choice([0, 1, 5, 20, 60, 150])):
        pass
    if game.hole_over:
        game.undo()
    assume(not game.hole_over)
    return game
