"""Calling a kernel by its address.

numba compiles a kernel's callees again as part of it, and cannot cache two kernels that call each
other. A call by address has neither fault. Both the call and the kernel at the address are checked
against the kernel's annotations when they are compiled, so the two cannot disagree.
"""

from collections.abc import Sequence
from typing import Any

from numba.core import errors

from ..support import Array
from .record import typeof
from .runtime import track_source
from .subroutines import cgutils, define, types, widened

# What each annotation stands for. Any other must be a class of records.
KINDS = {int: types.int64, bool: types.boolean, Array: types.uint32[::1]}


def address_of(kernel: Any, *example: Any) -> int:
    """The address of a kernel that returns a whole number, compiled for arguments like these."""
    signature = _signature(kernel, list(map(typeof, example)))
    kernel.compile(signature.args)
    compiled = kernel.overloads[signature.args]
    assert compiled.signature.return_type == signature.return_type
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


@track_source
def call_at(kernel: Any) -> Any:
    """A function for compiled code, which takes this kernel's address and then its arguments."""

    def call() -> None:
        """Only numba calls this, by the instructions of `emit`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        calls, kinds = context.call_conv, signature.args[1:]
        pointer = calls.get_function_type(types.int64, kinds).as_pointer()
        callee = builder.inttoptr(values[0], pointer)
        status, result = calls.call_function(builder, callee, types.int64, kinds, values[1:])
        with cgutils.if_unlikely(builder, status.is_error):
            calls.return_status_propagate(builder, status)
        return result

    define(call, lambda _, *kinds: types.int64(types.int64, *_signature(kernel, kinds).args), emit)
    return call


def _signature(kernel: Any, kinds: Sequence[Any]) -> Any:
    """The signature of a call with arguments of these types, if the kernel's annotations agree."""
    kinds, wanted = list(map(widened, kinds)), list(kernel.py_func.__annotations__.values())[:-1]
    if len(kinds) != len(wanted) or not all(map(_fits, kinds, wanted)):
        raise errors.TypingError(f"{kernel.__name__} takes {wanted}, but was given {kinds}.")
    return types.int64(*kinds)


def _fits(kind: Any, annotation: Any) -> bool:
    if annotation in KINDS:
        return bool(kind == KINDS[annotation])
    return issubclass(getattr(kind, "owner", object), annotation)
