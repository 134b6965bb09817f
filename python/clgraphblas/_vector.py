"""A one-dimensional array that stays on the device."""

from __future__ import annotations

import math
import operator
from ctypes import byref
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._library import Index, InvalidValueError, VectorHandle, lib, predefined
from ._types import NUMBERS, Array, Number, Type, address, as_inexact, plain_array, promote, promote_by, type_for

_SHOWN = 1000


class Vector:
    """It has a value at every position, and computes as a NumPy array does. Only a number that is read waits."""

    __slots__ = ("_handle", "_size", "_type")
    __array_ufunc__ = None  # so that `array + vector` comes here
    ndim = 1
    _handle: VectorHandle
    _size: int
    _type: Type

    def __init__(self, values: ArrayLike | Vector, dtype: DTypeLike | None = None) -> None:
        array, self._type = plain_array(values, dtype)
        if array.ndim != 1:
            raise InvalidValueError(f"a vector has one dimension, and this array has the shape {array.shape}")
        self._size = len(array)
        self._handle = VectorHandle()
        lib.clgb_Vector_upload(byref(self._handle), self._type.handle, Index(self._size), address(array))

    @staticmethod
    def full(size: int, value: Number, dtype: DTypeLike | None = None) -> Vector:
        """It takes no memory until it changes."""
        array, result = plain_array(value, dtype)
        if size < 0:
            raise InvalidValueError(f"a vector's size cannot be {size}")
        return filled(result, operator.index(size), array.item())

    @property
    def shape(self) -> tuple[int]:
        return (self._size,)

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._type.dtype

    def __len__(self) -> int:
        return self._size

    def to_numpy(self) -> Array:
        values = np.empty(self._size, self._type.dtype)
        self._type.functions["Vector_extractTuples"](None, address(values), byref(Index(self._size)), self._handle)
        return values

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise InvalidValueError("the vector is on the device, so an array of it is a copy")
        return np.asarray(self.to_numpy(), dtype)

    def __getitem__(self, index: int) -> Any:
        place = range(self._size)[operator.index(index)]
        value = self._type.c_type()
        self._type.functions["Vector_extractElement"](byref(value), self._handle, Index(place))
        return value.value

    def __reduce__(self) -> tuple[type[Vector], tuple[Array]]:
        return Vector, (self.to_numpy(),)

    def __repr__(self) -> str:
        values = f": {np.array2string(self.to_numpy(), threshold=8)}" if self._size <= _SHOWN else ""
        return f"<clgraphblas.Vector of {self._size} {self.dtype}{values}>"

    def _apply(self, op: object, result: Type) -> Vector:
        output = empty(result, self._size)
        lib.GrB_Vector_apply(output._handle, None, None, op, self._handle, None)
        return output

    def astype(self, dtype: DTypeLike) -> Vector:
        result = type_for(dtype)
        return self._apply(result.operators["IDENTITY"], result)

    def copy(self) -> Vector:
        return self.astype(self.dtype)

    def conj(self) -> Vector:
        return self._apply(self._type.operators["CONJ" if self._type.is_complex else "IDENTITY"], self._type)

    def __neg__(self) -> Vector:
        return self._apply(self._type.operators["AINV"], self._type)

    def __abs__(self) -> Vector:
        return self._apply(self._type.operators["ABS"], type_for(np.empty(0, self.dtype).real.dtype))

    def _combine(self, op: str, other: Operand, in_place: bool = False) -> Vector:
        if type(other) is not Vector and isinstance(other, NUMBERS):
            result, argument = promote_by(as_inexact(self._type) if "DIV" in op else self._type, other)
            call = result.functions["Vector_apply_BinaryOp2nd"]
        else:
            vector = other if isinstance(other, Vector) else Vector(other)
            result = self._type if vector._type is self._type else promote(self._type, vector._type)
            result = as_inexact(result) if "DIV" in op else result
            call, argument = lib.GrB_Vector_eWiseMult_BinaryOp, vector._handle
        if in_place and result is not self._type and not np.can_cast(result.dtype, self.dtype, "same_kind"):
            raise TypeError(f"a result of {result.dtype} does not fit a vector of {self.dtype}")
        output = self if in_place else empty(result, self._size)
        call(output._handle, None, None, result.operators[op], self._handle, argument, None)
        return output

    def __add__(self, other: Operand) -> Vector:
        return self._combine("PLUS", other)

    def __sub__(self, other: Operand) -> Vector:
        return self._combine("MINUS", other)

    def __mul__(self, other: Operand) -> Vector:
        return self._combine("TIMES", other)

    def __truediv__(self, other: Operand) -> Vector:
        return self._combine("DIV", other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Operand) -> Vector:
        return self._combine("RMINUS", other)

    def __rtruediv__(self, other: Operand) -> Vector:
        return self._combine("RDIV", other)

    def __iadd__(self, other: Operand) -> Vector:
        return self._combine("PLUS", other, True)

    def __isub__(self, other: Operand) -> Vector:
        return self._combine("MINUS", other, True)

    def __imul__(self, other: Operand) -> Vector:
        return self._combine("TIMES", other, True)

    def __itruediv__(self, other: Operand) -> Vector:
        return self._combine("DIV", other, True)

    def minimum(self, other: Operand) -> Vector:
        return self._combine("MIN", other)

    def maximum(self, other: Operand) -> Vector:
        return self._combine("MAX", other)

    def _reduce(self, op: str, result: Type) -> Any:
        value = result.c_type()
        result.functions["Vector_reduce"](byref(value), None, result.monoids[op], self._handle, None)
        return value.value

    def sum(self) -> Any:
        return self._reduce("PLUS", sum_type(self._type))

    def min(self) -> Any:
        return self._reduce("MIN", self._type)

    def max(self) -> Any:
        return self._reduce("MAX", self._type)

    def dot(self, other: Vector | ArrayLike) -> Any:
        """As in NumPy, nothing is conjugated."""
        terms = self._combine("TIMES", other)
        return terms._reduce("PLUS", terms._type)

    def __matmul__(self, other: Vector | Array) -> Any:
        return self.dot(other) if isinstance(other, (Vector, np.ndarray)) else NotImplemented

    __rmatmul__ = __matmul__

    def norm(self) -> float:
        """The Euclidean length."""
        sizes = abs(self) if self._type.is_complex else self.astype(as_inexact(self._type).dtype)
        return math.sqrt(sizes.dot(sizes))


Operand = Vector | ArrayLike


def sum_type(terms: Type) -> Type:
    kind = terms.dtype.kind
    return terms if kind in "fc" else type_for(np.uint64 if kind == "u" else np.int64)


def adopt(handle: VectorHandle, values: Type, size: int) -> Vector:
    vector = Vector.__new__(Vector)
    vector._handle = handle
    vector._type = values
    vector._size = size
    return vector


def empty(values: Type, size: int) -> Vector:
    """For a call that gives it an entry at every position."""
    vector = adopt(VectorHandle(), values, size)
    lib.GrB_Vector_new(byref(vector._handle), values.handle, Index(size))
    return vector


def filled(values: Type, size: int, value: Number) -> Vector:
    vector = empty(values, size)
    everywhere = predefined("GrB_ALL")
    values.functions["Vector_assign"](vector._handle, None, None, values.c_type(value), everywhere, Index(size), None)
    return vector


def fill_gaps(handle: VectorHandle, values: Type, size: int, value: Number) -> Vector:
    vector = filled(values, size, value)
    lib.GrB_Vector_assign(
        vector._handle, None, values.operators["SECOND"], handle, predefined("GrB_ALL"), Index(size), None
    )
    return vector
