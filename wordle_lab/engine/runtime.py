"""Compiling kernels with numba, and keeping them on disk."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, config, event

from ..errors import LabError
from ..players import LONGEST_GAME
from ..support.notices import announce

Function = TypeVar("Function", bound=Callable[..., Any])

# A kernel that calls itself casts its constants with these. Otherwise numba compiles it again for
# each literal and each width of integer.
i64: Callable[[Any], int] = cast(Any, np.int64)
flag: Callable[[Any], bool] = cast(Any, np.bool_)

# Without _nrt=False, every call pays for an atomic reference count on every array.
OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}

# numba's cache notices edits to a kernel's own file, but not to its callees or its constants. So
# every kernel's name ends in a hash of the whole engine, and of its one outside constant.
_SOURCES = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
_VERSION = hashlib.sha256(repr((_SOURCES, LONGEST_GAME, vars(config)["BOUNDSCHECK"])).encode())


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
    function.__qualname__ += "_" + _VERSION.hexdigest()[:8]
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    if Path(function.__code__.co_filename).is_file():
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
