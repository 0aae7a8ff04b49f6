"""What the page is sent: never a card that its viewer may not know, and hints that are true."""

import copy
import json
from random import Random

import pytest

import golfwidget as gw
from golfwidget.engine.cards import Seen
from golfwidget.engine.game import hooks
from golfwidget.widgets.table.view import hints, table_state
from tests.engine.test_notes import CALLED, FOUR
from tests.widgets.table.sitting import CLASSIC, faces

RULES = {
    "card golf": gw.Rules.card_golf(players=3, forced_flip=True, rounds=5),
    "chosen opening": gw.Rules.card_golf(players=3, opening="choose", wild=["JK"], rounds=4),
    "classic": gw.Rules.classic(players=3, rounds=5),
    "call": gw.Rules.classic(players=3, ending="call", last_turn=True, rounds=5),
    "all up": gw.Rules.classic(players=3, ending="all_up", rounds=5),
    "skyjo": gw.presets["skyjo"].replace(players=3, rounds=4),
    "reshuffle": gw.Rules.classic(players=8, knock=False),
}


def state_with_other_hidden_cards(session, random):
    """The table's state once every card that the page must not know has been swapped about."""
    session = copy.copy(session)
    session.game = copy.deepcopy(session.game)
    hole, viewer = session.game.holes[-1], session.viewer

    def is_hidden(seat, slot):
        own = seat == viewer and slot.seen is Seen.BY_OWNER
        if slot.face_up or (own and session.viewer_is_peeking):
            return False
        return session.hides_memory or not (own or slot.seen is Seen.BY_ALL)

    places = [
        (grid, at)
        for seat, grid in enumerate(hole.grids)
        for at, slot in enumerate(grid)
        # Which cards went back into the stock is public, so then only their order is hidden.
        if is_hidden(seat, slot) and (session.hides_memory or not hole.reshuffles)
    ]
    hand = [hole.hand] * (hole.stage == "drawn" and hole.turn != viewer and not hole.reshuffles)
    cards = [grid[at].card for grid, at in places] + hand + hole.stock
    random.shuffle(cards)
    for grid, at in places:
        grid[at] = grid[at]._replace(card=cards.pop())
    if hand:
        hole.hand = cards.pop()
    hole.stock, hole._views, session.game.seed = cards, {}, random.getrandbits(50)
    return table_state(session)


@pytest.mark.parametrize("remember", [False, True])
@pytest.mark.parametrize("people", [0, 1, 2])
@pytest.mark.parametrize("name", RULES)
def test_changing_the_hidden_cards_changes_nothing_on_the_page(sit, name, people, remember):
    rules, random = RULES[name], Random(1)
    seats = ["Ana", "Ben"][:people] + ["house"] * (rules.players - people)
    you = sit(rules, seats, seed=3, pace=10)
    session = you.table._session
    for seat in session.people:
        if remember:
            you.game.holes[0].marks.add(f"remember:{session.names[seat]}")
    while not you.game.hole_over:
        assert state_with_other_hidden_cards(session, random) == table_state(session)
        if session.shows_pass_screen or (session.memorising and session.viewer_is_peeking):
            you.press(you.buttons[0], settle=False)
        elif session.viewer_is_leaving or session.awaited not in (None, session.viewer):
            session._hand_over()
        else:
            you.game.play(random.choice([m for m in you.game.position.moves if m != "golf"]))
    assert name != "reshuffle" or you.game.holes[-1].reshuffles


def test_the_seed_is_nowhere_in_the_widgets_state(sit):
    you = sit(seed=918273645546)
    assert "918273645546" not in json.dumps(you.table.get_state())


def after_the_opening(sit):
    you = sit(CLASSIC, ["You", "house"], seed=1)
    you.click("peek A1", "peek B2")
    you.press("Got it")
    return you


def test_peeked_cards_show_once_while_play_waits(sit):
    you = sit(CLASSIC, seed=1)
    you.click("peek A1")
    assert faces(you.own) == {"A1": "peeked"}
    you.click("peek B2")
    assert faces(you.own) == {"A1": "peeked", "B2": "peeked"}
    assert (you.game.turn, you.targets, you.buttons) == (1, [], ["Got it"])

    peeked = you.game.view(0).grids[0][3].card
    assert peeked.name in you.state["said"]
    with hooks(you.game).lock:
        you.press("Got it", settle=False)
        assert faces(you.own) == {}
        assert peeked.name not in json.dumps(you.state)


