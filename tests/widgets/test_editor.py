"""The position editor, driven by the messages that its page sends."""

import gc
import weakref
from random import Random

import pytest

import golfwidget as gw
from golfwidget.advice.presenter import present
from golfwidget.widgets.editor import edited, spots

pytestmark = pytest.mark.usefixtures("clock")

RULES = gw.Rules.card_golf()
SKYJO = gw.presets["skyjo"]
START = gw.Position(RULES, ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], pile="J 4")


def ranks(cards):
    return [card.rank for card in cards]


def tell(editor, **message):
    """Send a message as the page would, and return the refusal, if any."""
    replies = []
    editor.send = replies.append
    editor._handle_custom_msg(message, [])
    return replies and replies[0]["refusal"]


def settled(editor):
    """Let the Oracle say all it has to, and return what the page would show."""
    editor._jobs.scheduler.run()
    assert editor._view["progress"] is None
    return editor._view


def test_a_card_can_be_set_and_turned_down_again():
    with_ace = edited(START, "1:B1", "A")
    assert ranks(with_ace.grids[1]) == ["5", "A", None, None, "Q", None]
    assert edited(with_ace, "1:B1", "?") == START


def test_discards_can_be_changed_added_and_removed():
    assert ranks(edited(START, "pile:0", "JK").pile) == ["JK", "4"]
    assert ranks(edited(START, "pile:2", "7").pile) == ["J", "4", "7"]
    assert ranks(edited(START, "pile:1", "").pile) == ["J"]


def test_a_card_in_hand_changes_the_decision():
    holding = edited(START, "hand", "3")
    assert (holding.drawn.rank, holding.options[-1]) == ("3", "dump")
    assert edited(holding, "hand", "") == START


def test_turning_a_finished_grid_down_reopens_the_hole():
    finished = gw.Position(RULES, ["K 9 ? / ? ? ?", "5 5 5 / 3 Q ?"])
    finished = edited(finished, "1:C2", "2")
    assert (finished.ended_by, edited(finished, "1:A1", "?").ended_by) == (1, None)


def test_in_a_memory_game_a_card_lies_as_asked():
    position = gw.Position(gw.Rules.classic(players=2), ["? ? / ? ?"] * 2)
    position = edited(edited(position, "0:A1", "7", "by its owner"), "1:A1", "3", "by all")
    own, other = edited(position, "1:B2", "*").grids
    assert [str(slot)[0] for slot in (own[0], other[0], other[3])] == ["(", "[", "*"]


def test_the_last_card_of_a_rank_can_stay_where_it_is():
    jokers = edited(edited(START, "0:A1", "JK"), "0:B1", "JK")
    assert edited(jokers, "0:A1", "JK") == jokers
    with pytest.raises(gw.GolfError, match="Every such card is already on the table"):
        edited(jokers, "0:C1", "JK")


@pytest.mark.parametrize(
    "rules",
    [
        RULES,
        gw.Rules.card_golf(rows=3, players=3, wild=["one-eyed jacks"]),
        gw.Rules.classic(ending="call"),
    ],
)
def test_whatever_is_on_offer_can_be_chosen(rules):
    position, random = gw.PositionEditor(rules, seed=1).position, Random(1)
    for _ in range(150):
        name, spot = random.choice(list(spots(position).items()))
        kinds = [kind for kind, left in position.unseen.items() if left]
        choice = random.choice(kinds + list(dict(spot["blanks"])) * 5)
        before = position.unseen
        position = edited(position, name, choice, random.choice(spot["ways"])[0])
        if choice in kinds:
            assert position.unseen[choice] == before[choice] - (choice != spot["kind"])


def test_number_cards_are_offered_and_can_be_put_anywhere():
    editor = gw.PositionEditor(SKYJO, seed=1)
    offered = [(card["rank"], card["is_number"]) for card, _ in editor._view["kinds"]]
    assert offered == [(str(number), True) for number in range(-2, 13)]
    for spot, number in {"1:D3": "-2", "pile:0": "0", "hand": "12"}.items():
        assert not tell(editor, type="edit", spot=spot, choice=number, lies="face up")
    position = editor.position
    assert ranks([position.grids[1][-1], position.pile[0], position.drawn]) == ["-2", "0", "12"]


