"""Bots at the table, several people at one screen, and the one look at a memory game's cards."""

import sys
import threading
from random import Random

import pytest

import golfwidget as gw
from golfwidget.engine.players import BUILT_IN_BOTS
from tests.strategies import random_rules
from tests.widgets.table.sitting import CLASSIC, Sitting, faces, wait_until


@pytest.mark.parametrize("name", BUILT_IN_BOTS)
def test_every_built_in_bot_is_offered_and_takes_its_turn(sit, name):
    you = sit(seats=[name, "You"], seed=1)
    assert name in dict(you.table._setup["form"]["players"])
    assert you.targets == ["draw", "take"]
    assert "discarded" in you.state["board"]["seats"][1]["note"]


def test_a_bots_option_is_shown_one_move_at_a_time(sit):
    calls = []

    def taker(position):
        calls.append(position)
        return "take B2"

    you = sit(seats=[taker, "You"], seed=1)
    assert [play.option for play in you.game.holes[-1].plays] == ["take", "place B2"]
    assert len(calls) == 1


def test_one_seed_gives_one_game(sit):
    first, second = (sit(seats=["random", "easy"], seed=5) for _ in range(2))
    assert first.game.holes[-1].plays == second.game.holes[-1].plays


def test_a_slow_bot_blocks_nothing_and_its_late_answer_is_dropped():
    asked, may_answer, threads = threading.Event(), threading.Event(), []

    def slow(position):
        threads.append(threading.current_thread())
        asked.set()
        may_answer.wait()
        return "draw"

    you = Sitting(None, seats=["You", slow], seed=1, pace=0.001)
    you.game.play("take A1")
    wait_until(asked.is_set)
    you.command("undo")
    assert you.targets == ["draw", "take"]
    may_answer.set()
    threads[0].join()
    assert you.game.holes[-1].plays == []


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (sys.exit, "called sys.exit"),
        (lambda: "dump", "chose an illegal move"),
    ],
)
def test_a_failing_bot_is_shown_and_the_game_is_intact(sit, answer, complaint):
    def clumsy(position):
        return answer()

    you = sit(seats=[clumsy, "You"], seed=1)
    assert f"The bot clumsy {complaint}" in you.state["failure"]
    assert eval(you.state["failure_code"]) == you.game.position
    assert you.game.holes[-1].plays == []

    you.press("Let the house move for it")
    assert you.game.holes[-1].plays


def test_a_mended_bot_can_be_asked_again(sit):
    answers = iter(["nonsense", "take A1"])
    you = sit(seats=[lambda _: next(answers), "You"], seed=1)
    you.press("Ask it again")
    assert you.state["failure"] is None
    assert you.game.turn == 1


def test_a_failure_does_not_show_the_bots_private_cards(sit):
    position = gw.Position(gw.Rules.classic(players=2), ["(K) (A) / ? ?", "* * / ? ?"], drawn="5")
    you = sit(position, [lambda _: "nonsense", "You"], seed=1)
    assert "['? ? / ? ?', '* * / ? ?']" in you.state["failure_code"]
    assert "5" not in you.state["failure_code"]


def test_no_thread_outlives_the_bots_turn():
    before = set(threading.enumerate())
    you = Sitting(None, seats=["house", "You"], seed=1, pace=0.001)
    wait_until(lambda: set(threading.enumerate()) <= before)
    assert you.game.turn == 1


def test_a_functions_name_does_not_seat_a_person_in_its_place():
    def mine(position):
        return "draw"

    with pytest.raises(gw.GolfError, match="Pass it in, not its name"):
        gw.Golf(gw.Game(seats=["Al", mine]), seats=["Al", "mine"])


@pytest.mark.parametrize("bot", [gw.bots.math, lambda _: "take A1", gw.Player("Rex", "pro")])
def test_a_game_brings_its_bots_to_the_table_and_to_the_next_match(sit, bot):
    you = sit(gw.Game(seats=[bot, "Ana"], seed=1))
    assert you.game.turn == 1
    players, form = you.game.players, you.table._setup["form"]
    you.ask("new_game", values=form["values"], seats=form["seats"])
    assert (you.game.players, you.game.turn) == (players, 0)