def test_a_card_placed_face_down_leaves_the_state(sit):
    you = after_the_opening(sit)
    you.click("take")
    taken = you.game.position.taken
    with hooks(you.game).lock:
        you.ask("play", move="place A2")
        assert faces(you.own) == {}
        assert you.own["note"].startswith("Took a card for A2")
        assert taken.name not in json.dumps(you.state)
        assert str(taken) not in you.state["code"]


def test_remember_for_me_shows_what_was_seen_until_it_is_switched_off(sit):
    you = after_the_opening(sit)
    forgetful = you.state
    assert forgetful["remember"] is False
    you.ask("remember", on=True)
    assert faces(you.own) == {"A1": "remembered", "B2": "remembered"}
    assert {row["kind"]: row["count"] for row in you.state["unseen"]} == you.game.view(0).unseen
    assert eval(you.state["code"]) == you.game.view(0)
    you.ask("remember", on=False)
    assert you.state == forgetful


def test_the_counter_and_the_copied_line_hold_only_what_is_on_view(sit):
    you = after_the_opening(sit)
    pile = you.game.position.pile
    assert sum(row["count"] for row in you.state["unseen"]) == 52 - len(pile)
    assert tuple(eval(you.state["code"]).known_cards()) == pile


@pytest.mark.parametrize("name", RULES)
def test_the_copied_line_always_rebuilds_a_position(sit, name):
    you, random = sit(RULES[name], seed=2, pace=10), Random(2)
    with hooks(you.game).lock:
        while not you.game.hole_over:
            you.game.play(random.choice(you.game.position.moves))
            copied, view = eval(you.state["code"]), you.game.view(0)
            assert copied == view or (view.rules.has_private_cards and copied.pile == view.pile)


def test_a_pass_screen_comes_between_people_with_private_cards(sit):
    ana = sit(CLASSIC, ["Ana", "Ben"], seed=1)
    assert (ana.state["pass_screen"], ana.targets, ana.state["code"]) == (True, [], None)
    ana.press("I am Ana")
    ana.ask("remember", on=True)
    ana.click("peek A1", "peek B1")
    ana.press("Got it")
    assert ana.prompt.startswith("Pass to Ben")
    assert [faces(seat) for seat in ana.state["board"]["seats"]] == [{}, {}]
    assert ana.table._session.decision is None

    ana.press("I am Ben")
    assert ana.own["name"] == "Ben"
    assert ana.table._session.decision == ana.game.view(1)


def test_people_in_an_open_game_change_seats_without_a_pass_screen(sit):
    ana = sit(seats=["Ana", "Ben"], seed=1)
    ana.click("draw", "dump")
    assert (ana.state["pass_screen"], ana.own["name"], ana.targets) == (
        False,
        "Ben",
        ["draw", "take"],
    )


def test_anyone_at_the_table_can_call_golf_from_the_pass_screen(sit):
    ana = sit(CLASSIC.replace(ending="call", opening_cards=0), ["Ana", "Ben"], seed=1)
    ana.press("Ben calls golf")
    assert ana.game.holes[-1].ended_by == 1
    assert not ana.state["pass_screen"]


def test_the_saved_picture_has_the_scores_and_no_private_card(sit):
    def picture_holding(own, drawn):
        you = sit(gw.Position(CLASSIC, [own, "* * / ? ?"], pile="9", drawn=drawn), seed=1)
        you.ask("remember", on=True)
        return you, you.table._picture()

    you, picture = picture_holding("(K) (A) / ? ?", "5")
    assert picture == picture_holding("(Q) (7) / ? ?", "2")[1]
    you.finish_hole()
    title, _, scorecard = you.table._picture()
    assert title.text.startswith("Hole 1")
    assert scorecard.rows[-1] == ["Total", *map(str, you.game.totals)]


def moments(sitting):
    seats = sitting.state["board"]["seats"]
    return {seat["name"]: seat["moment"]["text"] for seat in seats if seat["moment"]}


