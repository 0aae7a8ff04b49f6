"""Whole holes by clicks, under each preset and ending."""

import re

from playwright.sync_api import expect

from tests.browser.table_page import open_table


def assert_scored_like_the_engine(lab, table):
    assert str(table.hole_scores()) == lab.run("print(table.game.scores[-1])")
    expect(table.root.locator(".gw-seat [data-lies=down]")).to_have_count(0)


def test_a_hole_of_card_golf_with_the_oracle(lab):
    table = open_table(lab)
    panel = table.ask_oracle()
    expect(panel).to_contain_text("50,000")
    assert lab.run("print(table.advice.best in table.game.position.options)") == "True"
    assert lab.run("print(len(table.game.holes[0].plays))") == "0"

    table.click("Draw pile")
    expect(panel.locator(".gw-verdict")).to_be_hidden()
    table.ask_oracle()
    best = lab.run("print(table.advice.best)")
    # Its mirror image, the other slot of an unseen column, is as good.
    lit = table.root.locator("[data-lit]")
    expect(lit.first).to_have_attribute("data-move", best)
    assert lit.evaluate_all("(all) => all.map((card) => card.dataset.slot)") == ["C1", "C2"]
    table.button("How to play").click()
    expect(lit).to_have_count(0)
    table.button("Close the panel").click()
    expect(lit).to_have_count(2)

    table.click("Discard pile")
    table.finish_hole()
    assert_scored_like_the_engine(lab, table)
    expect(table.root.locator(".gw-own .gw-last-move b")).to_have_text(
        re.compile(r".+ [+−]\s.+ =\s")
    )
    expect(table.root.get_by_role("img", name="played with advice")).to_be_visible()
    table.click("Next hole")
    expect(table.root.locator(".gw-title")).to_contain_text("Hole 2 of 9")


def test_skyjo_is_chosen_in_the_gallery_and_played_to_100(lab):
    table = open_table(lab)
    table.button("New game").click()
    table.button("Skyjo").click()
    table.root.get_by_text("House rules").click()
    expect(table.root.get_by_role("checkbox", name="−2", exact=True)).to_be_attached()
    expect(table.root.get_by_label("Jokers per deck")).to_have_count(0)
    table.click("Deal", "A1", "D3")
    assert lab.run("print(table.game.rules == gw.presets['skyjo'])") == "True"
    # Keeping whatever is drawn goes out first, with a poor score.
    table.finish_hole()
    expect(table.line).to_contain_text("You went out without beating everyone, which doubled")
    expect(table.root.get_by_role("img", name=re.compile("^ended the hole"))).to_have_text("×2")
    assert_scored_like_the_engine(lab, table)
    assert lab.run("print(table.game.totals[0] >= 100)") == "True"
    expect(table.root.get_by_role("group", name="Result")).to_contain_text("House wins the match")


def test_classic_golf_for_its_rounds_then_a_rematch(lab):
    table = open_table(lab, "gw.Rules.classic(rounds=3), seed=1")
    table.click("A1", "B2")
    expect(table.button("A1")).to_have_accessible_name(re.compile("^A1, .+ of "))
    table.click("Got it")
    expect(table.button("A1")).to_have_accessible_name("A1, face down")
    table.click("Knock")
    table.take_turn()
    expect(table.root.locator(".gw-own .gw-card-full")).to_have_count(0)

    table.root.get_by_role("switch", name="Remember for me").click()
    expect(table.root.locator(".gw-own [data-lies=remembered]")).to_have_count(2)
    table.finish_hole()
    expect(table.root.get_by_role("group", name="Result").get_by_role("listitem")).to_have_count(4)
    table.click("Rematch")
    expect(table.line).to_contain_text("Pick 2 cards")


def test_classic_golf_until_someone_shows_them_all(lab):
    rules = "gw.Rules.classic(players=2, ending='all_up', wild=list('23456789'))"
    table = open_table(lab, f"{rules}, seed=1")
    table.click("A1", "B1", "Got it")
    table.finish_hole()
    assert_scored_like_the_engine(lab, table)
    expect(table.root.locator("[data-wild]").first).to_have_accessible_name(
        re.compile("counted as")
    )


