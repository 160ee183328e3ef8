"""Compiling kernels with numba, and keeping them on disk."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from numbers import Number
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, config, event

from ..errors import LabError
from ..support.notices import announce

Function = TypeVar("Function", bound=Callable[..., Any])

# A kernel that calls itself casts its constants with these. Otherwise numba compiles it again for
# each literal and each width of integer.
i64: Callable[[Any], int] = cast(Any, np.int64)
flag: Callable[[Any], bool] = cast(Any, np.bool_)

# Without _nrt=False, every call pays for an atomic reference count on every array.
OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}

# A hash of each file that kernels may be compiled from. The first entry is what all depend on.
_sources = {"": Path(__file__).read_bytes() + repr(vars(config)["BOUNDSCHECK"]).encode()}


def track_source(function: Function) -> Function:
    """Make the kernels defined from here on recompile when this function's file changes.

    They also recompile when a number that the file has imported changes, since numba compiles
    those in as constants.
    """
    path = inspect.getfile(function)
    if path not in _sources and Path(path).is_file():
        constants = [item for item in function.__globals__.items() if isinstance(item[1], Number)]
        _sources[path] = hashlib.sha256(Path(path).read_bytes() + repr(constants).encode()).digest()
    return function


class _Cache(caching.FunctionCache):
    """numba's cache, except that a damaged file or a full disk only means compiling again."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            loaded = super().load_overload(signature, context)  # type: ignore[no-untyped-call]
        except Exception:  # unpickling can raise anything
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None
        # numba writes its index before its data. If a process dies in between, the index points
        # to a file that was left by another signature.
        return loaded if loaded and loaded.signature.args == tuple(signature) else None

    def save_overload(self, *compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(*compiled)  # type: ignore[no-untyped-call]


def kernel(function: Function) -> Function:
    """Compile `function` with numba when it is first called, and keep the result on disk.

    A kernel releases the GIL and cannot allocate. One that is defined in a notebook's cell has no
    file, and is compiled afresh in each session.
    """
    if vars(config)["DISABLE_JIT"]:
        return cast(Function, _refuse_to_interpret)
    # numba's cache notices edits to a kernel's own file but not to its callees' files. They were
    # imported earlier, so a name that includes every file seen so far changes when they do.
    track_source(function)
    function.__qualname__ += "_" + hashlib.sha256(b"".join(_sources.values())).hexdigest()[:8]
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    if inspect.getfile(function) in _sources:
        with suppress(RuntimeError):  # there is nowhere to write a cache
            compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return cast(Function, compiled)


def _refuse_to_interpret(*_: object) -> None:
    raise LabError("wordle-lab's kernels run only when compiled; unset NUMBA_DISABLE_JIT.")


class _Compiling(event.Listener):
    """Hears from numba as it compiles, or loads from its cache."""

    busy = 0  # how many are at it now; a search's clock stands still meanwhile
    announced = False

    def on_start(self, started: Any) -> None:
        self.busy += 1
        function = started.data["dispatcher"].py_func if started.data else None
        if function and function.__module__.startswith("wordle_lab.") and not self.announced:
            self.announced = True
            announce("Compiling wordle-lab's kernels: under a minute, and cached afterwards.")

    def on_end(self, _: Any) -> None:
        self.busy -= 1


compiling = _Compiling()
for _kind in ("numba:compile", "numba:compiler_lock"):
    event.register(_kind, compiling)  # type: ignore[no-untyped-call]
