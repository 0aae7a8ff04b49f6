"""Write docs/strategy.md and its pictures from `champion`'s play.

Run with `python -m scripts.write_strategy`.
It stops if the figures no longer bear out a sentence of the page.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import golfwidget as gw
from golfwidget.display.numbers import points_text
from golfwidget.experiments.series import HoleSeries
from golfwidget.policies.views import Flags, Indices, Points, Views, Words
from golfwidget.training.champion import player_for

DOCS = Path(__file__).parent.parent / "docs"
RULES = gw.Rules.card_golf()
CHAMPION = player_for(RULES)
N_HOLES = 20_000
SEED = 1
GUESS = 5

PAGE = """\
# How to play well

This is what `champion` does in Card Golf for two. Each cell has its usual choice, and how often it
made it in {holes:,} holes against itself. A pale cell is a close call.

## Taking the discard

- **Take a card that makes a pair**, and any joker.
- Take a king or an ace while two or more of your cards are face down. A 2 is a close call.
- **Leave a 3 or higher**, and draw. On your last turn, take a 3 as well.

![Whether champion takes the discard, by the card and by how many are face down](images/taking.png)

## Covering a face-down card

- Make the pair if you can, but keep jokers apart: a pair of them counts 0, not −4.
- **With four face down, and mostly with three, cover one with whatever you draw.** A high card can
  be replaced or paired later. Choose a column with both cards face down ({blank:.0%} of the time).
- With two face down, dump a 7 or higher. Keep a 5 or lower, in place of an unpaired 8 or higher or
  else a face-down card.
- **Do not feed your rival a pair**, from your hand or your grid. With one or two face down,
  `champion` dumps a 6 or higher {dumped:.0%} of the time, but {fed:.0%} if the rival could pair it.

![Where champion puts a drawn card, by the card and by its grid](images/covering.png)

## Going out

- Count each face-down card as 5. **A small lead is not enough**: your rival has one more turn.
- `champion` waits for a lead of about 9 if its rival has one card face down, 12 if two, and 15 or
  more if three. Until then it keeps its last card down, and improves the rest.
- If this page is all you know, you gain less by waiting: **go out at 6, 9 and 12**.

