"""Games at any moment of play, and what makes two of them the same."""

import random

from hypothesis import strategies as st

import golfwidget as gw
from golfwidget.engine.hole import HoleRecord

RULES = [
    gw.Rules.card_golf(holes=2),
    gw.Rules.card_golf(columns=2, modifier="twos", forced_flip=True, opening="choose"),
    gw.Rules.card_golf(rows=3, players=3, wild=["JK", "one-eyed jacks"], play_to=60),
    gw.Rules.classic(players=8, holes=2, rounds=4),
    gw.Rules.classic(players=3, ending="call", holes=9, finisher_penalty=10),
    gw.Rules.classic(players=2, ending="call", last_turn=True, values={"J": 20}, holes=3),
    gw.presets["four-card pairs"].replace(values={"7S": 0, "red kings": -1}, holes=2),
    gw.presets["nine-card"].replace(flip="may", flip_turn=True, sets={4: -9}, pair_values={2: -9}),
]


def play_on(game, steps, seed):
    """Take random steps: moves, options, calls out of turn, undos, marks and new holes."""
    rng = random.Random(seed)
    for _ in range(steps):
        caller = rng.randrange(game.rules.players)
        if game.over:
            break
        if game.hole_over:
            game.holes[-1].marks.add(rng.choice(["undo", "advice"]))
            game.next_hole()
        elif rng.random() < 0.02 and game.holes[-1].plays:
            game.undo()
        elif rng.random() < 0.05 and "golf" in game.view(caller).moves:
            game.play("golf", seat=caller)
        else:
            choices = game.position.moves * 6 + game.position.options
            game.play(rng.choice([choice for choice in choices if choice != "golf"]))
    return game


@st.composite
def games(draw):
    rules = draw(st.sampled_from(RULES))
    names = st.text(st.characters(), min_size=1, max_size=12).filter(str.strip)
    seats = [draw(names | st.just(play_on)) for _ in range(rules.players)]
    seed = draw(st.integers(0, 2**128 - 1))
    game = play_on(gw.Game(rules, seats, seed), draw(st.integers(0, 150)), seed)
    if draw(st.booleans()) and not game.hole_over:
        game = gw.Game.from_position(game.position, seed=seed)
        play_on(game, draw(st.integers(0, 100)), seed)
    return game


def state(game):
    return (
        (game.rules, game.seats, [each.is_function for each in game.players], game.seed),
        [HoleRecord.of(hole) for hole in game.holes],
        [game.view(seat) for seat in range(game.rules.players)],
        game.holes[-1].stock,
    )
