import pytest

import golfwidget as gw
from golfwidget.engine.errors import SaveError
from golfwidget.widgets.table import autosave


@pytest.fixture
def path(tmp_path):
    return tmp_path / "round.golf.json"


def names_beside(path):
    return sorted(file.name for file in path.parent.iterdir())


def played(sit, path, *arguments, **keywords):
    """Leave a file with a card in hand, as a kernel that died would."""
    you = sit(*arguments, seed=1, autosave=path, **keywords)
    you.click("draw", "dump", "draw")
    you.table.close()
    return you


@pytest.mark.parametrize("rules", [None, gw.Rules.card_golf(columns=4)])
def test_an_unfinished_match_resumes_with_the_card_in_hand(sit, path, rules):
    before = played(sit, path, gw.Rules.card_golf(columns=4), ["Ana", "math"])
    after = sit(rules, autosave=path)
    assert after.game.position == before.game.position
    assert after.state["board"] == before.state["board"]
    assert names_beside(path) == [path.name]


def test_a_file_saved_again_by_an_editor_resumes(sit, path):
    before = played(sit, path)
    path.write_text(path.read_text(), encoding="utf-16", newline="\r\n")
    after = sit(autosave=path)
    assert after.game.position == before.game.position
    assert path.read_text(encoding="utf-16"), "opening a file does not write it"
    after.click("dump")
    assert names_beside(path) == [path.name]


def test_scorecard_marks_are_saved(sit, path):
    you = sit(seed=1, autosave=path)
    you.click("draw")
    you.command("undo")
    you.table._session.mark_advised()
    assert sit(autosave=path).state["scorecard"]["holes"][0]["marks"] == ["advice", "undo"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"rules": gw.Rules.classic()},
        {"seats": ["Ana", "Ben", "Cy"]},
        {"rules": gw.Game(seed=9)},
        {"rules": gw.Game(seed=9).position},
    ],
)
def test_a_different_game_is_kept_under_a_new_name(sit, path, arguments):
    played(sit, path)
    old = path.read_bytes()
    you = sit(autosave=path, **arguments)
    assert (path.parent / "round-1.golf.json").read_bytes() == old
    assert "kept as round-1.golf.json" in you.state["news"]
    assert gw.Game.load(path).position == you.game.position


def test_other_players_take_over_a_match_and_the_old_file_is_kept(sit, path):
    before = played(sit, path)
    after = sit(seats=["Ana", "math"], autosave=path)
    assert after.game.position.grids == before.game.position.grids
    assert gw.Game.load(path.parent / "round-1.golf.json").seats == ("You", "house")


def test_finished_matches_pile_up_without_overwriting_each_other(sit, path):
    you = sit(gw.Rules.card_golf(holes=1), seed=1, autosave=path)
    you.finish_hole()
    first = you.game.scores
    you.press("Rematch")
    you.finish_hole()
    assert not sit(autosave=path).game.over
    kept = [gw.Game.load(path.parent / f"round-{number}.golf.json") for number in (1, 2)]
    assert [game.scores for game in kept] == [first, you.game.scores]


def test_new_settings_before_any_move_leave_no_extra_file(sit, path):
    you = sit(seed=1, autosave=path)
    form = you.table._setup["form"]
    you.ask("new_game", values=form["values"] | {"holes": 18}, seats=form["seats"])
    assert gw.Game.load(path).rules.holes == 18
    assert names_beside(path) == [path.name]


FAMILY, RULES = ("Mum", "Ben", "house(guess=7)"), gw.Rules.classic(players=3, holes=1)


@pytest.mark.parametrize(
    ("named", "rules", "seats"),
    [
        ({}, RULES, FAMILY),
        ({"seed": 7}, RULES, FAMILY),
        ({"seats": ["Ana", "pro"]}, RULES.replace(players=2), ("Ana", "pro")),
        ({"rules": gw.Rules.card_golf(players=3)}, gw.Rules.card_golf(players=3), FAMILY),
        ({"rules": gw.Rules.card_golf()}, gw.Rules.card_golf(), ("You", "house")),
    ],
)
def test_after_a_restart_the_next_match_keeps_what_the_cell_does_not_name(
    sit, path, named, rules, seats
):
    before = sit(RULES, FAMILY, autosave=path)
    before.press("I am Mum")
    before.ask("remember", on=True)
    before.finish_hole()
    game = sit(autosave=path, **named).game
    assert (game.rules, game.seats, game.over) == (rules, seats, False)
    assert ("remember:Mum" in game.holes[0].marks) == ("Mum" in seats)
    assert gw.Game.load(path).position == game.position