def test_a_column_leaves_whole_and_comes_back_face_down():
    start = gw.Position(SKYJO, ["7 1 ? ? / 7 ? ? ? / 9 ? ? 3"] * 2, "4")
    gone = edited(start, "0:A2", ".")
    assert gone.as_dict()["grids"] == [". 1 ? ? / . ? ? ? / . ? ? 3", start.as_dict()["grids"][1]]
    assert spots(gone)["0:A1"]["label"] == "A1, column has left"
    assert edited(gone, "0:A3", "5").as_dict()["grids"][0] == "? 1 ? ? / ? ? ? ? / 5 ? ? 3"
    with pytest.raises(gw.GolfError, match="cannot go there"):
        edited(START, "0:A1", ".")


def test_the_chart_follows_the_cards_and_the_slider():
    editor = gw.PositionEditor(START, playouts=500, seed=3, you="house")
    tell(editor, type="tell", news="shown")
    assert settled(editor)["advice"]["options"][0]["option"] == editor.advice.best

    tell(editor, type="edit", spot="pile:1", choice="9", lies="face up")
    tell(editor, type="playouts", playouts=2_000)
    expected = gw.oracle(editor.position, playouts=2_000, seed=3, you="house")
    assert editor.position.pile[-1].rank == "9"
    assert settled(editor)["advice"] == present(expected)
    assert editor.advice.table.equals(expected.table)


def test_advice_for_an_earlier_position_is_never_sent_with_a_later_one():
    editor, views = gw.PositionEditor(START, playouts=200), []
    tell(editor, type="tell", news="shown")
    settled(editor)
    editor.observe(lambda change: views.append(change.new), "_view")
    editor.position = START.replace(drawn="K")
    settled(editor)
    answers = [view["advice"] for view in views]
    assert answers[0] is None
    assert all({row["option"] for row in a["options"]} >= {"dump"} for a in answers if a)


def test_a_position_with_nothing_to_decide_says_so():
    editor = gw.PositionEditor(START.replace(turn=1))
    tell(editor, type="tell", news="shown")
    assert "another player's turn" in settled(editor)["status"]


@pytest.mark.parametrize(
    "message",
    [
        {"type": "edit", "spot": "0:Z9", "choice": "K", "lies": "face up"},
        {"type": "edit", "spot": "pile:7", "choice": "K", "lies": "face up"},
        {"type": "edit", "spot": "0:A1", "choice": "*", "lies": "face up"},
        {"type": "edit", "spot": "hand", "choice": "K", "lies": "by all"},
        {"type": "playouts", "playouts": 10**9},
    ],
)
def test_a_stale_or_malformed_message_is_refused_and_changes_nothing(message):
    editor = gw.PositionEditor(START)
    assert tell(editor, **message)
    assert (editor.position, editor.playouts) == (START, 50_000)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"opponents": "hosue"}, "Did you mean 'house'"),
        ({"opponents": ["house", "math"]}, "1 opponent"),
        ({"you": "me"}, "you must be"),
        ({"by": "luck"}, "by must be"),
        ({"threads": 0}, "threads"),
        ({"playouts": 5}, "playouts must be"),
    ],
)
@pytest.mark.parametrize("position", [START, START.replace(turn=1)])
def test_the_oracles_keywords_are_checked_at_once(position, keywords, message):
    with pytest.raises(gw.GolfError, match=message):
        gw.PositionEditor(position, **keywords)


@pytest.mark.parametrize("make", [gw.PositionEditor, lambda: gw.Sampler(lambda deck: 1)])
def test_a_tool_that_has_been_put_away_is_freed(make):
    tool = make()
    tell(tool, type="tell", news="shown")
    tool._put_away()
    watch = weakref.ref(tool)
    del tool
    gc.collect()
    assert watch() is None


def test_bad_arguments_are_refused_in_the_cell():
    with pytest.raises(gw.GolfError, match="Expected a Position"):
        gw.PositionEditor("K 9 ?")
    with pytest.raises(TypeError, match="opponent"):
        gw.PositionEditor(opponent="math")
    editor = gw.PositionEditor(START)
    with pytest.raises(gw.GolfError, match="Expected a Position"):
        editor.position = None
    assert editor.position == START


