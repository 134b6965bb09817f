"""Matrices between SciPy's or NumPy's arrays and the device."""

from ctypes import Structure, byref, c_int, c_void_p
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import DTypeLike

from ._library import Index, InvalidValueError, MatrixHandle, lib
from ._types import Array, Type, address, plain_array, type_for

Shape = tuple[int, int]
_FORMATS = ("csr", "csc", "coo")  # in the order of GrB_Format


class _Arrays(Structure):
    _fields_ = (
        ("type", c_void_p),
        ("index_type", c_void_p),
        ("format", c_int),
        *((name, Index) for name in ("nrows", "ncols", "nvals")),
        *((name, c_void_p) for name in ("indptr", "indices", "values")),
    )


def count_entries(handle: MatrixHandle) -> int:
    count = Index()
    lib.GrB_Matrix_nvals(byref(count), handle)
    return count.value


def _describe_sparse(format: str, shape: Shape, indptr: Array, indices: Array, values: Array) -> _Arrays:
    types = (type_for(array.dtype).handle for array in (values, indices))
    return _Arrays(*types, _FORMATS.index(format), *shape, len(values), *map(address, (indptr, indices, values)))


def _describe_dense(array: Array) -> _Arrays:
    return _Arrays(type_for(array.dtype).handle, None, 0, *array.shape, array.size, None, None, address(array))


def _index_type(shape: Shape, count: int) -> type[np.integer[Any]]:
    return np.int32 if max(*shape, count) <= np.iinfo(np.int32).max else np.int64


def upload_sparse(matrix: Any, dtype: DTypeLike | None) -> tuple[MatrixHandle, Type]:
    if matrix.format not in _FORMATS:
        matrix = matrix.tocoo()
    if matrix.format == "coo":
        indptr, indices = matrix.coords
        count = needed = len(indices)
    else:
        indptr, indices = matrix.indptr, matrix.indices
        count, needed = int(indptr[-1]), matrix.shape[matrix.format == "csc"] + 1
    if len(indptr) != needed or not 0 <= count <= min(len(indices), len(matrix.data)):
        raise InvalidValueError("the lengths of the sparse matrix's arrays do not agree")
    width = np.result_type(indptr, indices, _index_type(matrix.shape, count))
    values, result = plain_array(matrix.data[:count], dtype)
    indptr, indices = plain_array(indptr, width)[0], plain_array(indices[:count], width)[0]
    handle = MatrixHandle()
    arrays = _describe_sparse(matrix.format, matrix.shape, indptr, indices, values)
    lib.clgb_Matrix_upload(byref(handle), byref(arrays), result.operators["PLUS"])
    return handle, result


def upload_dense(array: Array) -> MatrixHandle:
    """Of a plain array. Its zeros are entries."""
    handle = MatrixHandle()
    lib.clgb_Matrix_upload(byref(handle), byref(_describe_dense(array)), None)
    return handle


def download_sparse(handle: MatrixHandle, values: Type, shape: Shape, format: str) -> Any:
    if format not in _FORMATS:
        return download_sparse(handle, values, shape, "coo").asformat(format)
    count = count_entries(handle)
    indptr = np.empty(count if format == "coo" else shape[format == "csc"] + 1, _index_type(shape, count))
    indices, data = np.empty(count, indptr.dtype), np.empty(count, values.dtype)
    lib.clgb_Matrix_download(byref(_describe_sparse(format, shape, indptr, indices, data)), handle)
    parts = (data, (indptr, indices)) if format == "coo" else (data, indices, indptr)
    return getattr(scipy.sparse, f"{format}_array")(parts, shape=shape)


def download_dense(handle: MatrixHandle, values: Type, shape: Shape) -> Array:
    if count_entries(handle) < shape[0] * shape[1]:
        return np.asarray(download_sparse(handle, values, shape, "csr").toarray())
    array = np.empty(shape, values.dtype)
    lib.clgb_Matrix_download(byref(_describe_dense(array)), handle)
    return array
