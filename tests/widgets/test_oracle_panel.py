import json
import re

import altair as alt
import msgspec
import pytest
import vl_convert

import golfwidget as gw
from golfwidget.advice import oracle as oracle_module
from golfwidget.advice.charts import page_specs
from golfwidget.advice.explanation import describe
from golfwidget.advice.question import PLAYOUTS_BY_ROUTE
from golfwidget.widgets import oracle_panel
from golfwidget.widgets.oracle_panel import OracleState
from golfwidget.widgets.scheduler import Job
from tests.widgets.tables import (
    LAST_HOLE,
    MEMORY_GAME,
    OPEN_GAME,
    answer,
    choose,
    consult,
    open_panel,
    send,
    settle,
)


@pytest.fixture
def every_frame(monkeypatch):
    monkeypatch.setattr(Job, "frame_is_due", lambda job: True)


def once_it_is_streaming(table, act):
    """Do something in the middle of a run, as a click would."""

    def watch(change):
        if change.new["status"] == "thinking" and change.new["advice"] != change.old["advice"]:
            table.unobserve(watch, "_oracle")
            act()

    table.observe(watch, "_oracle")


def test_the_oracle_answers_when_asked_and_never_moves(golf):
    table = golf(OPEN_GAME)
    before = table.game.position
    assert (table._oracle["status"], table.advice) == ("idle", None)
    view = consult(table)
    assert view["headline"] == "Take the 9 and place it over face-down B2"
    reason = view["options"][0]["reason"]
    assert f"{reason['lead']} {reason['sentence']}" == table.advice.why
    assert view["assumptions"] == "Assumes you play on like the math bot, and the House as usual."
    assert view["playouts"] == "50,000 playouts a move"
    assert table.advice.table.equals(gw.oracle(before, seed=0, opponents="house").table)
    assert table.game.position == before
    assert table.game.holes[-1].marks == {"advice"}
    assert msgspec.convert(json.loads(json.dumps(table._oracle, allow_nan=False)), OracleState)


def test_mirror_images_share_a_row_and_every_other_row_says_why_it_is_behind(golf):
    table = golf(OPEN_GAME)
    view = consult(table)
    best, *others = view["options"]
    assert [row["option"] for row in view["ranking"]["rows"]] == [
        each["option"] for each in view["options"]
    ]
    assert [each["option"] for each in view["options"]] == [
        option for option in table.advice.table["option"] if option != "take C2"
    ]
    assert "Take, over C1 or C2" in [each["label"] for each in others]
    assert len({each["reason"]["lead"] for each in others}) == len(others)
    assert best["reason"] in [each["reason"] for each in others]


def test_a_draw_shows_what_to_do_with_each_rank(golf):
    table = golf(OPEN_GAME)
    uses = {row["key"]: row["best"] for row in consult(table)["draws"]["rows"]}
    assert list(uses) == list(table.advice.draws["rank"])
    assert (uses["9"], uses["K"]) == ("Over face-down B2", "Over face-down A2")


def test_a_move_clears_the_advice(golf):
    table = golf(OPEN_GAME)
    consult(table)
    table.game.play("draw")
    assert (table._oracle["status"], table._oracle["advice"], table.advice) == ("idle", None, None)


def test_an_answer_that_comes_after_a_move_is_dropped(golf, monkeypatch):
    table, stream = golf(OPEN_GAME), oracle_module.stream

    def late(question):
        *_, last = stream(question)
        table.game.play("draw")
        yield last

    monkeypatch.setattr(oracle_module, "stream", late)
    open_panel(table, "oracle")
    settle()
    assert table.game.position.drawn
    assert (table._oracle["advice"], table.advice) == (None, None)
    assert table.game.holes[-1].marks == set()


def test_always_on_follows_every_decision(golf):
    table = golf(OPEN_GAME, seed=1)
    open_panel(table, "oracle")
    send(table, "oracle", type="always", on=True)
    for move, next_option in [("draw", "dump"), ("dump", "draw")]:
        table.game.play(move)
        assert next_option in [each["option"] for each in answer(table)["options"]]
        assert table.advice.position == table.game.position


def test_a_run_streams_and_sharpen_halves_the_margins(golf, every_frame):
    table, progress = golf(OPEN_GAME), []
    table.observe(lambda change: progress.append(change.new["progress"]), "_oracle")
    consult(table)
    assert progress == sorted(progress)
    assert any(0 < share < 1 for share in progress)
    before = table.advice.table["net_margin"][0]
    send(table, "oracle", type="sharpen")
    assert answer(table)["playouts"] == "200,000 playouts a move"
    assert table.advice.table["net_margin"][0] == pytest.approx(before / 2, rel=0.05)


def test_closing_the_panel_stops_sharpening_and_keeps_the_figures(golf, every_frame, monkeypatch):
    monkeypatch.setattr(oracle_panel, "SHARPEN_FACTOR", 10_000)
    table = golf(OPEN_GAME)
    consult(table)
    send(table, "oracle", type="sharpen")
    once_it_is_streaming(table, lambda: open_panel(table, None))
    answer(table)
    assert 50_000 < table.advice.playouts < 50_000 * 10_000


