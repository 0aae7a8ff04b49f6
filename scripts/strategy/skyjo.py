"""The Skyjo section of the strategy page."""

from collections.abc import Callable
from functools import partial

import numpy as np

import golfwidget as gw
from golfwidget.experiments.series import DecisionBatch
from golfwidget.policies.views import Flags, Indices, Points, Views

RULES = gw.presets["skyjo"].replace(players=2)
GUESS = 5
LOW = 2  # the highest card that is worth keeping for itself
EARLY, FEW = 7, 3  # cards face down
LEAD = 15

TEXT = """\
## Skyjo

### Taking the discard

- **Take a 0 or lower, and any card that clears a column.** But never line up three −1s or −2s,
  which would then count 0.
- With three or fewer face down, take a 1 too. On your last turn, take up to a 3.
- Keep a drawn 2 or lower, or up to a 4 with three or fewer face down. Put it over your highest
  unpaired card, counting a face-down one as 5.

![Whether champion takes the discard](images/skyjo_taking.png)

### Chasing a column

- **With seven or more face down, put any card in a column with its equal**, unless that holds a
  pair or another card under 3. `champion` then takes even a 6 or higher to pair
  {early:.0%} of the time, but {late:.0%} with three or fewer face down.
- Later, pair a drawn card only if it replaces one at least as high. With three or fewer face down,
  give up on a high pair.
- After a dump, flip in an untouched column ({blank:.0%} of the time), and not beside a pair.
- **Never discard the card that clears your rival's column.**

### Going out

**Wait for a lead of 15.** Your rival has one more turn, and your score doubles unless it is lowest.
Even `champion` is doubled in {doubled:.0%} of the holes that it ends. To wait, swap a face-up
card, since a dump would flip your last one.

![Whether champion goes out](images/skyjo_going_out.png)

| a player who | loses by |
|---|--:|
{costs}
"""
PICTURES = {table: f"skyjo_{table}.png" for table in ("taking", "going_out")}
USUAL = [
    ("taking", "take", "makes a match", ".*"),
    ("taking", "take", "", "-2|-1"),
    ("taking", "take", "match|have [2-7]|last", "0"),
    ("taking", "take", "have [123] ", "1"),
    ("taking", "leave", "have", "[3-9]|1[012]"),
    ("taking", "take", "last", "[123]"),
    ("covering", "match", "makes a match", "[1-9]|1[012]"),
    ("covering", "replace", "makes a match", "-2|-1"),
    ("covering", "cover", "^7", "-2|-1|[012]"),
    ("covering", "dump", "^[47]", "[4-9]|1[012]"),
    ("covering", "replace", "^2.*a high", "-2|-1|[0-4]"),
    ("going_out", "wait", "", r"−.*|0.*|\+(4|8|12) .*"),
    ("going_out", "go out", "has [123] ", r"\+(16|2.) .*"),
]


def on_offer(views: Views) -> Points:
    """Return the card in hand, or else the top discard."""
    return np.where(np.isnan(views.hand), views.top, views.hand)


def in_column(flags: Flags) -> Indices:
    """Return for each slot how many of its column's slots are true."""
    return np.tile(flags.reshape(-1, RULES.rows, RULES.columns).sum(axis=1), RULES.rows)


def in_pairs(cards: Points) -> Flags:
    """Return which of a grid's cards have another of their number in their column."""
    above, below = (np.roll(cards, by, axis=1) for by in (RULES.columns, -RULES.columns))
    return (cards == above) | (cards == below)


def good_chases(views: Views) -> Flags:
    """Return where the card on offer would make a pair, and spoil no low card or other pair."""
    mine = views.mine()
    alike = mine == on_offer(views)[:, None]
    spoils = ~alike & (mine <= LOW) | in_pairs(mine)
    return (in_column(alike) == 1) & ~alike & (in_column(spoils) == 0)


def lead_on_going_out(views: Views) -> Points:
    """Return the lead if the card on offer covers the last face-down one, or NaN if it cannot."""
    down, cards = ~views.face_up[:, 0], views.values.copy()
    cards[:, 0] = np.where(down, on_offer(views)[:, None], cards[:, 0])
    columns = cards.reshape(len(views), -1, RULES.rows, RULES.columns)
    sums = np.nan_to_num(columns, nan=GUESS).sum(axis=2)
    own, rival = np.where(np.ptp(columns, axis=2) == 0, 0, sums).sum(axis=2).T
    return np.where((down.sum(axis=1) == 1) & (views.ended_by < 0), rival - own, np.nan)


