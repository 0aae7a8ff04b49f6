"""How long a new process takes to show a table and to give advice.

Run with `python benchmarks/startup.py`.
"""

import os
import subprocess
import sys
import tempfile

ADVICE = "import golfwidget as gw; gw.oracle(gw.Game({rules}).position).table"
CARD_GOLF = ADVICE.format(rules="")
HARDEST = ADVICE.format(rules="gw.Rules.classic(wild=['2'])")
BASELINE = "import numba, pandas, altair"
CASES = {
    f"`{BASELINE}`": (BASELINE, "warm"),
    "`import golfwidget`": ("import golfwidget", "cold"),
    "a table, `gw.Golf()`": ("import golfwidget as gw; gw.Golf()", "cold"),
    "first advice, warm cache": (CARD_GOLF, "warm"),
    "first advice and its chart, warm cache": (CARD_GOLF.replace(".table", ".chart()"), "warm"),
    "first advice, cold cache": (CARD_GOLF, "cold"),
    "first advice, cold cache, wild and hidden cards": (HARDEST, "cold"),
}


def seconds(code: str, cache: str) -> float:
    """Time some code in a new process, with this folder as numba's cache."""
    timed = f"import time; began = time.perf_counter(); {code}; print(time.perf_counter() - began)"
    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
    return float(subprocess.check_output([sys.executable, "-c", timed], env=environment))


def best_of_three(code: str, cache: str) -> float:
    """Time three runs. A warm cache is filled by the first; a cold one is new each time."""
    with tempfile.TemporaryDirectory() as folder:
        return min(seconds(code, f"{folder}/{run * (cache == 'cold')}") for run in range(3))


def main() -> None:
    """Print the times as Markdown."""
    times = {name: best_of_three(*case) for name, case in CASES.items()}
    baseline = next(iter(times.values()))
    print("| from a new process to | seconds | ÷ the first row |\n|---|--:|--:|")
    for name, took in times.items():
        print(f"| {name} | {took:.2f} | {took / baseline:.2f} |")


if __name__ == "__main__":
    main()
