"""How long Past games takes to list 500 saved matches of nine holes, against loading one of them.

Run with `python benchmarks/past_games.py`. Times are CPU time.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import golfwidget as gw
from golfwidget.widgets.past_games import pairings, past_matches

SAVES = 500


def main() -> None:
    """Save one match under 500 players' names, and list the folder twice."""
    game = gw.Game(seats=["Ana", "Ben", "house"], seed=1)
    while not game.over:
        if game.hole_over:
            game.next_hole()
        game.play(gw.bots.house(game.position))
    with TemporaryDirectory() as folder:
        game.save(autosave := Path(folder, "round.golf.json"))
        for number in range(1, SAVES):
            text = autosave.read_text().replace("Ben", f"Ben {number}")
            Path(folder, f"round-{number}.golf.json").write_text(text)
        start = process_time()
        gw.Game.load(autosave)
        load = process_time() - start
        for which in ("first", "next"):
            start = process_time()
            pairings(matches := past_matches(autosave))
            took = process_time() - start
            print(f"The {which} list of {len(matches)}: {took:.3f} s, or {took / load:.1f} loads")


if __name__ == "__main__":
    main()