def feeds_rival(views: Views, cards: Points) -> Flags:
    """Return which of `cards[row, :]` would clear a column for a rival who has yet to move."""
    theirs = views.values[:, 1]
    wanted = np.where(in_pairs(theirs) & (theirs > 0), theirs, np.nan)
    return (cards[..., None] == wanted[:, None]).any(axis=2) & (views.ended_by < 0)[:, None]


def by_the_page(
    views: Views, lead: int = LEAD, chasing: bool = True, minds_rival: bool = True
) -> Indices:
    """Follow the page's sentences, and put a card that has no other place over the worst one."""
    down, card, is_last = ~views.face_up[:, 0], on_offer(views), views.ended_by >= 0
    n_down, counts, pairs = down.sum(axis=1), views.mine(GUESS), in_pairs(views.mine())
    stays_in, goes_out = ~down | ((n_down > 1) | is_last)[:, None], lead_on_going_out(views) >= lead
    clears = views.matches & (card > 0)[:, None] & (stays_in | goes_out[:, None])
    is_early = (n_down >= EARLY) & ~is_last
    is_worth_it = (is_early[:, None] | (counts >= card[:, None])) & ~is_last[:, None] & chasing
    chase = good_chases(views) & stays_in & is_worth_it
    hopeful = pairs & ((n_down > FEW) & ~is_last)[:, None]
    feeds = feeds_rival(views, views.mine()) & minds_rival
    kept = views.gone[:, 0] | ~stays_in | views.matches | hopeful | feeds
    loose = np.where(kept, -np.inf, counts)
    takes = (card <= np.where(is_last, 3, n_down <= FEW)) | clears.any(1) | is_early & chase.any(1)
    keeps = np.where((n_down > FEW) & ~is_last, card <= LOW, card < loose.max(axis=1))
    keeps &= is_last | (card <= 4)
    must_keep = (n_down == 1) & ~is_last | feeds_rival(views, card[:, None])[:, 0] & minds_rival
    return views.prefer(
        views.move("take", when=takes),
        "draw",
        views.move("place", clears),
        views.move("place", down, when=goes_out),
        views.move("place", np.where(chase, counts, -np.inf).argmax(axis=1), when=chase.any(1)),
        views.move("dump", when=~keeps & ~must_keep),
        views.move("place", loose.argmax(axis=1)),
        views.move("flip", down & (in_column(down) == RULES.rows)),
        views.move("flip", down & (in_column(pairs) == 0)),
    )


PLAYERS: dict[str, str | Callable[[Views], Indices]] = {
    "follows this page": by_the_page,
    "follows this page, but never chases": partial(by_the_page, chasing=False),
    "follows this page, but goes out with any lead": partial(by_the_page, lead=1),
    "follows this page, but feeds the rival": partial(by_the_page, minds_rival=False),
    **{f"is `{name}`": name for name in ("pro", "math")},
}


def figures(batch: DecisionBatch) -> dict[str, float]:
    """Return the shares of the champion's moves that the text quotes."""
    _, _, views, moves = batch.only(batch.views.ended_by < 0)
    down = ~views.face_up[:, 0]
    n_down, chase = down.sum(axis=1), good_chases(views)
    could_take = (
        (views.stage == "turn") & chase.any(1) & ~views.matches.any(1) & (views.top > GUESS)
    )
    takes = moves == views.move("take")
    flipped = moves[:, None] == views.moves.index("flip A1") + np.arange(len(RULES.slots))
    blank = in_column(down) == RULES.rows
    may_choose = (views.stage == "flip") & blank.any(axis=1) & (down & ~blank).any(axis=1)
    scores, finisher = batch.holes.scores, batch.holes.ended_by[:, None]
    own, other = (np.take_along_axis(scores, seat, 1) for seat in (finisher, 1 - finisher))
    return {
        "early": takes[could_take & (n_down >= EARLY)].mean(),
        "late": takes[could_take & (n_down <= FEW)].mean(),
        "blank": (flipped & blank)[may_choose].any(axis=1).mean(),
        "doubled": ((own >= other) & (own > 0)).mean(),
    }
