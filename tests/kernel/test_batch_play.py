"""Batch bots in the kernel: against the engine and the compiled bots, and when they go wrong."""

import os
import pickle
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import cloudpickle
import numpy as np
import pandas as pd
import pytest

import golfwidget as gw
from golfwidget.engine.players import Player, read_bot
from golfwidget.experiments.series import HoleSeries
from golfwidget.kernel.batch_play import KernelViews
from golfwidget.kernel.compiled import state
from golfwidget.kernel.playouts import Playouts, option_records, play_holes
from golfwidget.policies.views import Views
from tests.strategies import play_randomly, random_rules

CASES = range(int(os.environ.get("GOLFWIDGET_KERNEL_CASES", "30")))
GRIDS = ["K 9 ? / ? 9 Q", "5 ? ? / ? Q ?"]


@gw.bots.batch
def thrifty(views):
    """Always draw; keep a card of 4 or less, over the dearest card."""
    dearest = np.nan_to_num(views.values[:, 0], nan=5.5).argmax(axis=1)
    place = np.array([views.moves.index(f"place {slot}") for slot in views.rules.slots])
    wish = np.where(views.hand <= 4, place[dearest], views.moves.index("dump"))
    wish = np.where(np.isnan(views.hand), views.moves.index("draw"), wish)
    allowed = views.legal[np.arange(len(wish)), wish]
    return np.where(allowed, wish, views.legal.argmax(axis=1))


def rows_of(views):
    """All that each row holds but its number."""
    raw = views.raw._replace(hole=views.legal)
    return [b"".join(array[row].tobytes() for array in raw) for row in range(len(views))]


def whimsical(log):
    """A bot whose move changes with any change in its view, and that logs what it is shown."""

    def choose(views):
        log.extend(rows := rows_of(views))
        allowed = map(np.flatnonzero, views.legal)
        return [each[zlib.crc32(row) % len(each)] for row, each in zip(rows, allowed, strict=True)]

    return gw.bots.batch(choose)


def singly(bot):
    return lambda position: bot(position)  # The kernel cannot seat this


def played(rules, bots, seed, count):
    series = HoleSeries(rules, tuple(Player("seat", bot) for bot in bots), seed)
    return np.column_stack(series.play(3, count)).T


@pytest.mark.parametrize("case", CASES)
def test_the_kernel_and_the_engine_show_the_same_views_and_play_the_same_holes(case):
    random = Random(f"batch {case}")
    rules, logs = random_rules(random), ([], [])
    others = random.choices(["house", "pro", None], k=rules.players - 1)
    bots = whimsical(logs[0]), singly(whimsical(logs[1]))
    kernel, engine = (played(rules, [b, *(o or b for o in others)], case, 2) for b in bots)
    assert sorted(logs[0]) == sorted(logs[1])
    assert np.array_equal(kernel, engine)


def test_that_holds_through_reshuffles_and_with_a_rule_of_the_users():
    rules = gw.Rules.classic(players=8, rounds=20, extra=lambda rows: -5 * rows[0].count("A"))
    kernel, engine = (played(rules, [bot] * 8, 1, 3) for bot in (thrifty, singly(thrifty)))
    assert np.array_equal(kernel, engine)


def test_and_through_reshuffles_of_piles_that_columns_have_joined():
    deck = dict.fromkeys(range(4), 20)
    rules = gw.Rules(players=5, rows=3, columns=4, cards=deck, clear=True, opening="choose")
    sizes = set()

    @gw.bots.batch
    def pairer(views):
        place = views.move("place", np.nan_to_num(views.hand).astype(int) + 4 * (views.round % 3))
        return views.prefer(views.move("place", views.matches), place, "dump", "draw")

    def watched(position):
        sizes.add(position.stock_size if len(position.pile) == 1 and position.recycled else 0)
        return pairer(position)

    kernel, engine = (played(rules, [bot] * 5, 1, 2) for bot in (pairer, watched))
    assert np.array_equal(kernel, engine)
    assert max(sizes) > len(rules.deck) - 5 * 12


def test_a_hole_does_not_depend_on_its_batch():
    many, few = (played(gw.Rules(), [thrifty, "pro"], 1, count) for count in (700, 300))
    assert np.array_equal(many[:, :300], few)
    assert np.array_equal(many[:, :20], played(gw.Rules(), [singly(thrifty), "pro"], 1, 20))


