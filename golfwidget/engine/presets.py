"""Well-known games of Golf, by name.

The games named for their size follow John McLeod's page on Golf at pagat.com, and Wikipedia's.
Play Nine, here with ordinary cards, and Skyjo are their publishers' names. We are not connected
with them.
"""

from collections.abc import Iterator, Mapping
from typing import Final

from golfwidget.engine.arguments import listed, lowercased, quoted
from golfwidget.engine.rules import Rules

_SIX: Final = Rules.card_golf(modifier="twos", opening="choose", flip="may", last_turn=False)
_FOUR: Final = Rules.card_golf(
    columns=2,
    jokers=0,
    pairs=False,
    face_up=False,
    opening="peek",
    opening_slots=["A2", "B2"],
    ending="call",
)
_EIGHT: Final = Rules.card_golf(
    columns=4,
    decks=2,
    values={"JK": -5},
    negative_pairs_keep=True,
    opening="choose",
    flip="must",
    sets={4: -10},
)
_NINE: Final = Rules.card_golf(
    rows=3, decks=2, modifier="twos", opening="choose", opening_cards=3, matches=["columns", "rows"]
)
_SKYJO: Final = Rules.card_golf(
    rows=3,
    columns=4,
    cards=dict.fromkeys(range(-1, 13), 10) | {-2: 5, 0: 15},
    opening="choose",
    flip="always",
    clear=True,
    finisher_times=2,
    play_to=100,
)
_GAMES: Final = {
    "card golf": (Rules.card_golf(), "Six cards in the open. Pairs cancel."),
    "classic": (Rules.classic(), "Four cards face down. One look, and nine rounds."),
    "four-card": (_FOUR, "Peek at the near row, and knock when you think you lead."),
    "four-card pairs": (
        _FOUR.replace(pairs=True, matches=["anywhere"], finisher_times=2, finisher_penalty=5),
        "Any two of a rank cancel. A wrong knock costs double, plus 5.",
    ),
    "six-card": (_SIX, "Twos count −2. Going out ends the hole at once."),
    "eight-card": (_EIGHT, "Jokers count −5, and two pairs of one rank −10."),
    "nine-card": (_NINE, "Three of a kind cancel, in a column or a row."),
    "ten-card": (_SIX.replace(columns=5, decks=2), "The six-card game with five columns to pair."),
    "play nine": (
        _EIGHT.replace(values={"J": 11, "Q": 12}, sets={4: -10, 6: -15, 8: -20}),
        "Eight cards from 0 to 12, with bonuses of up to −20.",
    ),
    "skyjo": (_SKYJO, "Twelve cards from −2 to 12. A column of three alike leaves the grid."),
}


class Presets(Mapping[str, Rules]):
    """Rules by name, read only.

    >>> presets["nine-card"].score("8 8 8 / 3 K 6 / A 2 5")
    13
    """

    def __getitem__(self, name: str) -> Rules:
        if (key := lowercased(str(name))) not in _GAMES:
            raise KeyError(f"There is no preset {quoted(name)}. Use {listed(map(repr, _GAMES))}.")
        return _GAMES[key][0]

    def __iter__(self) -> Iterator[str]:
        return iter(_GAMES)

    def __len__(self) -> int:
        return len(_GAMES)

    @property
    def blurbs(self) -> dict[str, str]:
        """By name, a line on what is special about each game."""
        return {name: blurb for name, (_, blurb) in _GAMES.items()}

    def __repr__(self) -> str:
        width = max(map(len, _GAMES))
        return "\n".join(f"{name:{width}}  {blurb}" for name, blurb in self.blurbs.items())


presets: Final = Presets()
