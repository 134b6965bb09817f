"""A sparse matrix that stays on the device."""

from __future__ import annotations

from ctypes import byref
from typing import Any, overload

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, DTypeLike

from . import _transfer, _vector
from ._library import Index, InvalidValueError, MatrixHandle, lib
from ._transfer import Shape
from ._types import NUMBERS, Array, Number, Type, as_inexact, plain_array, product_type, promote, promote_by, type_for
from ._vector import Vector


class Matrix:
    """Its operators mean what those of a SciPy sparse array do, and it never changes.

    It is made from any sparse array or matrix, whose repeats are added and whose stored zeros stay entries; or from a
    dense array, whose zeros are no entries.
    """

    __array_ufunc__ = None  # so that `array @ matrix` comes here
    ndim = 2
    shape: Shape
    vertices: Array | None = None
    """For a graph from an edge list, the number or name that each row had there."""
    _handle: MatrixHandle
    _type: Type
    _has_empty_rows: bool | None = None

    def __init__(self, source: Any, dtype: DTypeLike | None = None) -> None:
        if not isinstance(source, Matrix) and not scipy.sparse.issparse(source):
            source = np.asarray(source)
        if source.ndim != 2:
            raise InvalidValueError(f"a matrix has two dimensions, and this array has the shape {source.shape}")
        self.shape = source.shape
        if isinstance(source, Matrix):
            self.__dict__.update((source if dtype is None else source.astype(dtype)).__dict__)
        elif isinstance(source, np.ndarray):
            array, self._type = plain_array(source, dtype)
            self._handle = _transfer.upload_dense(array)
            self._drop_zeros()
        else:
            self._handle, self._type = _transfer.upload_sparse(source, dtype)

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._type.dtype

    @property
    def nnz(self) -> int:
        """The number of entries."""
        return _transfer.count_entries(self._handle)

    def to_scipy(self, format: str = "csr") -> Any:
        return _transfer.download_sparse(self._handle, self._type, self.shape, format)

    def toarray(self) -> Array:
        return _transfer.download_dense(self._handle, self._type, self.shape)

    def __reduce__(self) -> tuple[type[Matrix], tuple[Any], dict[str, Any]]:
        format = "csr" if self.shape[0] <= self.nnz else "coo"
        return Matrix, (self.to_scipy(format),), {"vertices": self.vertices}

    def __repr__(self) -> str:
        return f"<clgraphblas.Matrix of {self.shape[0]} x {self.shape[1]} {self.dtype}, with {self.nnz} entries>"

    def _drop_zeros(self) -> Matrix:
        """For a result that nobody has seen yet."""
        select, zero = self._type.functions["Matrix_select"], self._type.c_type(0)
        select(self._handle, None, None, self._type.operators["VALUENE"], self._handle, zero, None)
        return self

    def _apply(self, op: object, result: Type) -> Matrix:
        output = empty(result, self.shape)
        lib.GrB_Matrix_apply(output._handle, None, None, op, self._handle, None)
        return output

    def astype(self, dtype: DTypeLike) -> Matrix:
        result = type_for(dtype)
        return self._apply(result.operators["IDENTITY"], result)

    def conj(self) -> Matrix:
        return self._apply(self._type.operators["CONJ"], self._type) if self._type.is_complex else self

    def __neg__(self) -> Matrix:
        return self._apply(self._type.operators["AINV"], self._type)

    def __abs__(self) -> Matrix:
        return self._apply(self._type.operators["ABS"], type_for(np.empty(0, self.dtype).real.dtype))

    @property
    def T(self) -> Matrix:
        """The library keeps it while there is room, so only the first use costs anything."""
        output = empty(self._type, (self.shape[1], self.shape[0]))
        lib.GrB_transpose(output._handle, None, None, self._handle, None)
        return output

    def _scale(self, op: str, result: Type, argument: object) -> Matrix:
        output = empty(result, self.shape)
        apply = result.functions["Matrix_apply_BinaryOp2nd"]
        apply(output._handle, None, None, result.operators[op], self._handle, argument, None)
        return output

    def _merge(self, op: str, other: Any) -> Any:
        """An absent entry is 0, which times infinity is NaN. A sum with a dense array is dense."""
        is_dense = op != "TIMES" and not isinstance(other, Matrix) and not scipy.sparse.issparse(other)
        other = as_matrix(other)
        result = promote(self._type, other._type)
        output = empty(result, self.shape)
        operands = (self._handle, result.zero, other._handle, result.zero)
        lib.GxB_Matrix_eWiseUnion(output._handle, None, None, result.operators[op], *operands, None)
        return output.toarray() if is_dense else output._drop_zeros()

    def __add__(self, other: Any) -> Any:
        if isinstance(other, NUMBERS):
            return self if other == 0 else NotImplemented  # sum() begins with 0
        return self._merge("PLUS", other)

    def __sub__(self, other: Any) -> Any:
        return NotImplemented if isinstance(other, NUMBERS) else self._merge("MINUS", other)

    def __rsub__(self, other: Any) -> Any:
        return NotImplemented if isinstance(other, NUMBERS) else self._merge("RMINUS", other)

    def __mul__(self, other: Any) -> Any:
        """Entry by entry."""
        if isinstance(other, NUMBERS):
            return self._scale("TIMES", *promote_by(self._type, other))
        return self._merge("TIMES", other)

    __radd__ = __add__
    __rmul__ = multiply = __mul__

    def __truediv__(self, number: Number) -> Matrix:
        if not isinstance(number, NUMBERS):
            return NotImplemented
        return self._scale("DIV", *promote_by(as_inexact(self._type), number))

    def sum(self, axis: int | None = None) -> Any:
        result = _vector.sum_type(self._type)
        if axis is None:
            value = result.c_type()
            result.functions["Matrix_reduce"](byref(value), None, result.monoids["PLUS"], self._handle, None)
            return value.value
        lines = self.T if range(2)[axis] == 0 else self
        sums = _vector.filled(result, lines.shape[0], 0)
        lib.GrB_Matrix_reduce_Monoid(
            sums._handle, None, result.operators["PLUS"], result.monoids["PLUS"], lines._handle, None
        )
        return sums.to_numpy()

    def diagonal(self) -> Array:
        size = min(self.shape)
        entries = _vector.empty(self._type, size)
        lib.GxB_Vector_diag(entries._handle, self._handle, Index(0), None)
        return _vector.fill_gaps(entries._handle, self._type, size, 0).to_numpy()

    @overload
    def mxv(self, x: Vector, semiring: str = ..., mask: Vector | ArrayLike | None = ...) -> Vector: ...
    @overload
    def mxv(self, x: ArrayLike, semiring: str = ..., mask: Vector | ArrayLike | None = ...) -> Array: ...

    def mxv(self, x: Any, semiring: str = "plus_times", mask: Vector | ArrayLike | None = None) -> Any:
        """The product over a semiring, such as "min_plus", in the rows where the mask is true.

        Any other row, and one with no entry, has the addition's identity: 0 for plus, and the largest value for min.
        """
        if not isinstance(x, Vector):
            return self.mxv(Vector(x), semiring, mask).to_numpy()
        result = product_type(semiring, self._type, x._type)
        admitted = None if mask is None else (mask if isinstance(mask, Vector) else Vector(mask, bool))._handle
        y = _vector.filled(result, self.shape[0], result.identity(semiring))
        lib.GrB_mxv(
            y._handle, admitted, result.operators["SECOND"], result.semirings[semiring], self._handle, x._handle, None
        )
        return y

    def mxm(self, other: Any, semiring: str = "plus_times", mask: Any = None) -> Matrix:
        """The product over a semiring, where the mask has a true entry. A result of 0 stays an entry."""
        other = as_matrix(other)
        result = product_type(semiring, self._type, other._type)
        output = empty(result, (self.shape[0], other.shape[1]))
        admitted = None if mask is None else as_matrix(mask)._handle
        lib.GrB_mxm(output._handle, admitted, None, result.semirings[semiring], self._handle, other._handle, None)
        return output

    def _times_vector(self, x: Vector) -> Vector:
        """With no empty row there is no gap to fill, and it is the one call that C would make."""
        if self._has_empty_rows:
            return self.mxv(x)
        result = self._type if x._type is self._type else promote(self._type, x._type)
        y = _vector.empty(result, self.shape[0])
        lib.GrB_mxv(y._handle, None, None, result.semirings["plus_times"], self._handle, x._handle, None)
        if self._has_empty_rows is None:
            count = Index()
            lib.GrB_Vector_nvals(byref(count), y._handle)
            self._has_empty_rows = count.value < self.shape[0]
            return _vector.fill_gaps(y._handle, result, len(y), 0) if self._has_empty_rows else y
        return y

    def _times_array(self, values: ArrayLike) -> Array:
        array, its_type = plain_array(values)
        if array.ndim == 1:
            return self._times_vector(Vector(array)).to_numpy()
        if array.ndim != 2:
            raise InvalidValueError(f"a matrix cannot be multiplied by an array of the shape {array.shape}")
        if array.shape[1] == 1:
            return self._times_array(array[:, 0])[:, np.newaxis]
        return self.mxm(adopt(_transfer.upload_dense(array), its_type, (array.shape[0], array.shape[1]))).toarray()

    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Any) -> Any: ...

    def __matmul__(self, other: Any) -> Any:
        """A Vector gives a Vector, a dense array a dense array, and anything sparse a Matrix."""
        if isinstance(other, Vector):
            return self._times_vector(other)
        if isinstance(other, Matrix) or scipy.sparse.issparse(other):
            return self.mxm(other)._drop_zeros()
        return self._times_array(other)

    def __rmatmul__(self, other: Any) -> Any:
        if isinstance(other, Vector):
            return self.T.mxv(other)
        if scipy.sparse.issparse(other):
            return Matrix(other) @ self
        return (self.T @ np.asarray(other).T).T

    # These make it a LinearOperator to scipy.sparse.linalg.
    dot = matvec = matmat = __matmul__

    def rmatvec(self, other: Any) -> Any:
        return (self.T @ other.conj()).conj()

    rmatmat = rmatvec


def as_matrix(source: Any) -> Matrix:
    return source if isinstance(source, Matrix) else Matrix(source)


def adopt(handle: MatrixHandle, values: Type, shape: Shape) -> Matrix:
    matrix = Matrix.__new__(Matrix)
    matrix._handle = handle
    matrix._type = values
    matrix.shape = shape
    return matrix


def empty(values: Type, shape: Shape) -> Matrix:
    handle = MatrixHandle()
    lib.GrB_Matrix_new(byref(handle), values.handle, *map(Index, shape))
    return adopt(handle, values, shape)
