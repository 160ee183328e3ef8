"""Arithmetic on 64 table cells at once (SIMD), for use in compiled code.

numba vectorises simple loops by itself, but keeps their running values in memory. A `Lanes`
value stays in registers. It is a plain LLVM vector, which compiles to whatever the CPU has.

The operators + & | ^ << == and > work lane by lane, on unsigned numbers. On their right may be a
whole number, which stands for itself in every lane. A comparison sets every bit of a lane in which
it holds, and none of the others.

Each function below is written as the LLVM instructions that it compiles to. Compiled code calls it
with the arguments that its decorator names.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir

from .subroutines import cgutils, define, extending, types

WIDTH = 64
PrimitiveModel = extending.models.PrimitiveModel


class Lanes(types.Type):  # type: ignore[misc, name-defined]
    """numba's type for 64 cells of one integer type."""

    def __init__(self, cell: Any) -> None:
        self.cell, self.vector = cell, ir.VectorType(ir.IntType(cell.bitwidth), WIDTH)
        super().__init__(f"Lanes({cell})")


extending.register_model(Lanes)(lambda models, kind: PrimitiveModel(models, kind, kind.vector))


def _returns(result_of: Callable[..., Any]) -> Callable[[Any], Any]:
    """Define a function for compiled code. `result_of` gives its type from its arguments' types."""

    def decorate(emit: Any) -> Any:
        define(emit, lambda *kinds: result_of(*kinds)(*kinds), emit)
        return emit

    return decorate


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    cells = context.make_array(array)(context, builder, values[0])
    start = context.cast(builder, values[1], signature.args[1], types.intp)
    if context.enable_boundscheck:
        for index in (start, builder.add(start, start.type(WIDTH - 1))):
            cgutils.do_boundscheck(context, builder, index, cells.nitems)
    pointer = builder.gep(cells.data, [start])
    return builder.bitcast(pointer, Lanes(array.dtype).vector.as_pointer())


def _llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Call one of LLVM's own functions on vectors."""
    kind = ir.FunctionType(result, [value.type for value in values])
    name = f"llvm.{name}.v{WIDTH}{values[0].type.element}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


@_returns(lambda array, start: Lanes(array.dtype))
def load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The cells of a contiguous array from the flat index `start`."""
    return builder.load(_address(context, builder, signature, values), align=1)


@_returns(lambda array, start, lanes: types.void)
def store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Write lanes to a contiguous array from the flat index `start`."""
    builder.store(values[2], _address(context, builder, signature, values), align=1)
    return context.get_dummy_value()


@_returns(lambda array, number: Lanes(array.dtype))
def repeat(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """A number in every lane. The lanes are as wide as the array's cells."""
    lanes = signature.return_type
    cell = context.cast(builder, values[1], signature.args[1], lanes.cell)
    first = builder.insert_element(lanes.vector(None), cell, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))


@_returns(lambda lanes: types.int64)
def largest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The largest number in any lane."""
    cell = _llvm(builder, "vector.reduce.umax", values[0].type.element, *values)
    return builder.zext(cell, ir.IntType(64))


@_returns(lambda lanes: types.uint64)
def bits_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """A bit for each lane that is not zero."""
    is_set = builder.icmp_unsigned("!=", values[0], values[0].type(None))
    return builder.bitcast(is_set, ir.IntType(WIDTH))


@_returns(lambda total, wanted, extra: total)
def add_where(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Add in the lanes where `wanted`, whose cells may be of another width, is not zero."""
    total, wanted, extra = values
    is_set = builder.icmp_unsigned("!=", wanted, wanted.type(None))
    return builder.select(is_set, builder.add(total, extra), total)


def _lanewise(name: str) -> Any:
    """One of LLVM's functions that give a result for each lane."""
    return _returns(lambda first, *_: first)(
        lambda context, builder, signature, values: _llvm(builder, name, values[0].type, *values)
    )


def _define_operator(name: str, instruction: Callable[[Any, Any, Any], Any]) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        is_number = not isinstance(signature.args[1], Lanes)
        right = repeat(context, builder, signature, values) if is_number else values[1]
        return instruction(builder, values[0], right)

    def signature_for(left: Any, right: Any) -> Any:
        return left(left, right) if isinstance(left, Lanes) else None

    define(getattr(operator, name), signature_for, emit, Lanes, types.Any)


smaller, larger, bit_count = map(_lanewise, ["umin", "umax", "ctpop"])
add = operator.add

for _name, _instruction in {
    "add": ir.IRBuilder.add,
    "iadd": ir.IRBuilder.add,
    "and_": ir.IRBuilder.and_,
    "or_": ir.IRBuilder.or_,
    "ior": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "lshift": ir.IRBuilder.shl,
    "gt": lambda builder, a, b: builder.sext(builder.icmp_unsigned(">", a, b), a.type),
    "eq": lambda builder, a, b: builder.sext(builder.icmp_unsigned("==", a, b), a.type),
}.items():
    _define_operator(_name, _instruction)