def test_a_flip_can_be_made_due_and_lapses_with_the_last_face_down_card():
    position = gw.Position(gw.Rules.card_golf(flip="may"), ["3 4 5 / 3 4 ?", "? ? ? / ? ? ?"], "Q")
    due = edited(position, "hand", "flip")
    assert (due.options, spots(due)["hand"]["tag"]) == (["flip C2", "pass"], "flip due")
    assert edited(due, "0:A1", "9").flip_due
    assert edited(due, "hand", "") == position
    with pytest.raises(gw.GolfError, match="cannot go there"):
        edited(position.replace(rules=gw.Rules.card_golf()), "hand", "flip")

    forced = edited(position.replace(rules=gw.Rules.card_golf(flip="must")), "0:A1", "?")
    assert edited(edited(forced, "hand", "flip"), "0:A1", "9").stage == "turn"


def test_cards_with_a_value_by_suit_are_offered_apart():
    rules = gw.Rules.card_golf(values={"red kings": -2, "QS": 13})
    position = edited(gw.Position(rules, ["? ? ? / ? ? ?"] * 2, "4"), "0:A1", "QS")
    position = edited(edited(position, "0:B1", "red kings"), "0:C1", "K")
    assert [rules.value(slot.card) for slot in position.grids[0][:3]] == [13, -2, 0]
    *_, (king, kings), (_, queens) = gw.PositionEditor(position)._view["kinds"]
    assert (king["suit"] in "HD", kings["count"], queens["count"]) == (True, 1, 0)


@pytest.mark.parametrize(
    ("grids", "note"),
    [
        (["K 9 ? / ? ? ?", "5 6 7 / 8 Q ?"], ""),
        (
            ["K 9 ? / ? ? ?", "5 6 7 / 8 Q 3"],
            "Opponent has every card face up, so this is your last",
        ),
        (["K 9 4 / 3 3 ?", "5 ? ? / ? Q ?"], "You have one card face down"),
    ],
)
def test_the_editor_says_when_a_grid_makes_this_the_last_turn(grids, note):
    said = gw.PositionEditor(START.replace(grids=grids))._view["last_turn"]
    assert said.startswith(note)
    assert bool(said) == bool(note)


def test_the_editor_says_which_bots_it_assumes():
    def assumed(**bots):
        editor = gw.PositionEditor(START, playouts=100, **bots)
        tell(editor, type="tell", news="shown")
        return settled(editor)["advice"]["assumptions"].lower()

    assert "pro" in assumed()
    assert "pro" not in assumed(you="house", opponents="math")


def test_the_board_names_the_viewer_you_in_any_seat():
    position = gw.Game(gw.Rules.card_golf(players=3), seed=1).view(1)
    seats = gw.PositionEditor(position)._view["board"]["seats"]
    assert [seat["name"] for seat in seats] == ["You", "Opponent 1", "Opponent 2"]


def restored(editor, work):
    editor._handle_custom_msg({"type": "restore", "work": work}, [])
    return editor.position, editor.playouts


def test_edits_come_back_when_the_cell_is_run_again_until_they_are_reset():
    first = gw.PositionEditor(START)
    tell(first, type="edit", spot="hand", choice="3", lies="face up")
    tell(first, type="playouts", playouts=200)
    second = gw.PositionEditor(START)
    assert restored(second, first._work) == (first.position, 200)
    tell(second, type="tell", news="reset")
    assert (second.position, second.playouts) == (START, 50_000)
    assert restored(gw.PositionEditor(START), second._work) == (START, 50_000)

    set_by_code = gw.PositionEditor(START)
    set_by_code.playouts = 1_000
    assert restored(set_by_code, first._work) == (START, 1_000)


def test_edits_open_as_they_were_first_saved():
    position = {"grids": ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"], "pile": "J 4", "drawn": "3"}
    work = {"positions": {"7aa9653f": {"position": position, "playouts": 200}}}
    assert restored(gw.PositionEditor(START), work) == (START.replace(drawn="3"), 200)
