"""Calling a kernel by its address.

numba compiles a kernel's callees again as part of it, and cannot cache two kernels that call each
other. A call by address has neither fault. Nothing checks its arguments, so they must have the
types of the example that `address_of` was given, except that any integer will do for another.
"""

from typing import Any

from .record import typeof
from .subroutines import cgutils, define, types, widened


def address_of(kernel: Any, *example: Any) -> int:
    """The address of a kernel that returns a whole number, compiled for arguments like these."""
    kernel.compile(kinds := tuple(widened(typeof(value)) for value in example))
    compiled = kernel.overloads[kinds]
    assert compiled.signature.return_type == types.int64
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def call_at(address: int, *arguments: Any) -> int:
    """For compiled code: call the kernel at this address. It is compiled as `_emit_call` says."""
    raise NotImplementedError


def _emit_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    calls, kinds = context.call_conv, signature.args[1:]
    pointer = calls.get_function_type(types.int64, kinds).as_pointer()
    callee = builder.inttoptr(values[0], pointer)
    status, result = calls.call_function(builder, callee, types.int64, kinds, values[1:])
    with cgutils.if_unlikely(builder, status.is_error):
        calls.return_status_propagate(builder, status)
    return result


define(call_at, lambda *kinds: types.int64(*map(widened, kinds)), _emit_call)
