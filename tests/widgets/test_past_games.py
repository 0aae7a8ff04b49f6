"""Past games, driven by the messages that its page would send."""

import json
import os

import altair as alt
import msgspec
import pytest

import golfwidget as gw
from golfwidget.widgets.past_games import PastState
from tests.engine.test_notes import CALLED, FOUR
from tests.widgets.tables import finished_game, open_panel, send, settle

FAMILY = ["Mum", "Ben", "Ana"]
SHORT = gw.Rules.card_golf(players=3, holes=1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "round.golf.json"


def keep(path, number, game):
    game.save(file := path.with_name(f"round-{number}.golf.json"))
    os.utime(file, (1e9 + 3600 * number,) * 2)
    return game


def listed(table):
    open_panel(table, "past")
    settle()
    return msgspec.convert(json.loads(json.dumps(table._past, allow_nan=False)), PastState)


def press(table, purpose, file):
    answers = []
    table.send = answers.append
    send(table, "past", type="open", file=file, purpose=purpose)
    settle()
    return answers[0]["refusal"]


def test_with_nothing_to_list_the_panel_says_why(golf, path):
    assert "gw.Golf(autosave=" in listed(golf())["message"]
    assert listed(golf(autosave=path))["message"].startswith("Every match that you play")


def test_each_match_is_listed_with_its_date_players_game_and_result(golf, path):
    game = keep(path, 1, finished_game(rules=SHORT, seats=FAMILY))
    keep(path, 2, finished_game(rules=gw.presets["six-card"].replace(play_to=500)))
    keep(path, 3, finished_game(rules=gw.Rules.card_golf(values={"J": 20})))
    table = golf(seed=1, autosave=path)
    table.game.play("draw")
    rows = listed(table)["matches"]
    assert [(row["game"], row["result"], row["buttons"]) for row in rows] == [
        ("Card Golf, 9 holes", "On the table", []),
        ("House rules, 9 holes", "Unfinished, after 1 hole", ["Resume", "Review"]),
        ("Six-card, to 500 points", "Unfinished, after 1 hole", ["Resume", "Review"]),
        ("Card Golf, 1 hole", f"{FAMILY[game.winners[0]]} won", ["Review"]),
    ]
    places = sorted(zip(game.totals, FAMILY, strict=True), key=lambda place: place[0])
    assert rows[-1]["totals"] == " · ".join(f"{name}\N{NBSP}{total}" for total, name in places)
    assert rows[-1]["time"] == 1e9 + 3600


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:300],
        lambda text: "",
        lambda text: text.replace('"rows": 2', '"rows": 7'),
        lambda text: text.replace('"scores": [', '"scores": [1,'),
        lambda text: text.replace('"Mum"', '""'),
    ],
)
def test_a_damaged_save_is_listed_with_its_fault(golf, path, damage):
    keep(path, 1, finished_game(rules=SHORT, seats=FAMILY))
    text = path.with_name("round-1.golf.json").read_text()
    path.with_name("round-2.golf.json").write_text(damage(text))
    path.with_name("settings.json").write_text("{}")
    damaged, whole = listed(golf(autosave=path))["matches"]
    assert damaged["result"] == "round-2.golf.json could not be read"
    assert damaged["totals"]
    assert (damaged["buttons"], whole["buttons"]) == ([], ["Review"])


def test_a_fault_that_only_a_replay_finds_is_told_and_leaves_the_table_alone(golf, path):
    keep(path, 1, finished_game())
    file = path.with_name("round-1.golf.json")
    file.write_text(file.read_text().replace(": draw", ": knock", 1))
    table = golf(autosave=path)
    game, _ = table.game, listed(table)
    assert "cannot be played" in press(table, "Resume", file.name)
    assert "no longer in the list" in press(table, "Review", "round-7.golf.json")
    assert (table.game, table._table["panel"]) == (game, "past")


