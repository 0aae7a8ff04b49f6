"""What all widgets share: the life cycle, and checked, answered messages."""

import gc
import runpy
import weakref
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

import golfwidget as gw
from golfwidget.widgets import base
from golfwidget.widgets.table.messages import TableSetup, TableState
from tests.widgets.hosts import ColabPage


class Order(base.Request, tag="deal"):
    cards: list[tuple[str, int]]
    pace: float | None = None


ORDER = {"type": "deal", "cards": [["K", 0]]}


def test_a_request_is_read_whatever_else_comes_with_it():
    assert base.read_request(ORDER | {"pace": 1, "ticket": "x"}, Order) == Order([("K", 0)], 1.0)


@pytest.mark.parametrize(
    "changes",
    [
        {"pace": True},
        {"type": ["deal"]},
        {"cards": "K"},
        {"cards": [["K"]]},
        {"cards": [["K", 1.5]]},
    ],
)
def test_a_request_is_checked_to_its_last_part(changes):
    with pytest.raises(gw.GolfError, match=next(iter(changes))):
        base.read_request(ORDER | changes, Order)


def test_the_typescript_types_are_current():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "write_messages.py"))
    for file, text in script["scripts"]().items():
        assert file.read_text(encoding="utf-8") == text, "run python scripts/write_messages.py"


def test_the_tables_state_is_as_declared(sit):
    you = sit(gw.Rules.classic(holes=1), seed=1)
    assert msgspec.convert(you.state, TableState)
    you.finish_hole()
    assert msgspec.convert(you.state, TableState)
    assert msgspec.convert(you.table._setup, TableSetup)


def test_a_request_that_is_not_declared_is_refused_under_its_ticket(sit):
    you = sit()
    you.ask("cheat", ticket="7")
    assert you.answers[-1]["ticket"] == "7"
    assert "does not know" in you.answers[-1]["refusal"]


def ask(page, kind, **fields):
    page.send(to="table", version=page.state["_table"]["version"], type=kind, **fields)
    page.wait()


def test_bots_move_on_a_host_that_only_delivers_answers(clock):
    table = gw.Golf(seats=["house", "You", "math"], seed=1)
    page = ColabPage(table, clock)
    page.wait()
    for move in ("draw", "dump"):
        assert page.state["_table"]["who"] == "Your turn"
        ask(page, "play", move=move)
    assert table.game.holes[-1].turns_played == 4
    assert page.state["_table"]["version"] == table._table["version"]


def test_a_page_that_missed_a_cells_move_catches_up_at_its_next_click(clock):
    table = gw.Golf(seed=1)
    page = ColabPage(table, clock)
    table.game.play("draw")
    ask(page, "play", move="take")
    assert page.state["_table"]["board"]["hand"]["card"]["rank"] == table.game.position.drawn.rank


def test_a_widget_is_freed_once_every_cell_that_shows_it_has_been_run_again(clock, monkeypatch):
    hooks, request = [], {"header": {"msg_type": "comm_msg"}}
    shell = SimpleNamespace(
        parent_header=request, events=SimpleNamespace(register=lambda _, hook: hooks.append(hook))
    )
    table = gw.Golf(seats=["house", "You"])
    monkeypatch.setattr(base, "_OUTPUTS", base._OutputTracker())
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    for cell in "ab":
        request["metadata"] = {"cellId": cell}
        table._repr_mimebundle_()
    alive = weakref.ref(table)
    del table
    for cell in "ab":
        gc.collect()
        assert alive().comm is not None
        hooks[0](SimpleNamespace(cell_id=cell))
    gc.collect()
    assert (alive(), clock.calls) == (None, {})
