"""The compiled twin of `golfwidget.bots.calling`."""

from golfwidget.kernel.compiled.columns import grid_points
from golfwidget.kernel.compiled.state import SECRET, UNSEEN, Table
from golfwidget.kernel.simd.jit import compiled, inlined
from golfwidget.kernel.simd.lanes import Lanes, lanes, minimum


@compiled
def estimates(table: Table) -> tuple[Lanes, Lanes]:
    """Return what the seat to move expects to score, and its best rival."""
    rules, hole = table.rules, table.hole
    best_rival = lanes(0x7FFF)
    for seat in range(rules.players):
        if seat != hole.seat:
            points, n_unknown = grid_points(table, seat, SECRET)
            rival = points * rules.call_scale + n_unknown * rules.rival_card_guess[hole.round - 1]
            best_rival = minimum(best_rival, rival)
    points, n_unknown = grid_points(table, hole.seat, UNSEEN)
    return points * rules.call_scale + n_unknown * rules.own_card_guess, best_rival


@inlined
def spare_lead(table: Table) -> Lanes:
    """Return by how much the seat to move leads, beyond what a call needs."""
    own, best_rival = estimates(table)
    return best_rival - own - table.rules.lead_to_call[table.hole.round - 1]