def test_closing_the_table_ends_a_long_run(golf, every_frame, monkeypatch):
    monkeypatch.setitem(PLAYOUTS_BY_ROUTE, "compiled", 10**9)
    table = golf(OPEN_GAME)
    open_panel(table, "oracle")
    progress = []
    table.observe(lambda change: progress.append(change.new["progress"]), "_oracle")
    once_it_is_streaming(table, table.close)
    settle()
    assert 0 < max(progress) < 1


@pytest.mark.parametrize(
    "setting", [{"by": "win"}, {"by": "match"}, {"you": "pro"}, {"opponents": "easy"}]
)
def test_another_setting_asks_again(golf, setting):
    table = golf(seed=1)
    consult(table)
    choose(table, **setting)
    rows = answer(table)["ranking"]["rows"]
    assert table.advice.table.equals(gw.oracle(table.game.position, seed=0, **setting).table)
    assert {name: table._oracle["setting"][name]["value"] for name in setting} == setting
    if "by" in setting:
        chances = table.advice.table.set_index("option")[setting["by"]]
        assert [row["win"] for row in rows] == [chances[row["option"]] for row in rows]


def test_the_match_is_only_offered_where_there_is_one(golf):
    def goals(table):
        return [label for _, label in table._oracle["setting"]["by"]["offered"]]

    assert goals(golf()) == ["Points", "This hole", "The match"]
    table = golf(gw.Rules.card_golf(holes=1))
    choose(table, by="match")
    assert goals(table) == ["Points", "This hole"]
    assert table._oracle["setting"]["by"]["value"] == "net"


def test_it_says_so_when_the_best_move_for_the_match_differs(golf):
    table = golf(LAST_HOLE)
    best = consult(table)["options"][0]["option"]
    for_the_match = gw.oracle(table.game.position, seed=0, by="match").best
    assert for_the_match != best
    better = describe(for_the_match, table.game.position, gerund=True)
    assert f"To win the match, {better} is better" in " ".join(table._oracle["advice"]["notes"])


def test_the_assumed_players_are_named_by_seat(golf):
    table = golf(seats=["Ana", "<b>Ben</b>", "math"], seed=1)
    table.game.play("take A1")
    settle()
    assert consult(table)["assumptions"].startswith("Assumes you and Ana play on like the pro bot")


def test_it_is_silent_until_the_one_to_move_has_sat_down(golf):
    table = golf(gw.Rules.classic(players=2), ["Ana", "Ben"], seed=1)
    open_panel(table, "oracle")
    assert (table._oracle["status"], table._oracle["advice"]) == ("unavailable", None)
    send(table, "table", type="command", name="sit_down")
    send(table, "oracle", type="ask")
    assert answer(table)["options"][0]["option"].startswith("peek")


def test_in_a_memory_game_nothing_remembered_is_sent(golf):
    table = golf(MEMORY_GAME)
    view = consult(table)
    assert view["headline"] == "Take the 3 and place it over face-down A1"
    assert view["draws"] is None
    assert all(option["scores"] == [] for option in view["options"])
    assert not any("score" in field for row in view["ranking"]["rows"] for field in row)
    assert not re.search(r"\b(queen|king)", json.dumps(table._oracle))
    send(table, "table", type="remember", on=True)
    assert table._oracle["advice"]["draws"]["rows"] != []


@pytest.mark.parametrize(
    "message",
    [
        {"type": "ask", "version": -1},
        {"type": "sharpen"},
        {"type": "always", "on": "yes"},
        {"type": "set", "name": ["you"], "value": "pro"},
        {"type": "set", "name": "status", "value": "ready"},
        {"type": "set", "name": "opponents", "value": "hosue"},
        {"type": None},
        {},
    ],
)
def test_a_stale_or_malformed_message_changes_nothing(golf, message):
    table = golf(OPEN_GAME)
    before = table._oracle
    send(table, "oracle", **message)
    assert table._oracle == before


def test_a_failure_is_shown_and_can_be_retried(golf, monkeypatch):
    table = golf(OPEN_GAME)
    with monkeypatch.context() as patch:
        patch.setenv("GOLFWIDGET_THREADS", "many")
        open_panel(table, "oracle")
        settle()
    assert table._oracle["status"] == "failed"
    assert "GOLFWIDGET_THREADS" in table._oracle["message"]
    send(table, "oracle", type="ask")
    assert answer(table)["options"][0]["option"] == "take B2"


@pytest.mark.parametrize("by", ["net", "win", "match"])
def test_the_panels_charts_are_valid_vega_lite(by):
    specs = page_specs(by)
    assert specs.keys() == {"ranking", "distribution", "draws", "convergence"}
    for spec in specs.values():
        alt.Root.validate(spec)
        assert vl_convert.vegalite_to_vega(spec)["marks"]  # The schema alone lets some faults by.
