"""Compiling kernels, running them on every core, and the settings for both."""

import hashlib
import inspect
import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event
from numpy.typing import NDArray
from tqdm import tqdm

from .errors import LabError

Array = NDArray[Any]
Item = TypeVar("Item")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels cast their arguments, because numba compiles anew for each literal and integer width.
i64: Callable[[Any], int] = cast(Any, np.int64)
flag: Callable[[Any], bool] = cast(Any, np.bool_)

# Without _nrt=False, every call pays for an atomic reference count on every array.
OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
STACK = 2**25  # bytes a thread: the deepest search takes under a tenth, and the rest is untouched

_sources: dict[str, bytes] = {}
_this_thread, _starting_threads = threading.local(), threading.Lock()


def track_source(function: Function) -> Function:
    """Make the kernels defined from here on recompile when this function's file changes."""
    path = inspect.getfile(function)
    if path not in _sources:
        _sources[path] = hashlib.sha256(Path(path).read_bytes()).digest()
    return function


class _Cache(caching.FunctionCache):
    """numba's cache, except that a damaged file or a full disk only means compiling again."""

    def load_overload(self, *signature: Any) -> Any:
        try:
            return super().load_overload(*signature)  # type: ignore[no-untyped-call]
        except Exception:  # unpickling can raise anything
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, *compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(*compiled)  # type: ignore[no-untyped-call]


def kernel(function: Function) -> Function:
    """Compile on first use, and cache. A kernel releases the GIL and cannot allocate."""
    # numba's cache notices edits to a kernel's own file but not to its callees' files. They were
    # imported earlier, so a name that includes every file seen so far changes when they do.
    track_source(function)
    function.__qualname__ += "_" + hashlib.sha256(b"".join(_sources.values())).hexdigest()[:8]
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    with suppress(RuntimeError):  # nowhere to write a cache
        compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return cast(Function, compiled)


def inline_kernel(function: Function) -> Function:
    """A small step that is compiled into the kernels that call it."""
    return cast(Function, numba.njit(inline="always")(track_source(function)))


def _setting(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise LabError(f"{name} is {text!r}; set it to a positive whole number.")
    return int(text)


def thread_count() -> int:
    """WORDLE_LAB_THREADS, or else every core this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _setting("WORDLE_LAB_THREADS", cores or 1)


def memory_cap() -> int:
    """Bytes allowed for a game's table and the search's memory, from WORDLE_LAB_MEMORY_MB."""
    return _setting("WORDLE_LAB_MEMORY_MB", 1500) * 10**6


def check_room(what: str, needed: int) -> None:
    """Refuse work that needs more bytes than the cap."""
    if needed > memory_cap():
        raise LabError(
            f"{what} needs {needed / 1e6:,.0f} MB, over the cap of {memory_cap() / 1e6:,.0f} MB. "
            "Raise WORDLE_LAB_MEMORY_MB, or use fewer words."
        )


def is_quiet() -> bool:
    return os.environ.get("WORDLE_LAB_QUIET") == "1"


def announce(message: str) -> None:
    if not is_quiet():
        print(message, file=sys.stderr)


class _CompileNotice(event.Listener):
    """Says once, when the cache has missed, why the first call is slow."""

    said = False

    def on_start(self, compiling: Any) -> None:
        if not self.said and compiling.data["dispatcher"].py_func.__module__.startswith(
            __package__
        ):
            self.said = True
            announce("Compiling wordle-lab's kernels: under a minute, and cached afterwards.")

    def on_end(self, compiling: Any) -> None:
        pass


class _Compilers(event.Listener):
    """Counts the kernels being compiled, or loaded from the cache, right now."""

    busy = 0

    def on_start(self, _: Any) -> None:
        self.busy += 1

    def on_end(self, _: Any) -> None:
        self.busy -= 1


compilers = _Compilers()
event.register("numba:compile", _CompileNotice())  # type: ignore[no-untyped-call]
event.register("numba:compiler_lock", compilers)  # type: ignore[no-untyped-call]


def progress(label: str | None, total: int) -> "tqdm[Any]":
    """A bar that appears only once the work has lasted two seconds."""
    hidden = label is None or is_quiet()
    return tqdm(desc=label, total=total, delay=2, miniters=0, disable=hidden)


def in_parallel(
    job: Callable[[Item], Result],
    items: Iterable[Item],
    label: str | None = None,
    cancel: Callable[[], None] | None = None,
) -> list[Result]:
    """`job` of each item, started in order, on all cores.

    The calling thread only waits, so it hears Ctrl-C. It then calls `cancel`, to raise the flag
    that long kernels poll, and their results are thrown away.
    """
    queue = list(enumerate(items))[::-1]
    results: dict[int, Result] = {}

    def work() -> None:
        _this_thread.is_worker = True
        while True:
            try:
                index, item = queue.pop()
            except IndexError:
                return
            results[index] = job(item)

    n_threads = max(1, min(thread_count(), len(queue)))
    with progress(label, len(queue)) as bar, ThreadPoolExecutor(n_threads) as pool:
        try:
            with _starting_threads:
                usual = threading.stack_size(STACK)
                try:
                    running = {pool.submit(work) for _ in range(n_threads)}
                finally:
                    threading.stack_size(usual)
            while running:
                finished, running = wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
                bar.update(len(results) - bar.n)
                for worker in finished:
                    worker.result()
        except BaseException:
            queue.clear()
            if cancel:
                cancel()
            raise
    return [results[index] for index in range(len(results))]


def on_deep_stack(job: Callable[[], Result], cancel: Callable[[], None] | None = None) -> Result:
    """Run one job on a thread of ours. Another's stack may be too small for the deepest game."""
    if hasattr(_this_thread, "is_worker"):
        return job()
    return in_parallel(lambda _: job(), [None], cancel=cancel)[0]


def blocks(rows: Sequence[Any] | Array, width: int) -> list[slice]:
    """Slices of a table's rows, each about a megabyte of cells so that it stays in cache."""
    step = max(1, 2**20 // max(width, 1))
    return [slice(start, min(start + step, len(rows))) for start in range(0, len(rows), step)]
