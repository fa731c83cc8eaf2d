"""Compiling with a cache on disk, memory for compiled code, and instructions that Numba has no names for."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from rules.computer.kernel import BUCKET_BYTES, LANES, Fields

F = TypeVar("F", bound=Callable[..., Any])

IS_COMPILED = True

_cgutils: Any = cgutils
_njit: Any = numba.njit
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


def _record(fields: Fields) -> Any:
    return np.dtype([(name, kind, shape) for name, (kind, shape) in fields.items()])


def workspace(fields: Fields, **values: Any) -> Any:
    """A record of these fields, each zero unless it is given."""
    work = np.zeros(1, _record(fields))[0]
    for name, value in values.items():
        work[name] = value
    return work


class Table:
    """Buckets of zeroed words. `handle` finds them for `words_at`, as long as this object lives."""

    def __init__(self, size: int) -> None:
        self.buckets = size // BUCKET_BYTES
        self._memory = np.zeros(size + BUCKET_BYTES, np.uint8)
        self.handle = self._memory.ctypes.data + -self._memory.ctypes.data % BUCKET_BYTES


def compiled(fields: Fields, integers: int) -> Callable[[F], F]:
    """Compiles a function that takes a workspace of these fields and some integers, and gives an integer."""
    signature = types.int64(cast(Any, numba).from_dtype(_record(fields)), *[types.int64] * integers)

    def compile_now(function: F) -> F:
        try:
            return cast(F, _njit(signature, nogil=True, cache=True)(function))
        except (RuntimeError, OSError):
            # Numba could write neither beside the package nor in the user's cache folder.
            return cast(F, _njit(signature, nogil=True)(function))

    return compile_now


def inlined(function: F) -> F:
    """A helper of compiled functions. It is cached as part of them."""
    return cast(F, _njit(forceinline=True, no_cpython_wrapper=True)(function))


@_intrinsic
def count(_context: Any, _bits: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), lambda _target, builder, _signature, values: builder.ctpop(values[0])


@_intrinsic
def lowest(_context: Any, _bits: Any) -> Any:
    """The index of the lowest set bit. There must be one."""

    def emit(_target: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.Constant(ir.IntType(1), 1))

    return types.int64(types.int64), emit


@_intrinsic
def highest(_context: Any, _bits: Any) -> Any:
    """The index of the highest set bit. There must be one."""

    def emit(_target: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.xor(builder.ctlz(values[0], ir.Constant(ir.IntType(1), 1)), values[0].type(63))

    return types.int64(types.int64), emit


def _address(builder: Any, table: Any, bucket: Any) -> Any:
    return builder.add(table, builder.mul(bucket, bucket.type(BUCKET_BYTES)))


@_intrinsic
def words_at(_context: Any, _table: Any, _bucket: Any) -> Any:
    """The 64-bit words of a bucket. Unlike an array, they cost nothing to hand down a recursion."""

    def emit(_target: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.inttoptr(_address(builder, *values), ir.IntType(64).as_pointer())

    return cast(Any, types).CPointer(types.int64)(types.int64, types.int64), emit


@_intrinsic
def prefetch(_context: Any, _table: Any, _bucket: Any) -> Any:
    """Starts to load a bucket into the processor's cache."""

    def emit(target: Any, builder: Any, _signature: Any, values: Any) -> Any:
        byte_pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        signature = ir.FunctionType(ir.VoidType(), [byte_pointer, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte_pointer], signature)
        for_reading, keep_close, as_data = flag(0), flag(3), flag(1)
        pointer = builder.inttoptr(_address(builder, *values), byte_pointer)
        builder.call(function, [pointer, for_reading, keep_close, as_data])
        return target.get_dummy_value()

    return types.void(types.int64, types.int64), emit


@_intrinsic
def weigh(_context: Any, weights: Any, features: Any, _listed: Any) -> Any:
    """A network's verdict: see `plain.weigh`. Numba would not turn its loops into vector instructions."""

    def emit(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        rows, indexes = (
            target.make_array(signature.args[i])(target, builder, values[i]).data for i in (0, 1)
        )
        narrow, wide = (ir.VectorType(ir.IntType(bits), LANES) for bits in (8, 16))
        rows, zeros = builder.bitcast(rows, narrow.as_pointer()), wide([0] * LANES)
        sums = _cgutils.alloca_once_value(builder, zeros)
        with _cgutils.for_range(builder, values[2]) as loop:
            index = builder.load(builder.gep(indexes, [loop.index]), align=1)
            row = builder.sext(builder.load(builder.gep(rows, [index]), align=1), wide)
            builder.store(builder.add(builder.load(sums), row), sums)
        units = builder.load(sums)
        units = builder.select(builder.icmp_signed(">", units, zeros), units, zeros)
        signed = builder.mul(units, wide([1, -1] * (LANES // 2)))
        add_up = _cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(ir.IntType(16), [wide]), f"llvm.vector.reduce.add.v{LANES}i16"
        )
        return builder.sext(builder.call(add_up, [signed]), ir.IntType(64))

    return types.int64(weights, features, types.int64), emit
