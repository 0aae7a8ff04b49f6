"""A stored hole for each preset and ending, so that no change of behaviour goes unnoticed.

After a change that was meant, write them again with `python -m tests.engine.test_playthroughs`.
"""

from pathlib import Path

import pytest

import golfwidget as gw

FOLDER = Path(__file__).parent / "playthroughs"
GAMES = {
    "card-golf": gw.Rules.card_golf(),
    "card-golf-twos-forced-flip": gw.Rules.card_golf(modifier="twos", forced_flip=True),
    "nine-cards-wild": gw.Rules.card_golf(rows=3, wild=["JK"], opening="choose"),
    "classic-rounds": gw.Rules.classic(),
    "classic-all-up": gw.Rules.classic(ending="all_up"),
    "classic-call": gw.Rules.classic(ending="call"),
    "classic-knock-to-end": gw.Rules.classic(ending="call", last_turn=True, finisher_penalty=10),
}


def playthrough(rules):
    game = gw.Game(rules, seats=["math", *["house"] * (rules.players - 1)], seed=1)
    lines = [repr(rules)]
    while not game.hole_over:
        view, move = game.position.as_dict(), game.players[game.turn].bot(game.position)
        card = view.get("drawn") or view.get("taken") or view["pile"].split()[-1]
        lines.append(f"seat {game.turn} | {' | '.join(view['grids'])} | {card} | {move}")
        game.play(move)
    return "\n".join([*lines, *game.view(0).as_dict()["grids"], str(game.scores), ""])


@pytest.mark.parametrize("name", GAMES)
def test_the_stored_hole_is_played_again(name):
    assert playthrough(GAMES[name]) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, rules in GAMES.items():
        (FOLDER / f"{name}.txt").write_text(playthrough(rules), encoding="utf-8")