def test_golf_is_called_while_a_bot_is_thinking(lab):
    rules = "gw.Rules.classic(players=2, ending='call', opening_cards=0)"
    stuck = "lambda position: __import__('threading').Event().wait()"
    table = open_table(lab, f"{rules}, seats=['You', {stuck}], seed=1")
    table.button("Knock").click()
    expect(table.line).to_contain_text("Thinking")
    table.click("Golf!")
    expect(table.line).to_contain_text("You called golf")
    assert_scored_like_the_engine(lab, table)


def test_knocking_to_end_gives_the_others_a_last_turn(lab):
    table = open_table(lab, "gw.Rules.card_golf(ending='call'), seats=['Ana', 'Ben'], seed=1")
    table.click("Knock to end")
    expect(table.line).to_contain_text("Ben’s turn Last turn: Ana knocked to end.")
    words = table.root.locator(".gw-moment b")
    expect(words).to_have_text(["Knock!", "Last turn"])
    expect(words).to_have_count(0)
    table.take_turn()
    assert table.hole_is_over()


def test_a_call_in_someone_s_name_asks_first(lab):
    rules = "gw.Rules.classic(players=2, ending='call', opening_cards=0)"
    table = open_table(lab, f"{rules}, seats=['Ana', 'Ben'], seed=1")
    table.click("Someone calls golf", "Play on", "I am Ana", "Someone calls golf")
    expect(table.line).to_contain_text("End the hole?")
    table.key("Escape")
    assert not table.hole_is_over()
    table.click("Someone calls golf", "Ben calls golf")
    expect(table.line).to_contain_text("Ben called golf.")


def test_people_pass_the_table_and_their_names_stay_text(lab):
    name = "<img src=x onerror=alert(1)>"
    table = open_table(lab, f"gw.Rules.classic(players=2), seats=['Ana', '{name}'], seed=1")
    expect(table.root.locator(".gw-pass-screen")).to_contain_text("Pass to Ana")
    table.click("I am Ana", "A1", "A2", "Got it")
    expect(table.root.locator(".gw-pass-screen")).to_contain_text(f"Pass to {name}")
    expect(table.root.locator(".gw-seat .gw-card-full")).to_have_count(0)
    table.click("I am <img")
    expect(table.root.locator(".gw-own .gw-name")).to_have_text(name)
    expect(table.root.locator("img")).to_have_count(0)


def test_settings_refuse_a_clash_and_then_deal_the_chosen_game(lab):
    table = open_table(lab)
    table.button("New game").click()
    form = table.root.locator("form")
    table.button("Classic").click()
    form.get_by_text("House rules").click()
    form.get_by_label("After discarding").select_option(label="Turn one up, but not your last")
    form.get_by_text("House rules").click()
    table.button("Deal").click()
    expect(form.get_by_role("alert")).to_contain_text("A forced flip needs")

    table.button("Card Golf").click()
    form.get_by_label("Cards each").select_option(label="8 cards, 2 × 4")
    form.get_by_label("Deck", exact=True).select_option(label="Twos count −2")
    form.get_by_label("Player 2", exact=True).select_option("math")
    expect(form.locator("details")).to_have_attribute("open", "")  # The refusal unfolded them.
    form.get_by_role("textbox", name="J", exact=True).last.fill("20")
    form.get_by_role("checkbox", name="One-eyed jacks").check()
    table.click("Deal")
    expect(form).to_be_hidden()
    rules = "columns=4, modifier='twos', values={'J': 20}, wild=['one-eyed jacks']"
    chosen = lab.run(f"print(table.game.rules == gw.Rules.card_golf({rules}), table.game.seats)")
    assert chosen == "True ('You', 'math')"