def test_the_helpers_say_the_same_in_two_lines():
    @gw.bots.batch
    def short(views):
        keep = views.move("place", views.dearest(), when=views.hand <= 4)
        return views.prefer(keep, "dump", "draw", "golf")

    league = gw.tournament(bots=[thrifty, short, "house"], n_holes=600, seed=1).summary
    against_house = league[league.opponent == "house"].set_index("bot").net
    assert against_house["thrifty"] == against_house["short"] > 0


def test_a_batch_is_the_same_whatever_the_hidden_cards():
    """Every playout has other hidden cards, and until one is turned up, nothing may tell."""
    position = gw.Position(gw.Rules.classic(players=2), ["(K) ? / (3) ?", "* * / ? ?"], pile="5")
    firsts = []
    for seed in (1, 2):
        shown = []

        @gw.bots.batch
        def spy(views, shown=shown):
            arrays = [*views.raw, views.values, views.ranks, views.gains, views.matches]
            roots = [each if each.base is None else each.base for each in arrays]
            shown.append([each.tobytes() for each in roots])
            return views.prefer("knock")

        bots = [spy, gw.bots.batch(lambda views: views.prefer("knock"))]
        Playouts(position, bots, seed).run(option_records(position.rules, ["knock"]), range(200))
        firsts.append(shown)
    assert len(firsts[0]) == 8
    assert firsts[0] == firsts[1]


def raises_at_queens(views):
    if (views.hand_rank == "Q").any():
        raise KeyError("queen")
    return views.prefer()


@pytest.mark.parametrize(
    ("function", "complaint"),
    [
        (raises_at_queens, r"raised KeyError: 'queen'.*drawn='Q"),
        (lambda views: None, "returned None"),
        (lambda views: "draw", "returned 'draw'"),
        (lambda views: ["draw"] * len(views), "values such as 'draw'"),
        (lambda views: np.zeros(len(views)), r"values such as 0\.0"),
        (lambda views: views.legal, r"shape \(\d+, 9\)"),
        (lambda views: [[0], []], "returned "),
        (lambda views: views.move("knock"), "returned -1"),
        (lambda views: views.move("draw"), "'draw' is not allowed.*drawn="),
        (lambda views: views.legal.fill(True) or views.move("dump"), "'dump' is not allowed"),
        (lambda views: views.prefer("drow"), "'drow' is not a move"),
        (lambda views: views.prefer("take A1"), "not a single move"),
        (lambda views: views.prefer(views.top < 3), "A wish is a name.*not bool"),
        (lambda views: views.move("place", 6), "from 0 to 5"),
    ],
)
def test_a_fault_names_the_bot_and_ends_with_a_position_that_repeats_it(function, complaint):
    bot = gw.bots.batch(function)
    with pytest.raises(gw.GolfError, match=f"(?s)^The bot {bot} .*{complaint}") as caught:
        gw.simulate(seats=[bot, "house"], n_holes=300, seed=1)
    position = eval(str(caught.value).splitlines()[-1])
    with pytest.raises(gw.GolfError, match=f"(?s){complaint}"):
        bot(position)


def test_only_one_thread_at_a_time_is_in_a_users_function():
    inside, crowds = [], set()

    @gw.bots.batch
    def shy(views):
        inside.append(1)
        time.sleep(0.0002)
        crowds.add(len(inside))
        inside.pop()
        return thrifty.choose(views)

    with ThreadPoolExecutor(3) as pool:
        there = gw.simulate(seats=[shy, "house"], n_holes=3072, seed=1, executor=pool)
    here = gw.simulate(seats=[shy, "house"], n_holes=3072, seed=1)
    pd.testing.assert_frame_equal(there.by_hole, here.by_hole)
    assert crowds == {1}


def keeping(views, most=4):
    keep = views.move("place", views.dearest(), when=views.hand <= most)
    return views.prefer(keep, "dump", "draw")


def test_a_partial_of_a_batch_bot_is_one():
    picky, plain = partial(gw.bots.batch(keeping), most=1), gw.bots.batch(partial(keeping, most=1))
    for bot in (picky, gw.bots.batch(picky), pickle.loads(cloudpickle.dumps(read_bot(picky)))):
        assert (read_bot(bot).is_batch, read_bot(bot).label) == (True, "keeping(most=1)")
        assert np.array_equal(*(played(gw.Rules(), [b, "pro"], 1, 50) for b in (bot, plain)))
    assert picky(gw.Position(gw.Rules(), GRIDS, drawn="2")) == "dump"
    assert partial(picky, most=2)(gw.Position(gw.Rules(), GRIDS, drawn="2")) == "place C2"


