"""What an old table costs while IPython's `Out` still refers to it."""

import gc
import threading
import time
import tracemalloc

import golfwidget as gw

TABLES = 50


def old_table() -> gw.Golf:
    """Return a table that had advice on it when its cell was run again."""
    table = gw.Golf()
    request = {"to": "table", "version": 0, "type": "panel", "name": "oracle"}
    table._handle_custom_msg(request, [])  # noqa: SLF001
    while table.advice is None:
        time.sleep(0.01)
    table._put_away()  # noqa: SLF001
    return table


def traced_bytes() -> int:
    """Return the memory in use once all background work has ended."""
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        if thread.name.startswith("golfwidget "):
            thread.join()
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


def main() -> None:
    """Print the memory for each table while it is referred to, and afterwards."""
    old_table()
    tracemalloc.start()
    start = traced_bytes()
    out = [old_table() for _ in range(TABLES)]
    print(f"kept in Out: {(traced_bytes() - start) / TABLES / 1000:.0f} kB a table")
    out.clear()
    print(f"after that:  {(traced_bytes() - start) / TABLES / 1000:.0f} kB a table")
    print(f"threads:     {threading.active_count()}")


if __name__ == "__main__":
    main()
