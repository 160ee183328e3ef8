"""Objects that compiled code can use: their arrays, their numbers and their methods.

numba passes a tuple as all its parts, seven or more words an array. For the search that would be
two hundred arguments a call, which are slow to pass and slower still to compile. A record is
passed as one pointer, to a block of memory that holds each part's address and shape.
"""

import hashlib
from functools import partial
from importlib import import_module
from inspect import isfunction
from typing import Any

import numpy as np
from llvmlite import ir

from .subroutines import extending, template_of, templates, types

WORD = ir.IntType(64)
POINTER = WORD.as_pointer()
typeof = import_module("numba").typeof


class _Sealing(type):
    """Writes a record's block of memory as soon as its `__init__` has set its attributes."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        record = super().__call__(*arguments, **keywords)
        parts, words = vars(record), []
        for part in parts.values():
            if isinstance(part, np.ndarray):
                assert part.flags.c_contiguous
                words += [part.ctypes.data, *part.shape]
            else:
                words.append(getattr(part, "_address", part))
        kind = RecordType(cls, {name: typeof(part) for name, part in parts.items()})
        memory = np.array(words, np.int64)
        parts.update(_numba_type_=kind, _memory=memory, _address=memory.ctypes.data)
        return record


class Record(metaclass=_Sealing):
    """The base of classes whose attributes are contiguous arrays, whole numbers or records.

    Compiled code may read the attributes, write into the arrays, and call the methods, which are
    compiled as subroutines for each class. It holds their raw addresses, so never replace an
    attribute after `__init__`, and never copy or pickle a record.
    """


class RecordType(types.Type):  # type: ignore[misc, name-defined]
    """numba's type for the records of one class whose attributes have the same names and types."""

    def __init__(self, owner: type, parts: dict[str, Any]) -> None:
        self.owner, self.parts = owner, parts
        layout = hashlib.sha256(repr((owner, parts)).encode()).hexdigest()[:16]
        super().__init__(f"{owner.__name__}_{layout}")


@templates.infer_getattr
class _Attributes(templates.AttributeTemplate):  # type: ignore[misc, name-defined]
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        if isfunction(method := getattr(record.owner, name, None)):
            return types.BoundFunction(template_of(method), record)
        return record.parts.get(name)


def _unbox(_: RecordType, record: Any, c: Any) -> Any:
    """Emit the code that turns a Python record into its pointer."""
    address = c.pyapi.object_getattr_string(record, "_address")
    pointer = c.builder.bitcast(c.pyapi.long_as_voidptr(address), POINTER)
    c.pyapi.decref(address)
    return extending.NativeValue(pointer, is_error=c.pyapi.c_api_error())


def _read(context: Any, builder: Any, record: RecordType, words: Any, name: str) -> Any:
    """Emit the code that reads one attribute from a record's block of memory."""
    part, place = record.parts[name], list(record.parts).index(name)
    sizes = [1 + getattr(other, "ndim", 0) for other in record.parts.values()]
    start = sum(sizes[:place])
    loads = [builder.load(builder.gep(words, [WORD(start + i)])) for i in range(sizes[place])]
    for load in loads:
        load.set_metadata("invariant.load", builder.module.add_metadata([]))
    first, *shape = loads
    if isinstance(part, RecordType):
        return builder.inttoptr(first, POINTER)
    if not isinstance(part, types.Array):
        return context.cast(builder, first, types.int64, part)
    array, cell = context.make_array(part)(context, builder), context.get_data_type(part.dtype)
    strides = [WORD(context.get_abi_sizeof(cell))]
    for size in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], size))
    data = builder.inttoptr(first, cell.as_pointer())
    arrays = import_module("numba.np.arrayobj")  # slow to import, and needed only to compile
    arrays.populate_array(array, data, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()


extending.register_model(RecordType)(partial(extending.models.PrimitiveModel, be_type=POINTER))
extending.unbox(RecordType)(_unbox)
extending.lower_getattr_generic(RecordType)(_read)