def test_double_clicks_and_clicks_on_idle_cards_change_nothing(lab):
    table = open_table(lab, "seats=['Ana', 'Ben'], seed=1")
    table.button("A1").click(force=True)
    table.answered(table.button("Draw pile").dblclick)
    table.click("Discard pile")
    # The second half of a slow double click, which finds the next player's turn.
    table.button("Discard pile").dispatch_event("click", {"detail": 2})
    table.click("Draw pile")
    plays = lab.run("print(*(play.option for play in table.game.holes[0].plays))")
    assert plays == "draw dump draw"


def test_undo_the_fan_the_counter_and_the_copied_line(lab):
    table = open_table(lab)
    table.take_turn()
    table.click("Undo")
    expect(table.hand).to_have_accessible_name(re.compile("^You hold"))
    expect(table.root.get_by_role("img", name="a move was taken back")).to_be_visible()
    table.click("Discard pile")

    table.button("Discards").click()
    fanned = table.root.locator(".gw-fan").get_by_role("img").all()
    pile = lab.run("print(*(card.name for card in table.game.position.pile), sep=';')")
    assert [card.get_attribute("aria-label") for card in fanned] == pile.split(";")

    table.button("Card counter").click()
    unseen = lab.run("print(*table.game.position.unseen.values())").split()
    expect(table.root.locator(".gw-counter b")).to_have_text(unseen)

    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.button("Copy position").click()
    expect(table.root).to_contain_text("Copied.")
    line = lab.page.evaluate("navigator.clipboard.readText()")
    assert lab.run(f"print({line} == table.game.position)") == "True"
    table.button("Copy the game’s notes").click()
    expect(table.root).to_contain_text("Copied. gw.Game.from_notes")
    notes = lab.page.evaluate("navigator.clipboard.readText()")
    assert notes.strip() == lab.run("print(table.game.notes(0))")


def test_no_hidden_card_or_seed_crosses_the_wire(lab):
    frames = []
    lab.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    table = open_table(lab, "gw.Rules.classic(rounds=2), seed=31337**2")
    table.click("A1", "B1", "Got it")
    table.take_turn()
    sent = "".join(f if isinstance(f, str) else f.decode("utf-8", "ignore") for f in frames)
    sent = re.sub(r'"picture":.*?"sets":', "", sent)  # The gallery's cards are nobody's.
    assert "Looked at A1 and B1" in sent
    assert str(31337**2) not in sent

    never_shown = lab.run("""
        hole = table.game.holes[0]
        cards = hole.stock + [s.card for g in hole.grids[1:] for s in g if not s.seen.is_public]
        print(*(f"{card.rank},{card.name.split()[-1][0].upper()},{card}" for card in cards))
    """).split()
    shown = set(re.findall(r'"rank":\s*"(\w+)",\s*"suit":\s*"(\w)"', sent))
    assert len(shown) >= 4
    for rank, suit, written in (card.split(",") for card in never_shown):
        assert (rank, suit) not in shown
        assert written not in sent


def test_a_flip_is_passed_up_and_the_scores_explained_by_keys(lab, axe):
    rules = "gw.Rules.card_golf(matches='squares', sets={4: -25}, flip='may', rounds=1)"
    table = open_table(
        lab, f"gw.Position({rules}, ['8 8 3 / 8 8 ?', '? ? ? / ? ? ?'], 'Q'), seed=1"
    )
    expect(table.root.locator(".gw-own .gw-ring b")).to_have_text(["square", "set −25"])
    expect(table.button("A1, 8, square A1–B2 matches, set of")).to_be_visible()
    table.root.focus()
    for key in "dxk":
        table.key(key)
    table.page.keyboard.press("e")
    account = table.root.get_by_role("table", name="Score of You")
    line = account.get_by_role("row").filter(has_text="set of")
    expect(line).to_contain_text("−25")
    expect(line.get_by_role("img", name="8")).to_have_count(4)
    assert axe(table.root) == []
    table.key("n")
    expect(account).to_be_hidden()
