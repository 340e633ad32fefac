"""Lanes: a few numbers side by side that the processor adds or multiplies in one go.

Numba turns simple loops into such instructions by itself, but it will not keep a tile of sums in
registers or find an argmax that way. This module gives compiled code a vector value with
+, −, *, / and a few functions. LLVM maps it to AVX2, AVX-512 or NEON, or to plain arithmetic.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, extending, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import lower_builtin, models, register_model, type_callable

intrinsic: Any = extending.intrinsic  # callers leave out the first argument, which mypy misses

_CHOSEN = config.CPU_FEATURES  # type: ignore[attr-defined]
_FEATURES = get_host_cpu_features() if _CHOSEN is None else _CHOSEN
BYTES = 128 if "+avx512f" in _FEATURES else 64
"""The size of one value: two registers on x86. Four to six running sums keep its adders busy."""


class Lanes(types.Type):
    """The Numba type of BYTES bytes of float32 or of float64."""

    def __init__(self, dtype: Any, values: int = 1) -> None:
        self.dtype, self.count = dtype, values * 8 * BYTES // dtype.bitwidth
        super().__init__(f"Lanes({dtype} x {self.count})")


def _vector(lanes: Lanes) -> Any:
    return ir.VectorType(
        ir.FloatType() if lanes.dtype.bitwidth == 32 else ir.DoubleType(), lanes.count
    )


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, _vector(lanes))


def _splat(builder: Any, vector: Any, value: Any) -> Any:
    one = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), vector.count)(None))


def _operands(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """Return the arguments as vectors: a plain number goes into every lane."""
    lanes = signature.return_type
    return [
        value
        if isinstance(kind, Lanes)
        else _splat(builder, _vector(lanes), context.cast(builder, value, kind, lanes.dtype))
        for kind, value in zip(signature.args, arguments, strict=True)
    ]


def _lanes_among(*kinds: Any) -> Lanes | None:
    return next((kind for kind in kinds if isinstance(kind, Lanes)), None)


def _define(operation: Callable[..., Any], instruction: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        operands = _operands(context, builder, signature, arguments)
        return getattr(builder, instruction)(*operands, flags=["contract"])  # may fuse * and +

    type_callable(operation)(lambda context: lambda a, b: _lanes_among(a, b))
    for kinds in (Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes):
        lower_builtin(operation, *kinds)(emit)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, signature: Any, arguments: Any, k: int = 0) -> Any:
    """Return where the array in argument k has the flat index in the next argument."""
    data = context.make_array(signature.args[k])(context, builder, arguments[k]).data
    return builder.gep(data, [arguments[k + 1]])


def _vector_address(context: Any, builder: Any, signature: Any, arguments: Any, vector: Any) -> Any:
    return builder.bitcast(_address(context, builder, signature, arguments), vector.as_pointer())


@intrinsic
def zeros(typer: Any, size: Any, dtype: Any) -> Any:
    """Return np.zeros(size, dtype), but starting on a cache line, and far quicker to compile."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.return_type)(context, builder)
        itemsize = cgutils.intp_t(dtype.dtype.bitwidth // 8)
        nbytes = builder.mul(arguments[0], itemsize)
        memory = context.nrt.meminfo_alloc_aligned(builder, nbytes, 64)
        cgutils.guard_memory_error(context, builder, memory, "out of memory")
        cgutils.memset(builder, data := context.nrt.meminfo_data(builder, memory), nbytes, 0)
        data = builder.bitcast(data, array.data.type)
        context.populate_array(
            array,
            data=data,
            shape=arguments[:1],
            strides=[itemsize],
            itemsize=itemsize,
            meminfo=memory,
        )
        return array._getvalue()

    return dtype.dtype[::1](types.intp, dtype), emit


@intrinsic
def claim(typer: Any, counter: Any, count: Any) -> Any:
    """Return counter[0] and add count to it, in one go: no other thread gets the same number."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(counter)(context, builder, arguments[0]).data
        return builder.atomic_rmw("add", data, arguments[1], "monotonic")

    return counter.dtype(counter, counter.dtype), emit


@intrinsic
def width(typer: Any, array: Any) -> Any:
    """Return how many of this array's numbers go into one value."""
    return types.intp(array), lambda *_: cgutils.intp_t(Lanes(array.dtype).count)


@intrinsic
def entry(typer: Any, array: Any, first: Any) -> Any:
    """Return array.flat[first], with none of the care over negative indices."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments))

    return array.dtype(array, types.intp), emit


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    vector = _vector(signature.return_type)
    return builder.load(_vector_address(context, builder, signature, arguments, vector), align=4)


@intrinsic
def load(typer: Any, array: Any, first: Any) -> Any:
    """Return the numbers of a contiguous array from flat index first on. Unchecked."""
    return Lanes(array.dtype)(array, types.intp), _load


@intrinsic
def load_two(typer: Any, array: Any, first: Any) -> Any:
    """Load two values as one, so that a long chain of arithmetic has more to overlap."""
    return Lanes(array.dtype, 2)(array, types.intp), _load


@intrinsic
def load_four(typer: Any, array: Any, first: Any) -> Any:
    """Load four values as one, so that a running sum keeps the adders busy."""
    return Lanes(array.dtype, 4)(array, types.intp), _load


@intrinsic
def gather(typer: Any, array: Any, first: Any, places: Any, t: Any) -> Any:
    """Return array.flat[first + places[t + lane]] in each lane. Unchecked."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = _vector(signature.return_type)(ir.Undefined)
        data, where = (_address(context, builder, signature, arguments, k) for k in (0, 2))
        for lane in map(ir.IntType(32), range(signature.return_type.count)):
            place = builder.load(builder.gep(where, [lane]))
            value = builder.insert_element(value, builder.load(builder.gep(data, [place])), lane)
        return value

    return Lanes(array.dtype)(array, types.intp, places, types.intp), emit


@intrinsic
def store(typer: Any, array: Any, first: Any, value: Any) -> Any:
    """Write value into a contiguous array from flat index first on. Unchecked."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        place = _vector_address(context, builder, signature, arguments, _vector(value))
        builder.store(arguments[2], place, align=4)

    return types.void(array, types.intp, value), emit


@intrinsic
def add_to(typer: Any, array: Any, first: Any, value: Any) -> Any:
    """Add value to a contiguous float64 array from flat index first on. Unchecked."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.DoubleType(), value.count)
        place = _vector_address(context, builder, signature, arguments, vector)
        wide = builder.fpext(arguments[2], vector)
        builder.store(builder.fadd(builder.load(place, align=8), wide), place, align=8)

    return types.void(array, types.intp, value), emit


@intrinsic
def filled(typer: Any, array: Any, number: Any) -> Any:
    """Return number in every lane, in the array's precision."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _splat(builder, _vector(signature.return_type), arguments[1])

    return Lanes(array.dtype)(array, array.dtype), emit


@intrinsic
def if_above(typer: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """Return np.where(a > b, then, otherwise)."""

    def emit(context: Any, builder: Any, *call: Any) -> Any:
        a, b, then, otherwise = _operands(context, builder, *call)
        return builder.select(builder.fcmp_ordered(">", a, b), then, otherwise)

    lanes: Any = _lanes_among(a, b)
    return lanes(a, b, then, otherwise), emit


@intrinsic
def greatest(typer: Any, value: Any) -> Any:
    """Return the greatest of the lanes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, name = _vector(value), f"v{value.count}f{value.dtype.bitwidth}"
        kind = ir.FunctionType(vector.element, [vector])
        reduce = cgutils.get_or_insert_function(
            builder.module, kind, f"llvm.vector.reduce.fmax.{name}"
        )
        return builder.call(reduce, arguments, fastmath=["nnan", "nsz"])

    return value.dtype(value), emit


@intrinsic
def exp2(typer: Any, x: Any) -> Any:
    """Return 2**x, if that is a normal float: a polynomial of x's fraction, and an exponent."""
    bits = x.dtype.bitwidth
    mantissa, degree = (23, 4) if bits == 32 else (52, 10)
    fit = np.polynomial.Chebyshev.fit(
        nodes := np.cos(np.linspace(0, np.pi, 64)) / 2,
        np.expm1(nodes * math.log(2)) / nodes,
        degree,
    )
    terms = [1.0, *fit.convert(kind=np.polynomial.Polynomial).coef]  # type: ignore[attr-defined]

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, whole = _vector(x), ir.VectorType(ir.IntType(bits), x.count)
        big = vector([1.5 * 2.0**mantissa] * x.count)
        rounded = builder.fadd(arguments[0], big)  # its last bits now hold x's whole part
        fraction = builder.fsub(arguments[0], builder.fsub(rounded, big))
        total = vector([float(terms[-1])] * x.count)
        for term in terms[-2::-1]:
            product = builder.fmul(total, fraction, flags=["contract"])
            total = builder.fadd(product, vector([float(term)] * x.count), flags=["contract"])
        exponent = builder.shl(builder.bitcast(rounded, whole), whole([mantissa] * x.count))
        return builder.bitcast(builder.add(builder.bitcast(total, whole), exponent), vector)

    return x(x), emit
