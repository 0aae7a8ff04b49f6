"""Runs vl-convert, which turns charts into SVG and SVG into PNG, in a process of its own.

vl-convert aborts its whole process under `ulimit -v`, or over a malformed font name. Here that
costs one picture, and not the user's kernel. The process is kept between pictures, because its
first chart takes most of a second. It runs this file as a script, so import nothing of ours here.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

_STOPPED = "The program that draws pictures stopped, as it does under a memory limit (ulimit -v)."


class Renderer:
    """The other process. It starts when it is first needed, and again after it has died."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: Any = None
        atexit.register(self.stop)

    def call(self, function: str, *arguments: object, **keywords: object) -> Any:  # noqa: ANN401
        """Return what a function of `vl_convert` returns, or raise a ValueError that says why."""
        request = pickle.dumps((function, arguments, keywords))
        with self._lock:
            try:
                # In a forked child, `poll` also says that the process has ended.
                if self._process is None or self._process.poll() is not None:
                    self._start()
                self._process.stdin.write(request)
                self._process.stdin.flush()
                result, error = pickle.load(self._process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                raise ValueError(_STOPPED) from None
            except BaseException:
                self.stop()  # After an interrupt, this answer would be taken for the next one.
                raise
        if error is not None:
            raise ValueError(error)
        return result

    def stop(self) -> None:
        """End the process, if there is one."""
        process, self._process = self._process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> None:
        self.stop()
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, filter(None, sys.path)))},
            start_new_session=True,  # Interrupting a cell should not end it.
        )


def _serve() -> None:
    """Answer requests until the parent closes the pipe, or dies."""
    import vl_convert

    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # An abort should leave no core file.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever Vega prints must not mix with the answers.
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        function, arguments, keywords = pickle.load(sys.stdin.buffer)
        answer: tuple[object, str | None]
        try:
            answer = getattr(vl_convert, function)(*arguments, **keywords), None
        except Exception as error:  # noqa: BLE001 - it is raised again in the parent
            answer = None, " ".join(str(error).splitlines()[:2])
        pickle.dump(answer, answers)
        answers.flush()


renderer = Renderer()

if __name__ == "__main__":
    _serve()
