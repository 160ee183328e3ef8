import threading
from functools import partial

import pytest

from wordle_lab.support.notices import progress
from wordle_lab.support.settings import thread_count
from wordle_lab.support.threads import in_parallel


def test_the_first_failure_cancels_the_other_jobs_and_is_raised():
    started, cancelled = [], threading.Event()

    def job(item):
        started.append(item)
        if item:
            cancelled.wait(60)
        raise KeyError(item)

    with pytest.raises(KeyError, match="0"):
        in_parallel(job, range(1000), cancel=cancelled.set)
    assert len(started) <= thread_count()


def test_a_bar_gives_the_true_pace_of_slow_jobs(monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_QUIET", "0")
    with progress("Slow", 10) as bar:
        for tenths in range(1, 101):  # as `in_parallel` reports one job of ten seconds
            bar._time = partial(float, bar.start_t + tenths * 0.1001)
            bar.update(tenths // 100)
        assert "10.01s/it" in str(bar)
