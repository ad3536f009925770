"""Instructions that Numba does not emit by itself, written as portable LLVM IR.

Each function here can be called only from a kernel.
"""

from collections.abc import Callable
from typing import Any, NewType, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from wuzi.engine.core.state import LANES, WIDTH, Array

Vector = NewType("Vector", object)
"""LANES 32-bit integers, held in registers."""

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_VECTOR_IR = ir.VectorType(_I32, LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("wuzi_vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR_IR))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, *values)` callable from kernels. Arrays arrive as data pointers."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def lower(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = []
            for index, kind in enumerate(signature.args[0]):
                value = builder.extract_value(packed[0], index)
                if isinstance(kind, types.Array):
                    value = context.make_array(kind)(context, builder, value).data
                    value = (value, context.get_data_type(kind.dtype))
                elif isinstance(kind, types.Integer):
                    value = context.cast(builder, value, kind, types.int64)
                values.append(value)
            return emit(builder, *values)

        def declare(_context: Any, *arguments: Any) -> Any:
            return result(types.StarArgTuple.from_types(arguments)), lower

        declare.__name__ = declare.__qualname__ = emit.__name__
        return intrinsic(declare)

    return decorate


def _splat(builder: Any, value: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(None), builder.trunc(value, kind.element), _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, kind.count)(None))


def _read(builder: Any, array: Any, count: int) -> Any:
    pointer, element = array
    kind = ir.VectorType(element, count)
    return builder.load(builder.bitcast(pointer, kind.as_pointer()), align=1)


@_instruction(types.int64)
def _atomic_load(builder: Any, flag: Any) -> Any:
    return builder.load_atomic(flag[0], "monotonic", 8)


@_instruction(types.void)
def _prefetch(builder: Any, array: Any, index: Any) -> None:
    address = builder.bitcast(builder.gep(array[0], [index]), ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
    fetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(fetch, [address, _I32(0), _I32(3), _I32(1)])  # for reading, soon, as data


@_instruction(types.int64)
def _lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(1))


@_instruction(types.int64)
def _row_at_least(builder: Any, array: Any, row: Any, floor: Any) -> Any:
    start = builder.gep(array[0], [builder.mul(row, _I64(WIDTH))])
    values = _read(builder, (start, array[1]), WIDTH)
    reached = builder.icmp_unsigned(">=", values, _splat(builder, floor, values.type))
    return builder.zext(builder.bitcast(reached, ir.IntType(WIDTH)), _I64)


@_instruction(_VECTOR)
def _load(builder: Any, array: Any) -> Any:
    values = _read(builder, array, LANES)
    return values if values.type == _VECTOR_IR else builder.sext(values, _VECTOR_IR)


@_instruction(types.void)
def _store(builder: Any, array: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(array[0], _VECTOR_IR.as_pointer()), align=1)


@_instruction(_VECTOR)
def _add(builder: Any, left: Any, right: Any) -> Any:
    return builder.add(left, right)


@_instruction(_VECTOR)
def _subtract(builder: Any, left: Any, right: Any) -> Any:
    return builder.sub(left, right)


@_instruction(_VECTOR)
def _scale(builder: Any, vector: Any, factor: Any) -> Any:
    return builder.mul(vector, _splat(builder, factor, _VECTOR_IR))


@_instruction(_VECTOR)
def _shift_down(builder: Any, vector: Any, bits: Any) -> Any:
    return builder.ashr(vector, _splat(builder, bits, _VECTOR_IR))


@_instruction(_VECTOR)
def _clamp(builder: Any, vector: Any, low: Any, high: Any) -> Any:
    for comparison, bound in (("<", low), (">", high)):
        bounds = _splat(builder, bound, _VECTOR_IR)
        vector = builder.select(builder.icmp_signed(comparison, vector, bounds), bounds, vector)
    return vector


@_instruction(_VECTOR)
def _load_part(builder: Any, array: Any, start: Any, end: Any) -> Any:
    values = _read(builder, (builder.gep(array[0], [start]), array[1]), LANES)
    room = _splat(builder, builder.sub(end, start), _VECTOR_IR)
    inside = builder.icmp_signed("<", _VECTOR_IR(list(range(LANES))), room)
    return builder.select(inside, values, _VECTOR_IR([-(2**31)] * LANES))


@_instruction(_VECTOR)
def _maximum(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.icmp_signed(">", left, right), left, right)


@_instruction(types.int64)
def _lanes_holding(builder: Any, vector: Any, value: Any) -> Any:
    equal = builder.icmp_signed("==", vector, _splat(builder, value, _VECTOR_IR))
    return builder.zext(builder.bitcast(equal, ir.IntType(LANES)), _I64)


def _reduce(builder: Any, operation: str, vector: Any) -> Any:
    name, kind = f"llvm.vector.reduce.{operation}.v{LANES}i32", ir.FunctionType(_I32, [_VECTOR_IR])
    reduce = builder.module.declare_intrinsic(name, fnty=kind)
    return builder.sext(builder.call(reduce, [vector]), _I64)


@_instruction(types.int64)
def _largest(builder: Any, vector: Any) -> Any:
    return _reduce(builder, "smax", vector)


@_instruction(types.int64)
def _dot(builder: Any, left: Any, right: Any) -> Any:
    return _reduce(builder, "add", builder.mul(left, right))


# LLVM would hoist a plain read of a flag out of the loop that waits for it.
atomic_load = cast(Callable[[Array], int], _atomic_load)
prefetch = cast(Callable[[Array, int], None], _prefetch)
lowest_bit = cast(Callable[[int], int], _lowest_bit)
# (cells, row, floor): a bit for each cell of the row that holds `floor` or more.
row_at_least = cast(Callable[[Array, int, int], int], _row_at_least)
load = cast(Callable[[Array], Vector], _load)
# (values, start, end): memory past `end` is read, but those lanes get the smallest integer.
load_part = cast(Callable[[Array, int, int], Vector], _load_part)
maximum = cast(Callable[[Vector, Vector], Vector], _maximum)
largest = cast(Callable[[Vector], int], _largest)
lanes_holding = cast(Callable[[Vector, int], int], _lanes_holding)
store = cast(Callable[[Array, Vector], None], _store)
add = cast(Callable[[Vector, Vector], Vector], _add)
subtract = cast(Callable[[Vector, Vector], Vector], _subtract)
scale = cast(Callable[[Vector, int], Vector], _scale)
shift_down = cast(Callable[[Vector, int], Vector], _shift_down)
clamp = cast(Callable[[Vector, int, int], Vector], _clamp)
dot = cast(Callable[[Vector, Vector], int], _dot)