def test_a_pair_going_out_a_last_turn_a_penalty_and_a_win_are_marked(sit):
    rules = gw.Rules.card_golf(holes=1, finisher_penalty=10)
    start = gw.Position(rules, ["Q 9 J / ? ? 10", "K A ? / K A ?"], "4", drawn="9")
    ana = sit(start, ["Ana", "Ben"], seed=1)
    assert moments(ana) == {}
    ana.ask("play", move="place B2")
    assert ana.own["moment"] == {"text": "Pair!", "tone": "match", "slots": [1, 4]}
    ana.settle()
    ana.click("draw")
    assert moments(ana) == {}
    ana.click("dump", "draw", "place A2")
    assert moments(ana) == {"Ana": "Out!", "Ben": "Last turn"}
    ana.click("draw", "dump")
    assert moments(ana) == {"Ana": "Out!\nScore +10", "Ben": "Winner!"}
    assert "match: Ana went out without beating everyone, which cost 10 points." in ana.prompt
    terms = [(term["label"], term["slots"]) for term in ana.own["parts"][:2]]
    assert terms == [("column A matches", [0, 3]), ("column B matches", [1, 4])]


@pytest.mark.parametrize(("remembers", "marked"), [(False, {}), (True, {"You": "Pair!"})])
def test_a_face_down_pair_is_marked_only_if_its_cards_are_shown(sit, remembers, marked):
    start = gw.Position(CLASSIC.replace(pairs=True), ["(9) ? / ? ?", "? ? / ? ?"], "4", drawn="9")
    you = sit(start, seed=1, pace=1)
    you.ask("remember", on=remembers)
    you.ask("play", move="place A2")
    assert moments(you) == marked


def test_a_card_that_has_been_peeked_at_is_no_longer_offered(sit):
    you = sit(CLASSIC, seed=1)
    you.click("peek A1")
    assert you.targets == ["peek B1", "peek A2", "peek B2"]


def test_copied_notes_hold_only_what_the_page_may_show(sit):
    def notes():
        ana.ask("notes")
        return ana.answers[-1]["result"]

    ana = sit(CLASSIC, ["Ana", "Ben"], seed=1)
    ana.press("I am Ana")
    ana.click("peek A1", "peek B1")
    assert notes() == ana.game.notes()
    ana.ask("remember", on=True)
    assert notes() == ana.game.notes("Ana") != ana.game.notes()
    ana.press("Got it")
    assert notes() == ana.game.notes()


def test_a_hole_whose_notes_lack_cards_has_no_score_and_no_winner(sit):
    state = sit(gw.Game.from_notes(CALLED, FOUR)).state
    assert (state["who"], state["is_decided"]) == ("No score", False)
    assert state["scorecard"]["totals"] is state["scorecard"]["holes"][0]["scores"] is None
    for seat in state["board"]["seats"]:
        assert (seat["won"], seat["sum"]) == (False, "")


SKYJO = gw.presets["skyjo"]
THIRD_SEVEN = gw.Position(
    SKYJO, ["7 1 ? ? / 7 ? ? ? / 9 ? ? 3", "-2 4 ? ? / ? ? ? ? / ? ? ? ?"], "5", drawn="7"
)


def test_a_column_that_leaves_is_shown_told_and_given_time(sit):
    ana = sit(THIRD_SEVEN, ["Ana", "Ben"], seed=1, pace=1)
    assert ana.state["hints"][0]["text"].endswith("other 7s, so the column would leave.")
    ana.ask("play", move="place A3")
    assert ana.own["moment"] == {"text": "Cleared!", "tone": "match", "slots": [0, 4, 8]}
    assert ana.state["said"].endswith("the 9. Column A matches, and goes to the discard pile.")
    assert (ana.own["note"], ana.own["points"]) == ("Cleared column A", 4)
    assert [card["rank"] for card in ana.state["board"]["pile"]["cards"]] == list("59777")
    ana.settle()
    assert ana.clock.time == 3
    ana.click("draw", "place A1", "draw")
    assert (moments(ana), len(ana.targets)) == ({}, 1 + 9)
    assert not any(hint["at"].startswith("A") for hint in ana.state["hints"])


def test_a_column_from_the_opening_is_told_when_it_leaves(sit):
    rules = gw.Rules.card_golf(clear=True)
    ana = sit(gw.Position(rules, ["Q ? ? / Q ? ?", "? ? ? / ? ? ?"], "5"), ["Ana", "Ben"], seed=1)
    ana.click("draw", "dump")
    assert ana.state["said"].endswith("Column A matches, and goes to the discard pile.")
    ana.command("undo")
    assert "Column" not in ana.state["said"]


