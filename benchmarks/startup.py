"""How long a new process takes to give advice, with nothing compiled and with all of it.

Run with `python benchmarks/startup.py`, and `python benchmarks/startup.py interrupts` for how soon
an interrupt acts under the slowest rules. Times include the imports that a call needs. The
panel is clicked three seconds after the table appears, unless its row says otherwise.
"""

import _thread
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import golfwidget as gw

GRIDS = ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"]


def first_turn() -> gw.Position:
    """Return the position that every case asks about."""
    return gw.Position(gw.Rules.card_golf(), GRIDS, pile="4")


def advice() -> object:
    """Rank the options by 2,000 playouts."""
    return gw.oracle(first_turn(), playouts=2000, opponents="house").table


def panel(opponent: str, pause: float) -> Callable[[], None]:
    """Show a table. After a pause, return what clicks on the Oracle and waits for a ranking."""
    table, ranked = gw.Golf(first_turn(), ["You", opponent]), threading.Event()
    table.observe(lambda change: change.new["advice"] and ranked.set(), "_oracle")

    def send(**message: str) -> None:
        address = {"to": "table", "version": table._table["version"]}  # noqa: SLF001
        table._handle_custom_msg(address | message, [])  # noqa: SLF001 - as the page does

    def click() -> None:
        send(type="panel", name="oracle")
        ranked.wait()
        table.close()

    send(type="shown")
    time.sleep(pause)
    return click


def long_job() -> object:
    """Play enough holes to outlast a compile on numpy."""
    return gw.simulate(seats=["math", "house"], n_holes=10_000_000, progress=False)


class Case(NamedTuple):
    """What returns the call to time, whether the cache starts empty, and GOLFWIDGET_COMPILE."""

    prepare: Callable[[], Callable[[], object]]
    is_cold: bool = True
    mode: str = "background"


CASES = {
    "one compile: 2,000 playouts, waiting for it": Case(lambda: advice, mode="wait"),
    "the same advice, compiled earlier": Case(lambda: advice, is_cold=False),
    "the same advice, nothing compiled": Case(lambda: advice),
    "a table": Case(lambda: lambda: gw.Golf().close()),
    "click to first ranking, against the House": Case(partial(panel, "House", 3)),
    "the same against a person": Case(partial(panel, "Ben", 3)),
    "the same, clicking as the table appears": Case(partial(panel, "Ben", 0)),
    "ten million holes, waiting for the compile": Case(lambda: long_job, mode="wait"),
    "ten million holes, nothing compiled": Case(lambda: long_job),
}


def time_case(name: str) -> None:
    """Print a case's wall and CPU seconds, and then let any compile end before the next one."""
    call = CASES[name].prepare()
    began, cpu_began = time.perf_counter(), time.process_time()
    call()
    print(time.perf_counter() - began, time.process_time() - cpu_began, flush=True)
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()


def interrupt_delay(after: float) -> float:
    """Return the seconds from an interrupt to the end of a call under the slowest rules."""
    rules = gw.Rules.card_golf(
        players=8, columns=5, wild=["2", "3", "4"], sets={4: -20}, sets_in="squares"
    )
    position, sent = gw.Position(rules, ["K 9 ? ? ? / ? ? ? ? ?"] * 8, pile="5"), []
    gw.oracle(position.replace(round=rules.round_limit, first=1), 1)  # compiles, if it may
    threading.Timer(
        after, lambda: (sent.append(time.perf_counter()), _thread.interrupt_main())
    ).start()
    try:
        gw.oracle(position, 10**7, you="pro", opponents="pro", threads=2)
    except KeyboardInterrupt:
        return time.perf_counter() - sent[0]
    raise AssertionError("The call ended before its interrupt.")


def interrupts() -> None:
    """Print the longest of five delays on each path."""
    for path, mode in (("numpy", "never"), ("machine code", "wait")):
        os.environ["GOLFWIDGET_COMPILE"] = mode
        print(f"On {path}: {max(interrupt_delay(0.3 * n) for n in range(1, 6)):.2f} s")


def main() -> None:
    """Print the times as Markdown."""
    print("| from a new process | seconds | CPU seconds | ÷ one compile |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        walls = []
        for index, (name, (_, is_cold, mode)) in enumerate(CASES.items()):
            settings = {
                "NUMBA_CACHE_DIR": f"{folder}/{index * is_cold}",
                "GOLFWIDGET_COMPILE": mode,
            }
            command = [sys.executable, __file__, name]
            printed = subprocess.check_output(command, env=os.environ | settings, text=True)
            wall, cpu = map(float, printed.split()[-2:])
            walls.append(wall)
            print(f"| {name} | {wall:.2f} | {cpu:.2f} | {wall / walls[0]:.2f} |", flush=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main()
        case ["interrupts"]:
            interrupts()
        case [name]:
            time_case(name)
