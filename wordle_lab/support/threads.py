"""Running jobs on every core, in a way that Ctrl-C can stop."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait

from . import Item, Result
from .notices import progress
from .settings import thread_count

STACK = 2**25  # bytes a thread: the deepest search takes under a tenth, and the rest is untouched
_this_thread, _starting_threads = threading.local(), threading.Lock()


def in_parallel(
    job: Callable[[Item], Result],
    items: Iterable[Item],
    label: str | None = None,
    cancel: Callable[[], None] | None = None,
) -> list[Result]:
    """The results of `job` for each of `items`, which are started in order, on all cores.

    With a `label`, long work shows a progress bar. The calling thread only waits, so it hears
    Ctrl-C. Then, or when a job fails, no more are started, and `cancel` is called so that it can
    stop the kernels that are running.

    When it is called from within such a job, the cores are already busy, so it is a plain loop.
    """
    if hasattr(_this_thread, "is_worker"):
        return [job(item) for item in items]
    queue = list(enumerate(items))
    waiting = iter(queue)
    results: dict[int, Result] = {}
    errors: list[BaseException] = []

    def give_up(error: BaseException) -> None:
        errors.append(error)
        queue.clear()
        if cancel:
            cancel()

    def work() -> None:
        _this_thread.is_worker = True
        try:
            for index, item in waiting:
                results[index] = job(item)
        except BaseException as error:
            give_up(error)

    n_threads = max(1, min(thread_count(), len(queue)))
    with progress(label, len(queue)) as bar, ThreadPoolExecutor(n_threads) as pool:
        try:
            with _starting_threads:
                usual = threading.stack_size(STACK)
                try:
                    workers = {pool.submit(work) for _ in range(n_threads)}
                finally:
                    threading.stack_size(usual)
            # On Windows, a wait with no timeout does not hear Ctrl-C.
            while workers:
                workers = wait(workers, timeout=0.1).not_done
                bar.update(len(results) - bar.n)
        except BaseException as error:
            give_up(error)
    if errors:
        # An error refers to this frame. If the frame kept the error too, the jobs' memory would
        # stay until the next garbage collection.
        del errors[1:]
        raise errors.pop()
    return [results[index] for index in range(len(results))]


def on_deep_stack(job: Callable[[], Result], cancel: Callable[[], None] | None = None) -> Result:
    """Run one job on a thread of ours. Another's stack may be too small for the deepest game."""
    return in_parallel(lambda _: job(), [None], cancel=cancel)[0]
