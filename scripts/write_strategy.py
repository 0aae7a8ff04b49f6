"""Write docs/strategy.md and its pictures from `champion`'s play.

Run with `python -m scripts.write_strategy`.
It stops if the figures no longer bear out a sentence of the page.
"""

from collections.abc import Callable
from pathlib import Path
from types import ModuleType

import golfwidget as gw
from golfwidget.display.numbers import estimate_text
from golfwidget.experiments.series import HoleSeries
from golfwidget.policies.views import Indices, Views
from scripts.strategy import card_golf, skyjo

DOCS = Path(__file__).parent.parent / "docs"
N_HOLES = 20_000
SEED = 1

PAGE = """\
# How to play well

This is what `champion` did in {holes:,} two-player holes against itself. Losses to it
are in points a hole, with 95% margins. `gw.strategy` draws the charts for
[other bots and rules](experiments.md#how-a-bot-plays).

{sections}
<!-- Written by scripts/write_strategy.py. -->
"""


def loss(rules: gw.Rules, player: str | Callable[[Views], Indices]) -> tuple[float, float]:
    """Return by how much a player loses to the champion, and the margin."""
    seat = player if isinstance(player, str) else gw.bots.batch(player)
    summary = gw.simulate(rules, [seat, "champion"], N_HOLES, seed=SEED).summary
    return summary["net"].iloc[0], summary["net_margin"].iloc[0]


def check(tables: gw.Strategy, name: str, choice: str, rows: str, columns: str) -> None:
    """Refuse a table in which this is not the usual choice in the rows and columns that match."""
    table = getattr(tables, name)
    situation, column = (table.iloc[:, at].astype(str) for at in (0, 1))
    cells = table[situation.str.contains(rows) & column.str.fullmatch(columns)]
    cells = cells[cells["decisions"] >= 100]
    assert set(cells.iloc[:, 3:].idxmax(axis=1)) == {choice}, f"{choice}?\n{cells}"


def section(game: ModuleType) -> str:
    """Watch the champion, try the habits against it, and return the game's part of the page."""
    tables = gw.strategy("champion", game.RULES, N_HOLES, seed=SEED)
    for usual in game.USUAL:
        check(tables, *usual)
    for table, name in game.PICTURES.items():
        tables.chart(table).save(DOCS / "images" / name, scale_factor=1.25)
    losses = {words: loss(game.RULES, player) for words, player in game.PLAYERS.items()}
    assert all(net > margin for net, margin in losses.values()), f"no clear harm: {losses}"
    page, *worse = (net for words, (net, _) in losses.items() if "this page" in words)
    assert page < min(worse), f"the page is better without some sentence: {losses}"
    costs = (f"| {words} | {estimate_text(*lost, decimals=1)} |" for words, lost in losses.items())
    decisions = next(HoleSeries.seated(game.RULES, "champion", SEED).decisions(N_HOLES))
    return game.TEXT.format(costs="\n".join(costs), **game.figures(decisions))


def main() -> None:
    """Write the page."""
    text = PAGE.format(holes=N_HOLES, sections="\n".join(map(section, (card_golf, skyjo))))
    (DOCS / "strategy.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
