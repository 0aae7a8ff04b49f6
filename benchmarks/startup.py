"""How long a new process takes to give advice, with nothing compiled and with all of it.

Run with `python benchmarks/startup.py`, and `python benchmarks/startup.py interrupts` for how soon
an interrupt acts under the slowest rules. Times include all imports, unless a row says otherwise.
"""

import _thread
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable

import golfwidget as gw

GRIDS = ["K 9 ? / ? ? ?", "5 ? ? / ? Q ?"]


def first_turn() -> gw.Position:
    """Return the position that every case asks about."""
    return gw.Position(gw.Rules.card_golf(), GRIDS, pile="4")


def advice() -> object:
    """Rank the options by 2,000 playouts."""
    return gw.oracle(first_turn(), playouts=2000, opponents="house").table


def panel(opponent: str) -> Callable[[], None]:
    """Open a table, and return what clicks on the Oracle and waits for its first ranking."""
    table = gw.Golf(first_turn(), ["You", opponent])
    ranked = threading.Event()
    table.observe(lambda change: change.new["advice"] and ranked.set(), "_oracle")

    def click() -> None:
        version = table._table["version"]  # noqa: SLF001 - as the page does
        message = {"to": "table", "type": "panel", "name": "oracle", "version": version}
        table._handle_custom_msg(message, [])  # noqa: SLF001
        ranked.wait()
        table.close()

    return click


def long_job() -> object:
    """Play enough holes to outlast a compile on numpy."""
    return gw.simulate(seats=["math", "house"], n_holes=10_000_000, progress=False)


# Each case has: what prepares the timed call, GOLFWIDGET_COMPILE, and whether the cache is empty.
CASES = {
    "one compile: 2,000 playouts against `house`, waiting for it": (lambda: advice, "wait", True),
    "the same advice, compiled earlier": (lambda: advice, "background", False),
    "a table, `gw.Golf()`": (lambda: lambda: gw.Golf().close(), "background", False),
    "the same advice, with nothing compiled": (lambda: advice, "background", True),
    "from the click to the panel's first ranking, against the House": (
        lambda: panel("House"),
        "background",
        True,
    ),
    "the same against a person": (lambda: panel("Ben"), "background", True),
    "ten million holes, waiting for the compile": (lambda: long_job, "wait", True),
    "ten million holes, with nothing compiled": (lambda: long_job, "background", True),
}


def time_case(name: str) -> None:
    """Print a case's wall and CPU seconds, and then let any compile end before the next one."""
    call = CASES[name][0]()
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
        for index, (name, (_, mode, is_cold)) in enumerate(CASES.items()):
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
