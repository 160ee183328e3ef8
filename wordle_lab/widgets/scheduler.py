"""Searching behind a form, so that only the latest question is answered. Internal."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock
from typing import Any

from .markup import alert

# A job yields HTML boxes, each with what it should now show.
Job = Callable[[Event], Iterable[tuple[Any, str]]]


class Scheduler:
    """Runs one job at a time in the background, and shows any error in the box `errors`."""

    def __init__(self, errors: Any) -> None:
        self._errors, self._worker = errors, ThreadPoolExecutor(max_workers=1)
        self._stop, self._lock = Event(), Lock()

    def start(self, job: Job) -> None:
        """Cancel the last job, and begin this one."""
        self.cancel()
        self._stop = Event()
        self._worker.submit(self._run, job, self._stop)

    def cancel(self) -> None:
        """Stop the job. Once this returns, none of its updates will be made."""
        with self._lock:
            self._stop.set()

    def wait(self) -> None:
        """Return when every job has ended."""
        self._worker.submit(lambda: None).result()

    def _run(self, job: Job, stop: Event) -> None:
        try:
            for box, markup in () if stop.is_set() else job(stop):
                self._write(box, markup, stop)
        except Exception as error:  # nobody is waiting on this thread to raise it
            self._write(self._errors, alert(error), stop)

    def _write(self, box: Any, markup: str, stop: Event) -> None:
        with self._lock:
            if not stop.is_set():
                box.value = markup