![Whether champion goes out, by its lead and by its rival's face-down cards](images/going_out.png)

## What it is worth

In points a hole against `champion`, with 95% margins, over {holes:,} holes each:

| a player who | loses by |
|---|--:|
{costs}

`gw.strategy("champion", rules)` draws these charts for other rules, or
for [any other player](experiments.md#how-a-bot-plays).

<!-- Written by scripts/write_strategy.py. -->
"""


def grid_points(values: Points, matched: Flags) -> Points:
    """Add up grids as the page says."""
    return np.asarray(np.where(matched, 0, np.nan_to_num(values, nan=GUESS)).sum(axis=-1))


def lead_on_going_out(views: Views) -> Points:
    """Return the lead if the card in hand covers the last face-down one, or NaN if it cannot."""
    down = ~views.face_up[:, 0]
    own = np.where(down, views.hand[:, None], views.mine())
    paired = views.matches & down
    matched = views.matched[:, 0] | paired | np.roll(paired, RULES.columns, axis=1)
    lead = grid_points(views.values[:, 1], views.matched[:, 1]) - grid_points(own, matched)
    can_end = (down.sum(axis=1) == 1) & (views.ended_by < 0) & ~np.isnan(views.hand)
    return np.where(can_end, lead, np.nan)


def feeds_rival(views: Views, ranks: Words) -> Flags:
    """Return which of `ranks[row, :]` would give a rival who has yet to move a pair."""
    wanted = np.where(views.matched[:, 1] | ~views.face_up[:, 1], "-", views.ranks[:, 1])
    return (ranks[..., None] == wanted[:, None]).any(axis=2) & (views.ended_by < 0)[:, None]


def by_the_page(views: Views, sooner: int = 3, minds_rival: bool = True) -> Indices:
    """Follow the page's sentences, and put a card that covers nothing over the worst one."""
    down, card = ~views.face_up[:, 0], np.where(np.isnan(views.hand), views.top, views.hand)
    n_down, is_last = down.sum(axis=1), views.ended_by >= 0
    stays_in = ~down | ((n_down > 1) | is_last)[:, None]
    pairs = views.matches & (views.mine(GUESS) + card[:, None] > 0)
    takes_up_to = np.select([is_last, n_down > 1], [3, 1], -1)
    kept = views.matched[:, 0] | ~stays_in | feeds_rival(views, views.ranks[:, 0]) & minds_rival
    loose = np.where(kept, -np.inf, views.mine(GUESS))
    must_keep = feeds_rival(views, views.hand_rank[:, None])[:, 0] & minds_rival
    blank = down & np.roll(down, RULES.columns, axis=1)
    covers = ~is_last & ((n_down > 2) | ((n_down == 2) & (card <= 5) & (loose.max(axis=1) < 8)))
    needed = 6 + 3 * (~views.face_up[:, 1]).sum(axis=1) - sooner
    return views.prefer(
        views.move("take", when=pairs.any(axis=1) | (card <= takes_up_to)),
        "draw",
        views.move("place", down, when=lead_on_going_out(views) >= needed),
        views.move("place", pairs & stays_in),
        views.move("place", blank, when=covers),
        views.move("place", down, when=covers),
        views.move("dump", when=(card >= loose.max(axis=1)) & ~(must_keep & ~kept.all(axis=1))),
        views.move("place", loose.argmax(axis=1)),
    )


def takes_fours(views: Views) -> Indices:
    """Take every discard of 4 or less."""
    return views.prefer(views.move("take", when=views.top <= 4), CHAMPION.choose(views))


def covers_only_with_low_cards(views: Views) -> Indices:
    """Do the best thing but to cover with a 7 or higher that makes no pair."""
    barred = ~views.face_up[:, 0] & ~views.matches & (views.hand >= 7)[:, None]
    values, first = CHAMPION.values(views), views.moves.index("place A1")
    values[:, first : first + len(RULES.slots)][barred] = np.inf
    return np.asarray(np.nanargmin(values, axis=1))


def goes_out_when_ahead(views: Views) -> Indices:
    """Go out with any lead."""
    out = views.move("place", ~views.face_up[:, 0], when=lead_on_going_out(views) > 0)
    return views.prefer(out, CHAMPION.choose(views))


PLAYERS: dict[str, str | Callable[[Views], Indices]] = {
    "plays like `champion`, but takes every discard of 4 or less": takes_fours,
    "plays like `champion`, but covers with a 7 or higher only to pair": covers_only_with_low_cards,
    "plays like `champion`, but goes out with any lead": goes_out_when_ahead,
    "knows only this page": by_the_page,
    "knows only this page, but waits for `champion`'s leads": partial(by_the_page, sooner=0),
    "knows only this page, but feeds the rival": partial(by_the_page, minds_rival=False),
    **{f"is `{name}`": name for name in ("pro", "math", "house")},
}


def loss(player: str | Callable[[Views], Indices]) -> tuple[float, float]:
    """Return by how much a player loses to the champion, and the margin."""
    seat = player if isinstance(player, str) else gw.bots.batch(player)
    summary = gw.simulate(RULES, [seat, "champion"], N_HOLES, seed=SEED).summary
    return summary["net"].iloc[0], summary["net_margin"].iloc[0]


def habits() -> dict[str, float]:
    """Return the shares of the champion's moves that the page quotes beside its charts."""
    batch = next(HoleSeries.seated(RULES, "champion", SEED).decisions(N_HOLES))
    _, _, views, moves = batch.only(batch.views.stage == "drawn")
    down = ~views.face_up[:, 0]
    is_plain = ~views.matches.any(axis=1) & (views.ended_by < 0)
    is_spare = is_plain & (views.hand >= 6) & (down.sum(axis=1) <= 2)
    dumps, feeds = moves == views.move("dump"), feeds_rival(views, views.hand_rank[:, None])[:, 0]
    placed = moves[:, None] == views.moves.index("place A1") + np.arange(len(RULES.slots))
    blank = down & np.roll(down, RULES.columns, axis=1)
    may_choose = is_plain & (placed & down).any(1) & blank.any(1) & (down & ~blank).any(1)
    return {
        "dumped": dumps[is_spare & ~feeds].mean(),
        "fed": dumps[is_spare & feeds].mean(),
        "blank": (placed & blank)[may_choose].any(axis=1).mean(),
    }


def check(tables: gw.Strategy) -> None:
    """Refuse tables in which some advice of the page is not the usual choice."""

    def usual(table: pd.DataFrame | None, choice: str, rows: str, columns: str) -> None:
        assert table is not None
        situation, column = (table.iloc[:, at].astype(str) for at in (0, 1))
        cells = table[situation.str.contains(rows) & column.str.fullmatch(columns)]
        cells = cells[cells["decisions"] >= 100]
        assert set(cells.iloc[:, 3:].idxmax(axis=1)) == {choice}, f"{choice}?\n{cells}"

    usual(tables.taking, "take", "pair", ".*")
    usual(tables.taking, "take", "", "JK")
    usual(tables.taking, "take", "have [234]", "K|A")
    usual(tables.taking, "leave", "have", "[3-9]|10.*")
    usual(tables.taking, "take", "last", "K|A|2|3")
    usual(tables.covering, "pair", "pair", "[^J].*")
    usual(tables.covering, "cover", "pair", "JK")
    usual(tables.covering, "cover", "^4|^3.*no high", ".*")
    usual(tables.covering, "cover", "^3", "JK|K|A|[2-8]")
    usual(tables.covering, "cover", "^2.*no high", "JK|K|A|[2-5]")
    usual(tables.covering, "dump", "^2", "[7-9]|10.*")
    usual(tables.going_out, "wait", "", r"−.*|0.*|\+3.*")
    usual(tables.going_out, "go out", "has 1", r"\+(9|1.|2.) .*")
    usual(tables.going_out, "go out", "has 2", r"\+(1.|2.) .*")
    usual(tables.going_out, "wait", "has 2", r"\+[69] .*")
    usual(tables.going_out, "wait", "has 3", r"\+(6|9|12) .*")
    usual(tables.going_out, "go out", "has 3", r"\+2.*")


def main() -> None:
    """Watch the champion, try the habits against it, and write the page."""
    tables = gw.strategy("champion", RULES, N_HOLES, seed=SEED)
    check(tables)
    for table in ("taking", "covering", "going_out"):
        tables.chart(table).save(DOCS / "images" / f"{table}.png", scale_factor=1.25)
    losses = {words: loss(player) for words, player in PLAYERS.items()}
    assert all(net > margin for net, margin in losses.values()), "some habit does no clear harm"
    page, *worse = (net for words, (net, _) in losses.items() if "this page" in words)
    assert page < min(worse), "the page is better without some sentence"
    costs = (f"| {words} | {points_text(*lost, decimals=1)} |" for words, lost in losses.items())
    text = PAGE.format(holes=N_HOLES, costs="\n".join(costs), **habits())
    (DOCS / "strategy.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