def test_so_is_a_partial_of_a_class_of_ones_own():
    class Keeper(gw.bots.BatchBot):
        def choose(self, views, most=4):
            return keeping(views, most)

    player = read_bot(partial(Keeper(), most=1))
    assert (player.is_batch, player.label) == (True, "Keeper(most=1)")
    assert player.move(gw.Position(gw.Rules(), GRIDS, drawn="2")) == "dump"


@pytest.mark.parametrize("preset", ["six-card", "play nine", "four-card pairs"])
def test_choosing_ahead_plays_the_same_holes_as_choosing_step_by_step(preset):
    rules, by_steps = gw.presets[preset].replace(players=2), gw.bots.batch(gw.bots.champion.choose)
    assert np.array_equal(*(played(rules, [b, b], 1, 300) for b in ("champion", by_steps)))


@pytest.mark.parametrize("pickler", [pickle, cloudpickle])
def test_a_batch_bot_can_be_sent_to_another_process(pickler):
    copy = pickle.loads(pickler.dumps(thrifty))
    assert (str(copy), copy(gw.Position(gw.Rules(), GRIDS, drawn="2"))) == ("thrifty", "place C2")


def disguised(name):
    """A batch bot that asks a built-in one about each row."""
    bot = getattr(gw.bots, name)
    return gw.bots.batch(
        lambda views: [views.moves.index(bot(views.position(row))) for row in range(len(views))]
    )


def some_disguised(random, names):
    seats = {random.randrange(len(names)) for _ in range(2)}
    return [disguised(name) if seat in seats else name for seat, name in enumerate(names)]


@pytest.mark.parametrize("case", CASES)
def test_a_batch_seat_plays_the_holes_of_the_bot_that_it_copies(case):
    random = Random(case)
    rules = random_rules(random)
    names = random.choices(["easy", "house", "math"], k=rules.players)
    played = play_holes(rules, some_disguised(random, names), case, 5, 4)
    assert np.array_equal(
        np.column_stack(played), np.column_stack(play_holes(rules, names, case, 5, 4))
    )


@pytest.mark.parametrize("case", CASES)
def test_and_its_playouts_from_any_position(case):
    random = Random(f"position {case}")
    rules = random_rules(random)
    position = random.choice(list(play_randomly(gw.Game(rules, seed=case), random)))
    names = random.choices(["easy", "house", "math"], k=rules.players)
    options = option_records(rules, random.choices(position.options, k=2))
    batch, compiled = (
        Playouts(position, bots, case, infer=True, judges=names).run(options, range(7, 9))[..., :2]
        for bots in (some_disguised(random, names), names)
    )
    assert np.array_equal(batch[:, state.RIVAL :], compiled[:, state.RIVAL :])


@pytest.mark.parametrize("case", CASES)
def test_the_kernels_gains_are_maths_to_the_last_bit(case):
    rules, dice = random_rules(Random(case)), np.random.default_rng(case)

    @gw.bots.batch
    def checking(views):
        if dice.random() < 0.2 or views.round[0] == 1:
            plain = Views(rules, views[:1].raw)
            np.testing.assert_array_equal(views.gains[:1], plain.gains)
            np.testing.assert_array_equal(views.average_draw[:1], plain.average_draw)
        return (views.legal * dice.random(views.legal.shape)).argmax(axis=1)

    play_holes(rules, [checking, *["house"] * (rules.players - 1)], case, 0, 2)


@pytest.mark.parametrize("hand", [{}, {"drawn": "7"}, {"taken": "-2"}])
def test_and_beside_columns_that_have_left(hand):
    rules = gw.presets["skyjo"].replace(players=2)
    grids = [". 7 . ? / . 7 . 12 / . ? . ?", "5 ? ? ? / ? ? ? ? / ? ? ? 0"]
    plain = Views.of(gw.Position(rules, grids, pile="3 3 3 9 9 9", **hand))
    priced = KernelViews(rules, plain.raw)
    assert np.array_equal(priced.gains, plain.gains)
    assert priced.average_draw == plain.average_draw
