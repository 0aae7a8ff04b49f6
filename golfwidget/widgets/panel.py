"""A panel is a feature that opens beside the cards, as the Oracle and the review do.

To add one called "tips":

1. Subclass `Panel` in widgets/tips_panel.py, with `name = "tips"`, as past_games.py does. Declare
   its state and requests there too, list the module in scripts/write_messages.py, and run that.
2. In widgets/table/golf.py, give `Golf` a trait `_tips`, and list the panel in `_make_panels`.
3. Draw it in js/tips/index.ts (see js/panel.ts). List it with an `icon`, which gives it a button,
   in js/table/panels.ts, and its key in `KEY_LIST` in js/board/keys.ts. Run `npm run build`.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeAlias

from golfwidget.display.sheet import Part
from golfwidget.widgets.session import Session

PanelName: TypeAlias = str


class Panel:
    """The Python half of a panel. Override the methods that yours needs.

    The table holds its lock while it calls them, so they hand slow work to `session.jobs` and
    never wait for it. A panel is made with every table, so making one must import nothing heavy.
    """

    name: ClassVar[PanelName]
    # If so, a saved notebook leaves it out where people hide cards from each other.
    hints_at_private_cards: ClassVar[bool] = True

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def is_open(self) -> bool:
        """Whether this is the panel that is showing."""
        return self.session.open_panel == self.name

    def publish(self, state: Mapping[str, object]) -> None:
        """Send the panel's whole state to the page, where `host.state()` returns it."""
        self.session.publish(self.name, state)

    def prepare(self) -> None:
        """Called when a page shows a new game, which is a good time to load things."""

    def opened(self) -> None:
        """Called when the player presses the panel's button."""

    def table_changed(self) -> None:
        """Called when the game, the viewer or the open panel may have changed."""

    def receive(self, message: Mapping[str, object]) -> object:
        """Answer what the page passed to `host.send`. Check it with `read_request`."""

    def picture(self) -> Sequence[Part]:
        """Return what a saved notebook shows of the panel, if it is open then."""
        return []