def test_each_pairing_counts_each_finished_match_once(golf, path):
    games = [finished_game(rules=SHORT, seats=FAMILY, seed=seed) for seed in range(6)]
    for number, game in enumerate([*games, games[0]], start=1):
        keep(path, number, game)
    keep(path, 8, finished_game(seats=["Mum", "Ben"]))
    keep(path, 9, finished_game(rules=SHORT, seats=["Cy", "house", "pro"]))
    keep(path, 10, gw.Game.from_notes(CALLED, FOUR.replace(holes=1), 1))
    *family, one, other = listed(golf(autosave=path))["pairings"]
    assert [set(row["names"]) for row in (one, other)] == [{"Cy", "House"}, {"Cy", "Pro"}]
    assert len(family) == 3
    for row in family:
        ahead, behind = map(FAMILY.index, row["names"])
        gaps = [game.totals[ahead] - game.totals[behind] for game in games]
        wins = [sum(gap < 0 for gap in gaps), sum(gap > 0 for gap in gaps)]
        assert (row["wins"], row["ties"]) == (wins, gaps.count(0))
        assert wins[0] >= wins[1]


def test_a_resumed_match_takes_the_autosave_and_is_listed_once(golf, path):
    old = keep(path, 1, finished_game(seats=["Mum", "Ben"]))
    table = golf(seed=1, autosave=path)
    table.game.play("draw")
    listed(table)
    assert press(table, "Resume", "round-1.golf.json") is None
    assert (table.game.scores, table._table["panel"]) == (old.scores, None)
    table.game.next_hole()
    rows = listed(table)["matches"]
    assert {row["file"]: row["result"] for row in rows} == {
        "round.golf.json": "On the table, after 1 hole",
        "round-2.golf.json": "Unfinished",
    }
    assert golf(autosave=path).game.position == table.game.position


def test_a_match_with_a_function_resumes_only_at_a_table_that_has_it(golf, path):
    def mine(position):
        return gw.bots.house(position)

    keep(path, 1, finished_game(seats=["Ana", mine]))
    for seats, refusal in [(None, "the function mine"), (["Cy", mine], "None")]:
        table = golf(seats=seats, autosave=path)
        listed(table)
        assert refusal in str(press(table, "Resume", "round-1.golf.json"))
    assert table.game.players[1].bot is mine


def test_a_past_match_is_reviewed_without_leaving_the_one_on_the_table(golf, path):
    old = keep(path, 1, finished_game(rules=SHORT, seats=["house", "Ben", "Ana"]))
    table = golf(seed=1, autosave=path)
    game, _ = table.game, listed(table)
    press(table, "Review", "round-1.golf.json")
    coach = table._coach
    assert (coach["past"][:18], coach["names"], coach["seat"]) == (
        "A past game: House",
        ["House", "Ben", "Ana"],
        1,
    )
    assert coach["review"]["position"]
    assert len(coach["review"]["decisions"]) == len(gw.review(old, 1, playouts=1).table)
    send(table, "coach", type="past")
    assert (table.game, table._table["panel"]) == (game, "past")
    open_panel(table, "coach")
    assert (table._coach["past"], table._coach["message"][:13]) == ("", "Finish a hole")


def test_progress_is_the_coachs_over_a_persons_finished_holes(golf, path):
    keep(path, 1, finished_game(seats=["ana", "house"]))
    unfinished = finished_game(seats=["Ben", "Ana"], seed=4)
    unfinished.next_hole()
    unfinished.play("take A1")
    keep(path, 2, unfinished)
    keep(path, 3, finished_game(seats=["Ben", "house"]))
    table = golf(seats=["Ana", "house"], autosave=path)
    assert listed(table)["people"] == ["Ana", "Ben"]
    send(table, "past", type="progress", person="Ana")
    settle()
    progress, in_a_cell = table._past["progress"], gw.review(path.parent, "Ana")
    assert (progress["done"], progress["headline"]) == (1, in_a_cell.headline)
    assert progress["headline"].endswith("2 holes of 2 games")
    alt.Root.validate(progress["chart"])