def test_a_function_called_pro_is_not_the_built_in_bot(sit):
    def pro(position):
        return "take C2"

    you = sit(gw.Rules.card_golf(holes=1), [pro, "You"], seed=1)
    assert you.state["scorecard"]["names"] == ("pro", "You")
    assert ("function:0", "pro (your bot)") in you.table._setup["form"]["players"]
    you.finish_hole()
    you.press("Rematch")
    assert [play.option for play in you.game.holes[0].plays] == ["take", "place C2"]


def test_a_misspelt_bot_is_seated_as_a_person_with_a_word_on_the_table(sit):
    you = sit(gw.Rules.card_golf(holes=1), ["You", "hosue"])
    assert you.game.players[1].is_person
    assert you.state["news"] == "“hosue” is seated as a person. Did you mean the bot “house”?"
    you.command("dismiss")
    you.finish_hole()
    you.press("Rematch")
    assert you.state["news"] is None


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


def press_anything(you, random):
    """Click any card or button, but seldom call golf, which would leave little to undo."""
    requests = [{"type": "play", "move": move} for move in you.targets]
    requests += [action["request"] for action in you.state["actions"]]
    weights = [0.1 if request["type"] == "call" else 1 for request in requests]
    you.ask(**random.choices(requests, weights)[0])


@pytest.mark.parametrize("seed", range(24))
def test_no_undo_shows_a_card_to_the_wrong_person_or_carries_on_a_revealed_hole(sit, seed):
    random = Random(seed)
    rules = random_rules(random)
    while rules.players > 4 or rules.has_private_cards != (seed % 4 > 0):
        rules = random_rules(random)
    seats = [
        "Ann",
        *(random.choice([f"Ben {n}", f"Cy {n}", "house"]) for n in range(1, rules.players)),
    ]
    you = sit(rules, seats, seed=seed)
    has_secrets = rules.has_private_cards and seats.count("house") < len(seats) - 1

    def private_draws():
        plays = you.game.holes[-1].plays
        return [seat for seat, option in plays if option == "draw" and seats[seat] != "house"]

    for _ in range(40):
        press_anything(you, random)
        if random.random() < 0.7:  # Otherwise the undo comes before the table has turned.
            you.settle()
        was_over, version, draws = you.game.hole_over, you.state["version"], private_draws()
        if was_over or random.random() < 0.3:
            you.command("undo")
        if you.state["version"] != version:
            assert not was_over
            assert you.game.position.stage != "opening"
        if you.state["version"] != version and has_secrets:
            assert private_draws() == draws, "another person could draw the card that one has seen"
            assert you.state["pass_screen"]
            assert you.state["board"]["hand"] is None or not you.state["board"]["hand"]["card"]
            assert {lies for seat in shown(you) for lies in seat.values()} <= {"up"}
        you.settle()


def test_a_call_of_golf_cannot_be_undone(sit):
    you = sit(CALL, ["Ben", "Ann"], seed=1)
    you.press("I am Ben")
    you.click("draw")
    you.ask("call", seat=1)
    you.command("undo")
    assert (you.game.hole_over, you.state["can_undo"]) == (True, False)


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
    assert (you.state["who"], you.own["name"]) == ("Ben’s turn", "Ann")
    assert you.buttons == ["Ann calls golf", "Ben calls golf"]
    assert all("ends the hole" in each["hint"] and not each["key"] for each in you.state["actions"])
    you.settle()
    you.press("Golf!")
    assert you.game.holes[-1].ended_by == 1


def test_the_pass_screen_speaks_english_to_you(sit):
    you = sit(CALL, ["You", "Ben"], seed=1)
    assert you.state["who"] == "Your turn"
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
