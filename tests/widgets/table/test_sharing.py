"""Several people at one screen, and the one look at a memory game's cards."""

import pytest

import golfwidget as gw
from tests.widgets.table.test_secrets import CLASSIC, faces

CALL = CLASSIC.replace(ending="call", opening_cards=0)


def shown(you):
    return [faces(seat) for seat in you.state["board"]["seats"] if faces(seat)]


@pytest.mark.parametrize("seats", [["Ben", "Ann"], ["Ben", "house", "Ann"]])
@pytest.mark.parametrize("remember", [False, True])
def test_private_cards_go_before_the_next_name_comes(sit, seats, remember):
    ben = sit(CALL.replace(players=len(seats)), seats, seed=1, pace=1)
    ben.press("I am Ben")
    ben.ask("remember", on=remember)
    ben.click("draw")
    ben.ask("play", move="place A1")
    assert ben.prompt == "Ben’s turn: Hiding your cards…"
    assert [seat["name"] for seat in ben.state["board"]["seats"] if seat["to_move"]] == ["Ben"]
    placed_at = ben.clock.time
    while ben.state["waiting"]:
        assert shown(ben) == []
        assert ben.prompt.startswith("Ben") or ben.clock.time >= placed_at + 1.5
        ben.clock.step()
    assert ben.prompt.startswith("Pass to Ann")


def test_undoing_another_persons_move_covers_the_table_at_once(sit):
    you = sit(CALL, ["Ben", "Ann"], seed=1)
    you.press("I am Ben")
    you.click("draw", "place A1")
    you.press("I am Ann")
    you.command("undo")
    assert you.prompt.startswith("Pass to Ben")
    assert you.state["board"]["hand"]["card"] is None


def test_remember_for_me_belongs_to_a_person_over_a_resume_and_a_rematch(sit, tmp_path):
    def switches(you):
        seen = {}
        for _ in range(2):
            you.press(you.buttons[0])
            seen[you.own["name"]] = you.state["remember"]
            you.click("draw", "dump")
        return seen

    you = sit(CALL, ["Ben", "Ann"], seed=1, autosave=tmp_path / "game.json")
    you.ask("remember", on=True)  # Nobody has sat down, so it is nobody's.
    you.press("I am Ben")
    you.click("draw", "dump")
    you.press("I am Ann")
    you.ask("remember", on=True)
    you.table.close()
    you = sit(autosave=tmp_path / "game.json")
    assert switches(you) == {"Ben": False, "Ann": True}
    assert you.state["scorecard"]["holes"][0]["marks"] == []
    you.finish_hole()
    you.press("Rematch")
    assert switches(you) == {"Ben": False, "Ann": True}


def test_a_call_names_its_caller_unless_the_turn_line_does(sit):
    you = sit(gw.Rules.card_golf(ending="call", last_turn=False), ["Ann", "Ben"], seed=1, pace=1)
    assert you.buttons == ["Ben calls golf", "Golf!"]
    you.click("draw")
    you.ask("play", move="dump")
    assert (you.state["prompt"]["who"], you.own["name"]) == ("Ben’s turn", "Ann")
    assert you.buttons == ["Ann calls golf", "Ben calls golf"]
    assert all("ends the hole" in each["hint"] and not each["key"] for each in you.state["actions"])
    you.settle()
    you.press("Golf!")
    assert you.game.holes[-1].ended_by == 1


def test_the_pass_screen_speaks_english_to_you(sit):
    you = sit(CALL, ["You", "Ben"], seed=1)
    assert you.state["prompt"]["who"] == "Your turn"
    assert you.buttons == ["Ready", "You call golf", "Ben calls golf"]


def test_both_knocks_are_explained(sit):
    you = sit(CALL.replace(last_turn=True), seed=1)
    assert you.buttons == ["Knock to pass", "Knock to end"]
    assert you.prompt.endswith("knock to pass, or knock to end the hole.")


@pytest.mark.parametrize(("opening", "pick"), [("peek", "peek"), ("choose", "flip")])
def test_opening_picks_cannot_be_undone_to_see_more_cards(sit, opening, pick):
    you = sit(CLASSIC.replace(opening=opening), seed=1)
    you.click(f"{pick} A1", f"{pick} B1")
    you.command("end_peek")
    you.settle()
    start = you.game.position
    you.click("take", "place A2")
    for _ in range(3):
        you.command("undo")
    assert (you.game.position, you.state["can_undo"]) == (start, False)
    assert "peeked" not in faces(you.own).values()


@pytest.mark.parametrize("seats", [["Ann", "house"], ["Ann", "Ben"]])
@pytest.mark.parametrize("picks", [["A1"], ["A1", "B2"]])
def test_a_look_survives_a_restart_until_it_is_over(sit, tmp_path, seats, picks):
    def resumed():
        you = sit(CLASSIC, seats, seed=1, autosave=tmp_path / "game.json", pace=1)
        you.command("sit_down")
        return you

    resumed().click(*(f"peek {slot}" for slot in picks))
    you = resumed()
    assert (you.own["name"], faces(you.own)) == ("Ann", dict.fromkeys(picks, "peeked"))
    if len(picks) == 2:
        you.press("Got it", settle=False)
        you.table.close()
        assert shown(resumed()) == []