def test_a_doubled_score_is_explained_wherever_it_shows(sit):
    grids = [". 4 . 0 / . 4 . -1 / . 9 . ?", ". . . 1 / . . . 2 / . . . ?"]
    ana = sit(gw.Position(SKYJO.replace(last_turn=False), grids, "5", drawn="12"), seed=1)
    ana.click("place D3")
    assert "You went out without beating everyone, which doubled 28 to 56." in ana.prompt
    assert ana.own["sum"] == "(0 + 17 + 0 + 11) × 2 = 56"
    labels = [part["label"] for part in ana.own["parts"]]
    assert (labels[0], labels[-1]) == ("column A has left", "×2 for ending the hole")
    seat, sign, reason = ana.state["scorecard"]["holes"][0]["finisher"]
    assert (seat, sign, "doubled 28 to 56" in reason) == (0, "×2", True)


GRIDS = ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"]


def said(rules=None, grids=GRIDS, **keywords):
    position = gw.Position(rules or gw.Rules.card_golf(), grids, "4", **keywords)
    return {hint["topic"]: (hint["at"], hint["text"]) for hint in hints(position, 1)[::-1]}


@pytest.mark.parametrize("rules", [gw.Rules.card_golf(), gw.Rules.classic()], ids=["card", "4"])
@pytest.mark.parametrize("seed", range(5))
def test_a_hole_has_a_few_hints_and_the_oracle_is_the_last(rules, seed):
    game, shown = gw.Game(rules, seed=seed), []
    while "oracle" not in shown:
        if game.turn == 0:
            shown += [h["topic"] for h in hints(game.position, 1) if h["topic"] not in shown][:1]
        game.play(next(m for m in game.position.moves if m not in ("knock", "golf")))
    assert {"turn", "drawn", "ending"} <= set(shown)
    assert ("pair" in shown, "pick" in shown) == (rules.pairs, rules.opening != "dealt")


def test_there_are_none_after_the_first_hole_or_without_a_decision():
    assert hints(gw.Game(seed=1).position, 2) == hints(None, 1) == []


def test_a_pair_is_pointed_out_only_where_it_saves_points():
    assert said(drawn="9")["pair"][0] == "B2"
    assert "pair" not in said(drawn="8")
    assert "pair" not in said(drawn="K")
    assert "pair" not in said(gw.Rules.card_golf().replace(pairs=False), drawn="9", round=2)


def test_a_card_is_priced_by_the_rules_and_only_a_drawn_one_can_be_thrown_away():
    assert said(drawn="J")["drawn"][1].startswith("A jack counts 10.")
    assert said(gw.Rules.card_golf(values={"J": -3}), drawn="J")["drawn"][1].startswith(
        "A jack counts −3."
    )
    assert "is wild" in said(gw.Rules.card_golf(wild=["J"]), drawn="J")["drawn"][1]
    assert "throw it away" in said(drawn="J")["drawn"][1]
    assert "throw it away" not in said(taken="J")["taken"][1]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "face up. Everyone else then has one more turn."),
        ({"ending": "rounds", "rounds": 5}, "everyone has had 5 turns"),
        ({"ending": "call"}, "when you think that you are lowest"),
    ],
)
def test_the_ending_is_the_one_in_force(changes, words):
    assert words in said(gw.Rules.card_golf(**changes), round=2)["ending"][1]


@pytest.mark.parametrize(
    ("changes", "keywords", "topic", "words"),
    [
        ({"matches": "anywhere"}, {"drawn": "9"}, "pair", "so the pair would score 0."),
        ({"matches": "anywhere"}, {"drawn": "8", "round": 2}, "pair", "wherever they lie"),
        (
            {"matches": "rows squares"},
            {"drawn": "9", "round": 2},
            "pair",
            "A row or 2 × 2 square of",
        ),
        ({"flip": "may"}, {"flip_due": True}, "flip", "press Turn up nothing"),
        ({"flip": "always"}, {"flip_due": True}, "flip", "to turn it up."),
        ({"flip_turn": True}, {}, "flip-turn", "a whole turn"),
    ],
)
def test_the_newer_rules_have_their_hints(changes, keywords, topic, words):
    assert words in said(gw.Rules.card_golf(**changes), **keywords)[topic][1]
