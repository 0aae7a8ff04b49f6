"""What the Oracle's panel tells its page, and is asked by it."""

from typing import Literal, TypeAlias, TypedDict

from golfwidget.advice.presenter import AdviceView
from golfwidget.widgets.base import Request

OracleStatus: TypeAlias = Literal["unavailable", "idle", "learning", "thinking", "ready", "failed"]
SettingName: TypeAlias = Literal["by", "opponents", "you"]


class Menu(TypedDict):
    """The chosen value, and each value on offer with its label."""

    value: str
    offered: list[tuple[str, str]]


class OracleState(TypedDict):
    """The whole panel, for one `version` of the table."""

    version: int
    status: OracleStatus
    message: str
    always_on: bool
    setting: dict[SettingName, Menu]
    progress: float
    can_sharpen: bool
    advice: AdviceView | None


class AskOracle(Request, tag="ask"):
    """Asks for advice about one `version` of the table."""

    version: int


class Sharpen(Request, tag="sharpen"):
    """Asks for more playouts."""

    version: int


class SetAlwaysOn(Request, tag="always"):
    """Switches advice at every decision on or off."""

    on: bool


class ChangeSetting(Request, tag="set"):
    """Picks a value from one of the menus."""

    name: SettingName
    value: str


OracleRequest: TypeAlias = AskOracle | Sharpen | SetAlwaysOn | ChangeSetting
