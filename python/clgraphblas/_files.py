"""Matrices and graphs from files."""

import ctypes
import logging
import os
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char,
    c_char_p,
    c_int,
    c_int64,
    c_size_t,
    c_uint32,
    c_void_p,
)
from typing import IO, Any

import numpy as np
import scipy.sparse
from numpy.typing import DTypeLike

from . import _matrix
from ._jobs import Progress, job
from ._library import Index, InvalidValueError, MatrixHandle, lib
from ._transfer import Shape, count_entries
from ._types import Array, address, type_for

_FORMATS = (None, "mtx", "edges", "dimacs", "metis")  # in the order of clgb_FileFormat
_INVALID_VALUE = -3
_ReadFunction = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t, POINTER(c_size_t))
_FILE_TYPES = {b"bool": bool, b"int64_t": np.int64, b"float": np.float32, b"double": np.float64}


class _Input(Structure):
    _fields_ = (("name", c_char_p), ("read", _ReadFunction), ("state", c_void_p), ("size", Index))


class _GraphFile(Structure):
    _fields_ = (
        ("input", _Input),
        ("vertex_list", _Input),
        ("format", c_int),
        ("type", c_void_p),
        ("dup", c_void_p),
        ("ignores_weights", c_bool),
        ("is_matrix", c_bool),
        ("columns", c_char_p),
        ("header", c_int64),
        ("separator", c_char),
        ("decimal", c_char),
        ("has_names", c_bool),
        ("shares", c_uint32 * 2),
    )


class _Graph(Structure):
    _fields_ = (
        ("A", c_void_p),
        ("numbers", POINTER(Index)),
        ("names", POINTER(c_char_p)),
        *((name, c_bool) for name in ("is_signed", "has_weights", "is_undirected")),
        ("format", c_int),
        ("columns", c_size_t),
        ("notes", c_char_p),
        ("share", Index * 3),
    )


def _input_of(file: str | os.PathLike[str] | IO[bytes], raised: list[BaseException]) -> _Input:
    if isinstance(file, (str, os.PathLike)):
        os.stat(file)  # for Python's own exception
        return _Input(os.fsencode(file))

    def give(_state: object, room: int, size: int, length: Any) -> int:
        try:
            data = file.read(size)
            if isinstance(data, str):
                raise TypeError('open the file in binary mode, "rb"')
            ctypes.memmove(room, data, len(data))
            length[0] = len(data)
        except BaseException as error:  # noqa: BLE001
            raised.append(error)
        return _INVALID_VALUE if raised else 0

    return _Input(os.fsencode(str(getattr(file, "name", "the stream"))), _ReadFunction(give))


def _vertices_of(graph: _Graph, count: int) -> Array | None:
    if graph.names:
        return np.array([name.decode() for name in graph.names[:count]], object)
    if not graph.numbers:
        return None
    numbers = np.ctypeslib.as_array(graph.numbers, (count,))
    return numbers.astype(np.int64 if graph.is_signed or numbers[-1] <= np.iinfo(np.int64).max else np.uint64)


def _from_complex(handle: MatrixHandle, shape: Shape) -> _matrix.Matrix:
    """clgb_COMPLEX has the bytes of complex128, and no casts."""
    count = count_entries(handle)
    rows, cols, values = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count, np.complex128)
    lib.GrB_Matrix_extractTuples_UDT(*map(address, (rows, cols, values)), byref(Index(count)), handle)
    return _matrix.Matrix(scipy.sparse.coo_array((values, (rows, cols)), shape=shape))


def _take_matrix(graph: _Graph, dtype: DTypeLike | None) -> _matrix.Matrix:
    handle = MatrixHandle(graph.A)
    graph.A = None
    rows, cols, name = Index(), Index(), ctypes.create_string_buffer(128)
    lib.GrB_Matrix_nrows(byref(rows), handle)
    lib.GrB_Matrix_ncols(byref(cols), handle)
    lib.GxB_Matrix_type_name(name, handle)
    shape = (rows.value, cols.value)
    if dtype is None and name.value not in _FILE_TYPES:
        return _from_complex(handle, shape)
    matrix = _matrix.adopt(handle, type_for(_FILE_TYPES[name.value] if dtype is None else dtype), shape)
    matrix.vertices = _vertices_of(graph, shape[0])
    return matrix


def read(
    file: str | os.PathLike[str] | IO[bytes],
    dtype: DTypeLike | None = None,
    *,
    weights: bool = True,
    columns: tuple[str | int, ...] | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    names: bool = False,
    format: str | None = None,
    progress: Progress = False,
) -> _matrix.Matrix:
    """Reads a Matrix Market, DIMACS or METIS file, or an edge list such as a CSV file; gzipped or not.

    The options are clgb's flags, which a message names where the file is ambiguous; `header=0` is none. A Matrix's
    `vertices` has the names or numbers of an edge list. What was taken or passed over is logged, at the level INFO.
    """
    if format not in _FORMATS:
        raise InvalidValueError(f"the format is one of {', '.join(map(str, _FORMATS))}, and not {format!r}")
    graph, free = _Graph(), lib.clgb_Graph_free
    try:
        with job("reading", progress) as raised:
            options = _GraphFile(
                input=_input_of(file, raised),
                format=_FORMATS.index(format),
                type=None if dtype is None else type_for(dtype).handle,
                ignores_weights=not weights,
                columns=",".join(f'"{column}"' for column in columns).encode() if columns else None,
                header=-1 if header == 0 else header or 0,
                separator=(separator or "\0").encode(),
                decimal=(decimal or "\0").encode(),
                has_names=names,
            )
            lib.clgb_Graph_load(byref(graph), byref(options))
        for note in graph.notes.decode(errors="replace").splitlines():
            logging.getLogger(__package__).info("%s", note)
        return _take_matrix(graph, dtype)
    finally:
        free(byref(graph))
