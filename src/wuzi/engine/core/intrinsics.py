"""Single instructions that Numba does not emit by itself, written as portable LLVM IR.

Each function here can be called only from a kernel.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wuzi.engine.core.jit import numba_type
from wuzi.engine.core.network import Network
from wuzi.engine.core.records import Array
from wuzi.engine.core.state import State

I32, I64 = ir.IntType(32), ir.IntType(64)


def instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, *values)` callable from kernels.

    `result` is a Numba type, or a function from the first argument's type to one. An array arrives
    as its data pointer and its element's type.
    """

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
                elif isinstance(kind, types.Float):
                    value = context.cast(builder, value, kind, types.float32)
                values.append(value)
            return emit(builder, *values)

        def declare(_context: Any, *arguments: Any) -> Any:
            kind = result if isinstance(result, types.Type) else result(arguments[0])
            return kind(types.StarArgTuple.from_types(arguments)), lower

        declare.__name__ = declare.__qualname__ = emit.__name__
        return intrinsic(declare)

    return decorate


@instruction(types.int64)
def _atomic_load(builder: Any, flag: Any) -> Any:
    return builder.load_atomic(flag[0], "monotonic", 8)


@instruction(types.void)
def _prefetch(builder: Any, number: Any) -> None:
    address = builder.inttoptr(number, ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [address.type, I32, I32, I32])
    fetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(fetch, [address, I32(0), I32(3), I32(1)])  # for reading, soon, as data


@instruction(types.int64)
def _lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


@instruction(types.int64)
def _count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@instruction(types.CPointer(types.int64))
def _words_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, I64.as_pointer())


def record_reader(kind: type) -> Any:
    """An instruction that gives the record of this kind at an address."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(signature.return_type))

    return intrinsic(lambda _context, address: (numba_type(kind)(types.int64), lower))


@intrinsic  # type: ignore[untyped-decorator]
def _call_kernel(_context: Any, address: Any, state: Any, number: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result, arguments = signature.return_type, signature.args[1:]
        kind = context.call_conv.get_function_type(result, arguments)
        callee = builder.inttoptr(values[0], kind.as_pointer())
        return context.call_conv.call_function(builder, callee, result, arguments, values[1:])[1]

    return types.int64(types.int64, state, types.int64), lower


@intrinsic  # type: ignore[untyped-decorator]
def _recurse(_context: Any, state: Any, *numbers: Any) -> Any:
    integers = types.StarArgTuple.from_types([types.int64] * len(numbers))

    def lower(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        result, arguments, itself = signature.return_type, (state, *integers), builder.function
        values = (packed[0], *cgutils.unpack_tuple(builder, packed[1]))
        return context.call_conv.call_function(builder, itself, result, arguments, values)[1]

    return types.int64(state, integers), lower


# LLVM would hoist a plain read of a flag out of the loop that waits for it.
atomic_load = cast(Callable[[Array], int], _atomic_load)
prefetch = cast(Callable[[int], None], _prefetch)
words_at = cast(Callable[[int], Array], _words_at)
lowest_bit = cast(Callable[[int], int], _lowest_bit)
count_bits = cast(Callable[[int], int], _count_bits)
network_at = cast(Callable[[int], Network], record_reader(Network))
# (address, state, number): the result of the kernel at that address for the last two.
call_kernel = cast(Callable[[int, State, int], int], _call_kernel)
# Calls the kernel in which it stands. For a call by name, Numba would infer all its types again.
recurse = cast(Callable[..., int], _recurse)
