"""Background jobs: their pauses, their cancelling and their failures."""

import sys

from golfwidget.widgets import base


def test_a_job_ends_after_its_pause_and_a_new_one_silences_it(clock):
    widget, said = base.LiveWidget(), []
    worker = widget._jobs.worker("test", said.append)
    worker.start(lambda _: lambda: said.append("old"), pause=5)
    clock.step()
    worker.start(lambda _: lambda: said.append("new"), pause=2)
    assert widget._busy
    clock.run()
    assert (said, clock.time, widget._busy) == (["new"], 2, False)


def test_a_job_that_exits_is_a_failure(clock):
    widget, said = base.LiveWidget(), []
    widget._jobs.worker("test", said.append).start(lambda _: sys.exit(3))
    clock.run()
    assert (said, widget._busy) == (["The test failed: SystemExit(3)"], False)
