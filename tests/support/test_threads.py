import threading

import pytest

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