def test_functions_that_a_finished_match_had_do_not_stop_the_next(sit, path):
    def mine(position):
        return gw.bots.house(position)

    sit(gw.Rules.card_golf(holes=1, extra=len), ["Ana", mine], autosave=path).finish_hole()
    game = sit(autosave=path).game
    assert (game.rules, game.seats) == (gw.Rules.card_golf(), ("Ana", "house"))


def test_a_file_of_another_kind_is_left_where_it_is(sit, tmp_path):
    (path := tmp_path / "mine.ipynb").write_text('{"cells": []}')
    assert "not a saved game, so it is left as it is" in sit(autosave=path).state["save_error"]
    assert [file.read_text() for file in tmp_path.iterdir()] == ['{"cells": []}']


@pytest.mark.parametrize("contents", [b"", b'{"app": "golfwidget", "format": 99}', b"my essay"])
def test_a_file_that_cannot_be_read_is_kept_and_the_cause_shown(sit, path, contents):
    path.write_bytes(contents)
    you = sit(autosave=path)
    assert (path.parent / "round-1.golf.json").read_bytes() == contents
    assert "could not be read. It is" in you.state["news"]
    you.command("dismiss")
    assert you.state["news"] is None


def test_another_tables_newer_moves_are_never_overwritten(sit, path):
    older = sit(seed=1, autosave=path)
    newer = sit(autosave=path)
    newer.click("take")
    older.click("draw")
    newer.click("place A1")
    assert gw.Game.load(path).position == newer.game.position
    assert gw.Game.load(path.parent / "round-1.golf.json").position == older.game.position
    assert "now saved as round-1.golf.json" in older.state["news"]


def test_tables_that_show_one_game_share_its_file(sit, path):
    game = gw.Game(seats=["Ana", "Ben"], seed=1)
    for _ in range(3):  # as when a cell is run again
        you = sit(game, autosave=path)
        you.table._session.mark_advised()
        you.click("draw", "dump")
    assert you.state["news"] is None
    assert names_beside(path) == [path.name]
    assert gw.Game.load(path).position == game.position


def test_a_failed_write_shows_until_one_succeeds(sit, path, monkeypatch):
    def full(*_):
        raise SaveError("No space left on device.")

    you = sit(seed=1, autosave=path)
    with monkeypatch.context() as patch:
        patch.setattr(autosave, "write_file", full)
        you.click("draw")
    assert "not being saved to round.golf.json. No space left" in you.state["save_error"]
    you.click("dump")
    assert you.state["save_error"] is None
    assert gw.Game.load(path).position == you.game.position
    assert names_beside(path) == [path.name]


@pytest.mark.parametrize("name", ["missing/round.golf.json", "."])
def test_a_path_that_cannot_be_written_leaves_the_table_playable(sit, tmp_path, name):
    you = sit(seed=1, autosave=tmp_path / name)
    you.click("draw")
    assert "not being saved" in you.state["save_error"]
    assert list(tmp_path.iterdir()) == []


def test_the_file_stays_put_when_the_working_folder_changes(sit, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    you = sit(seed=1, autosave=path.name)
    monkeypatch.chdir(path.parent.parent)
    you.click("draw")
    assert gw.Game.load(path).position.drawn


def test_a_seat_that_was_a_function_must_be_passed_in_again(sit, path):
    def mine(position):
        return gw.bots.house(position)

    before = played(sit, path, seats=["You", mine])
    saved = path.read_bytes()
    for seats in (None, ["You", "mine"]):
        with pytest.raises(gw.GolfError, match="function mine"):
            gw.Golf(seats=seats, autosave=path)
    assert path.read_bytes() == saved
    assert sit(seats=["You", mine], autosave=path).game.position == before.game.position
