"""The slow, obvious version of `gw.odds`: small positions, and every deal of them in the engine."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations
from random import Random

import golfwidget as gw
from golfwidget.engine.cards import Seen, Slot
from golfwidget.engine.hole import Deal, Hole
from golfwidget.engine.rules import varied
from tests.strategies import CLEARING, lopsided

LAYOUTS = [(2, 2), (2, 3), (2, 5), (3, 3)]
WILDS = [[], [], ["JK"], ["2", "JK"], ["one-eyed jacks"]]
VALUES = [{}, {"2": -2}, {"J": 20, "K": -5, "2": -2}]
LIKELY = ["2", "J", "K", "JK", "-2"]


def random_rules(random):
    rows, columns = random.choice(LAYOUTS)
    ending = random.choice(["all_up", "rounds", "call"])
    face_up = ending == "all_up" or random.random() < 0.3
    return gw.Rules(
        players=random.choice([2, 2, 3]),
        rows=rows,
        columns=columns,
        wild=random.choice(WILDS),
        values=random.choice(VALUES),
        pairs=random.random() < 0.8,
        negative_pairs_keep=random.random() < 0.5,
        ending=ending,
        face_up=face_up,
        forced_flip=face_up and random.random() < 0.5,
        knock=random.random() < 0.5,
        last_turn=random.random() < 0.7,
        rounds=random.choice([3, 30]),
        finisher_penalty=random.choice([0, 10]),
    )


NUMBERS = {"cards": {-2: 20, 0: 10, 2: 20, 12: 10}, "wild": []}
SKYJO = CLEARING | NUMBERS | {"rows": 3, "columns": 4, "flip": "always", "finisher_times": 2}
LATER = [
    {"matches": ["columns", "rows", "squares"], "wild": []},
    {"matches": ["anywhere"], "values": {"red kings": -3}},
    {"sets": {2: -7, 3: 9}, "sets_in": "anywhere", "wild": [], "pair_values": {"J": -3}},
    {"sets": {2: -7}, "pairs": True},
    {"values": {"KH": 7, "JS": -1}, "wild": ["2"], "pair_values": {"K": -4}, "pairs": True},
    {"values": {"red kings": 7, "black kings": -1}, "negative_pairs_keep": True},
    {"extra": lopsided},
    {"finisher_times": 3},
    {"finisher_bonus": 8, "finisher_penalty": 0},
    {"finisher_bonus": 8, "finisher_penalty": 4, "finisher_may_tie": True},
    {"flip": "may", "flip_turn": True, "ending": "all_up", "finisher_bonus": 5},
    {"flip": "always", "ending": "all_up", "finisher_penalty": 9},
    NUMBERS | {"rows": 2, "columns": 6, "wild": ["2"]},
    NUMBERS | {"rows": 3, "columns": 4, "matches": ["columns", "rows"], "pairs": True},
    CLEARING | {"rows": 2, "columns": 3, "values": {"red kings": -3}},
    SKYJO,
    SKYJO | {"players": 3},
    SKYJO | {"finisher_times": 1, "flip": "may"},
]


def last_turn_position(seed, spare=2, **later):
    """The hole's last turn under random rules, with four hidden cards and `spare` in the stock."""
    random = Random(seed)
    rules = varied(random_rules(random), later)
    # A few ranks come first, so that pairs and wild cards are common.
    deck = sorted(rules.deck, key=lambda card: random.random() + 0.7 * (card.rank not in LIKELY))
    unseen, deck = deck[: 4 + spare], deck[4 + spare :]
    grids = [[str(deck.pop(0)) for _ in rules.slots] for _ in range(rules.players)]
    ended = rules.ending != "rounds" and rules.last_turn and random.random() < 0.6
    hiders = [at for at in range(rules.players) if not (ended and rules.face_up and at == 1)]
    # A grid with every card showing would have ended the hole, so each hides at least one.
    owners = hiders + random.choices(hiders, k=4 - len(hiders))
    secrets = []
    for owner in owners:
        near = [at for at in range(len(rules.slots)) if at % rules.columns < 2]
        at = random.choice([at for at in near if grids[owner][at] not in "?*"])
        deck.append(grids[owner][at])
        grids[owner][at] = "*" if owner and random.random() < 0.6 else "?"
        if grids[owner][at] == "*":
            secrets.append(f"{owner}:{rules.slots[at]}")
    for grid in grids if rules.clear else ():
        for column in rules.scoring.column_slots:
            cards = [grid[at] for at in column]
            ranks = {card in "?*" or rules.read_card(card).rank for card in cards}
            if True not in ranks and (len(ranks) == 1 or random.random() < 0.3):
                deck += cards
                for at in column:
                    grid[at] = "."
    random.shuffle(deck)
    keywords = {"ended_by": 1} if ended else {"round": rules.round_limit, "first": 1}
    if random.random() < 0.4:
        refilled = secrets[: random.randint(0, 2)]
        keywords["recycled"] = (unseen[: len(refilled) + random.randint(1, 2)], refilled)
    if hand := random.choice([None, None, "drawn", "taken"]):
        keywords[hand] = deck.pop()
    return gw.Position(rules, grids, deck, **keywords)


def every_deal(position):
    """Yield each arrangement of the unseen cards that the position allows."""
    unseen = list((Counter(position.rules.deck) - Counter(position.known_cards())).elements())
    recycled, refilled = position.recycled or ((), ())
    # Equal cards from several decks are told apart, so that only the right number are recycled.
    owed, marked = Counter(recycled), []
    for card in unseen:
        marked.append((card, owed[card] > 0))
        owed[card] -= 1
    places = [
        (owner, at)
        for owner, grid in enumerate(position.grids)
        for at, slot in enumerate(grid)
        if slot.card is None
    ]
    for order in permutations(marked):
        dealt = dict(zip(places, order, strict=False))
        if all(place in refilled for place, (_, was_recycled) in dealt.items() if was_recycled):
            grids = tuple(
                tuple(
                    Slot(slot.card or dealt[owner, at][0], slot.seen)
                    for at, slot in enumerate(grid)
                )
                for owner, grid in enumerate(position.grids)
            )
            stock = tuple(card for card, _ in order[len(places) :])
            yield Deal(grids, position.pile, stock, position)


def shares(values):
    counts = Counter(values)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


def mean(values):
    return sum(value * share for value, share in shares(values).items())


def kinds(rules, grid):
    return [rules.kind(slot.card) for slot in grid]


def played(position, deal, *options):
    hole = Hole(position.rules, ("seat",) * position.rules.players, deal, position.first, None)
    for option in options:
        hole.play(option, 0)
    return hole


def totals(position, deals, *options):
    """Play options in the engine on every deal, and add up the nets, wins and scores."""
    holes = [played(position, deal, *options) for deal in deals]
    assert all(hole.over for hole in holes)
    ends = [hole.scores for hole in holes]
    nets = [own - min(others) for own, *others in ends]
    return sum(nets), sum(net < 0 for net in nets), sum(own for own, *_ in ends)


def choices(position, deals, option):
    """For each thing that the player may learn by an option, the totals of each way to go on."""
    if option != "draw":
        return [[totals(position, deals, option)]]
    by_kind = defaultdict(list)
    for deal in deals:
        by_kind[position.rules.kind(deal.stock[-1])].append(deal)
    return [
        [
            totals(position, alike, "draw", choice)
            for choice in played(position, alike[0], "draw").view(0).options
        ]
        for alike in by_kind.values()
    ]


def with_card(grid, at, card):
    return (*grid[:at], Slot(card, Seen.FACE_UP), *grid[at + 1 :])
