"""The Card Golf section of the strategy page."""

from collections.abc import Callable
from functools import partial

import numpy as np

import golfwidget as gw
from golfwidget.experiments.series import DecisionBatch
from golfwidget.policies.views import Flags, Indices, Points, Views, Words

RULES = gw.Rules.card_golf()
GUESS = 5

TEXT = """\
## Card Golf

### Taking the discard

- **Take a card that makes a pair**, and any joker.
- Take a king or an ace while two or more of your cards are face down.
- **Leave a 3 or higher**, and draw. On your last turn, take a 3 as well.

![Whether champion takes the discard](images/taking.png)

### Covering a face-down card

- Make the pair if you can, but keep jokers apart: a pair of them counts 0, not −4.
- **With four face down, and mostly with three, cover one with whatever you draw.** Choose a column
  with both cards face down ({blank:.0%} of the time).
- With two face down, dump a 7 or higher. Keep a 5 or lower, in place of an unpaired 8 or higher or
  else a face-down card.
- **Do not feed your rival a pair.** With one or two face down, `champion` dumps a 6 or higher
  {dumped:.0%} of the time, but {fed:.0%} if the rival could pair it.

![Where champion puts a drawn card](images/covering.png)

### Going out

Count each face-down card as 5. **Go out with a lead of 6, 9 or 12** if your rival has one, two or
three cards face down. `champion` waits for a lead 3 points larger.

![Whether champion goes out](images/going_out.png)

| a player who | loses by |
|---|--:|
{costs}
"""
PICTURES = {table: f"{table}.png" for table in ("taking", "covering", "going_out")}
USUAL = [
    ("taking", "take", "pair", ".*"),
    ("taking", "take", "", "JK"),
    ("taking", "take", "have [234]", "K|A"),
    ("taking", "leave", "have", "[3-9]|10.*"),
    ("taking", "take", "last", "K|A|2|3"),
    ("covering", "pair", "pair", "[^J].*"),
    ("covering", "cover", "pair", "JK"),
    ("covering", "cover", "^4|^3.*no high", ".*"),
    ("covering", "cover", "^3", "JK|K|A|[2-8]"),
    ("covering", "cover", "^2.*no high", "JK|K|A|[2-5]"),
    ("covering", "dump", "^2", "[7-9]|10.*"),
    ("going_out", "wait", "", r"−.*|0.*|\+3.*"),
    ("going_out", "go out", "has 1", r"\+(9|1.|2.) .*"),
    ("going_out", "go out", "has 2", r"\+(1.|2.) .*"),
    ("going_out", "wait", "has 2", r"\+[69] .*"),
    ("going_out", "wait", "has 3", r"\+(6|9|12) .*"),
    ("going_out", "go out", "has 3", r"\+2.*"),
]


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


def by_the_page(views: Views, sooner: int | None = 3, minds_rival: bool = True) -> Indices:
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
    needed = 1 if sooner is None else 6 + 3 * (~views.face_up[:, 1]).sum(axis=1) - sooner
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


PLAYERS: dict[str, str | Callable[[Views], Indices]] = {
    "follows this page": by_the_page,
    "follows this page, but waits for `champion`'s leads": partial(by_the_page, sooner=0),
    "follows this page, but goes out with any lead": partial(by_the_page, sooner=None),
    "follows this page, but feeds the rival": partial(by_the_page, minds_rival=False),
    **{f"is `{name}`": name for name in ("pro", "math")},
}


def figures(batch: DecisionBatch) -> dict[str, float]:
    """Return the shares of the champion's moves that the text quotes."""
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
