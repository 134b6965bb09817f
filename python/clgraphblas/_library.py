"""The C library, through ctypes, which releases the GIL for each call.

Functions have no declared argument types, since checking those would double a call's cost. So a Python int passes as a
C int, and anything wider must be wrapped, as in Index(n).
"""

import atexit
import ctypes
import os
import sys
import threading
from collections.abc import Callable
from ctypes import Structure, byref, c_bool, c_char, c_char_p, c_size_t, c_uint32, c_void_p
from ctypes import c_uint64 as Index
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

__all__ = ["Index"]

_NONBLOCKING = 0
NO_VALUE = 1


class Error(Exception):
    """A call to the library failed."""


class InvalidValueError(Error, ValueError):
    """An argument or a file is wrong."""


class InvalidIndexError(Error, IndexError):
    """An index is outside the dimensions."""


class OutOfMemoryError(Error, MemoryError):
    """The device or the host has no room."""


class DeviceError(Error, RuntimeError):
    """There is no device, or it cannot be used."""


_ERRORS: dict[int, type[Error]] = {
    -3: InvalidValueError,
    -4: InvalidIndexError,
    -5: InvalidValueError,
    -6: InvalidValueError,
    -101: DeviceError,
    -102: OutOfMemoryError,
    -104: DeviceError,
    -105: InvalidIndexError,
}


def load(name: str, version: int, mode: int = ctypes.DEFAULT_MODE) -> ctypes.CDLL:
    file = f"lib{name}.{version}.dylib" if sys.platform == "darwin" else f"lib{name}.so.{version}"
    try:
        return ctypes.CDLL(str(Path(__file__).parent / "lib" / file), mode)
    except OSError as error:
        raise DeviceError(
            f"{error}; install the OpenCL loader (the package ocl-icd-libopencl1), and your GPU vendor's OpenCL "
            "driver, or the package pocl-opencl-icd to run on the CPU"
        ) from error


class _Library:
    """Each C function is an attribute that raises on failure. The first use starts the library."""

    def __init__(self) -> None:
        self._running: ctypes.CDLL | None = None
        self._renew_lock()
        os.register_at_fork(after_in_child=self._renew_lock)

    def _renew_lock(self) -> None:
        self._lock = threading.Lock()

    def start(self) -> ctypes.CDLL:
        with self._lock:
            if self._running is None:
                library = load("clgraphblas", 0)
                library.clgb_last_error.restype = c_char_p
                self._last_error = library.clgb_last_error
                self._check(library.GrB_init(_NONBLOCKING), None, None)
                atexit.register(library.GrB_finalize)  # a driver must not be at work while the process ends
                MatrixHandle.free = library.GrB_Matrix_free
                VectorHandle.free = library.GrB_Vector_free
                ScalarHandle.free = library.GrB_Scalar_free
                self._running = library
            return self._running

    def _check(self, info: Any, _function: object, _arguments: object) -> Any:
        if info < 0:
            raise _ERRORS.get(info, Error)(self._last_error().decode(errors="replace"))
        return info

    def __getattr__(self, name: str) -> Callable[..., int]:
        if not name.startswith(("GrB_", "GxB_", "clgb_")):
            raise AttributeError(name)
        function = self.start()[name]
        function.errcheck = self._check
        setattr(self, name, function)
        return function


lib = _Library()


class Handle(c_void_p):
    """Owns an object of the library."""

    free: ClassVar[Callable[..., int]]

    def __del__(self, address_of: Callable[..., object] = byref) -> None:  # globals may be gone at exit
        if self:
            type(self).free(address_of(self))


class MatrixHandle(Handle):
    pass


class VectorHandle(Handle):
    pass


class ScalarHandle(Handle):
    pass


@cache
def predefined(*names: str) -> c_void_p:
    """The first of these objects that the library has."""
    library = lib.start()
    for name in names:
        if hasattr(library, name):
            return c_void_p.in_dll(library, name)
    raise InvalidValueError(f"the library has no {names[-1]}")


class _DeviceInfo(Structure):
    _fields_ = (
        *((name, c_char * 256) for name in ("platform", "name", "version", "driver")),
        *((name, c_bool) for name in ("is_gpu", "has_fp64", "has_int64_atomics", "is_default")),
        ("compute_units", c_uint32),
        ("max_work_group", c_size_t),
        *((name, Index) for name in ("memory_bytes", "max_buffer_bytes", "local_memory_bytes")),
    )


def device() -> dict[str, Any]:
    """Describes the device in use: the best GPU, or that of the file that CLGB_CONTEXT names."""
    info = _DeviceInfo()
    lib.clgb_Context_describe(None, byref(info), None, None)
    fields = {field[0]: getattr(info, field[0]) for field in info._fields_}
    return {
        name: value.decode(errors="replace") if isinstance(value, bytes) else value for name, value in fields.items()
    }
