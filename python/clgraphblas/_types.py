"""NumPy's types as the library's, with their operators."""

import ctypes
import warnings
from collections.abc import Callable
from ctypes import Structure, byref, c_void_p
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._library import InvalidValueError, ScalarHandle, device, lib, predefined

Array = NDArray[Any]
Number = bool | int | float | complex | np.number[Any] | np.bool_
NUMBERS = (float, int, complex, np.number, np.bool_)

_NAMES = {"b": "BOOL", "i": "INT{}", "u": "UINT{}", "f": "FP{}", "c": "FC{}"}
# What the additions and multiplications are called among booleans.
_LOGICAL = {"PLUS": "LOR", "MAX": "LOR", "OR": "LOR", "TIMES": "LAND", "MIN": "LAND", "AND": "LAND", "XOR": "LXOR"}


class _Complex(Structure):
    """A pair of reals passes to a function as C's complex types do."""

    def __init__(self, value: complex = 0) -> None:
        super().__init__(value.real, value.imag)

    @property
    def value(self) -> complex:
        return complex(self.real, self.imag)


class _Complex32(_Complex):
    _fields_ = (("real", ctypes.c_float), ("imag", ctypes.c_float))


class _Complex64(_Complex):
    _fields_ = (("real", ctypes.c_double), ("imag", ctypes.c_double))


class _Names(dict[str, Any]):
    def __init__(self, find: Callable[[str], Any]) -> None:
        self._find = find

    def __missing__(self, name: str) -> Any:
        self[name] = self._find(name)
        return self[name]


class Type:
    """`operators["PLUS"]` is GrB_PLUS_FP64, `functions["Vector_reduce"]` is GrB_Vector_reduce_FP64, and so on."""

    def __init__(self, dtype: np.dtype[Any]) -> None:
        self.dtype = dtype
        self.is_complex = dtype.kind == "c"
        self.name = name = _NAMES[dtype.kind].format(dtype.itemsize * (4 if self.is_complex else 8))
        prefix = "GxB" if self.is_complex else "GrB"
        self.handle = predefined(f"{prefix}_{name}")
        complexes = {"FC32": _Complex32, "FC64": _Complex64}
        self.c_type: Callable[..., Any] = complexes.get(name) or np.ctypeslib.as_ctypes_type(dtype)
        self.functions = _Names(lambda function: getattr(lib, f"{prefix}_{function}_{name}"))
        self.operators = _Names(lambda op: predefined(f"GrB_{op}_{name}", f"GxB_{op}_{name}"))
        self.monoids = _Names(lambda op: predefined(f"GxB_{self._spell(op)}_{name}_MONOID"))
        self.semirings = _Names(self._find_semiring)

    def _spell(self, operator: str) -> str:
        return _LOGICAL.get(operator, operator) if self.dtype.kind == "b" else operator

    def _find_semiring(self, name: str) -> c_void_p:
        try:
            return predefined(f"GxB_{'_'.join(map(self._spell, _split_semiring(name)))}_{self.name}")
        except InvalidValueError:
            raise InvalidValueError(
                f"there is no semiring {name!r} on {self.dtype}; the addition is plus, times, min, max, any, or, and "
                "or xor, and the multiplication one of those or minus, div, first, second or pair"
            ) from None

    def identity(self, semiring: str) -> Number:
        addition = _split_semiring(semiring)[0]
        if addition in ("MIN", "MAX") and self.dtype.kind != "b":
            limits = np.iinfo(self.dtype) if self.dtype.kind in "iu" else None
            lowest, highest = (limits.min, limits.max) if limits else (-np.inf, np.inf)
            return highest if addition == "MIN" else lowest
        return int(addition in ("TIMES", "MIN", "AND", "LAND"))

    @cached_property
    def zero(self) -> ScalarHandle:
        scalar = ScalarHandle()
        lib.GrB_Scalar_new(byref(scalar), self.handle)
        self.functions["Scalar_setElement"](scalar, self.c_type(0))
        return scalar


def _split_semiring(name: str) -> tuple[str, str]:
    addition, _, multiplication = name.upper().replace("-", "_").partition("_")
    return addition, multiplication


@cache
def _type_of(dtype: np.dtype[Any]) -> Type:
    return Type(dtype)


def type_for(wanted: DTypeLike) -> Type:
    dtype = np.dtype(wanted)
    if dtype.kind not in _NAMES:
        raise TypeError(f"the values must be numbers, and these are of type {dtype}")
    least, most = {"f": (4, 8), "c": (8, 16)}.get(dtype.kind, (1, 8))
    if dtype.itemsize > most:
        warnings.warn(f"no device has {dtype}, so it is rounded to double precision", RuntimeWarning, stacklevel=4)
    return _type_of(np.dtype(f"{dtype.kind}{min(max(dtype.itemsize, least), most)}"))


@cache
def promote(left: Type, right: Type) -> Type:
    return type_for(np.result_type(left.dtype, right.dtype))


def product_type(semiring: str, left: Type, right: Type) -> Type:
    is_logical = _split_semiring(semiring)[0].removeprefix("L") in ("OR", "AND", "XOR")
    return type_for(bool) if is_logical else promote(left, right)


def promote_by(left: Type, number: Number) -> tuple[Type, Any]:
    """The type of an operation with a number, in which a Python number is weak; and the number as its argument."""
    if type(number) is float and left.dtype.kind == "f":
        return left, left.c_type(number)
    result = type_for(np.result_type(left.dtype, number))
    return result, result.c_type(np.array(number, result.dtype).item())


def as_inexact(exact: Type) -> Type:
    return exact if exact.dtype.kind in "fc" else widest_real()


@cache
def widest_real() -> Type:
    return type_for(np.float64 if device()["has_fp64"] else np.float32)


def plain_array(values: ArrayLike, dtype: DTypeLike | None = None) -> tuple[Array, Type]:
    """As the library reads it: contiguous, aligned, and in native byte order."""
    array = np.asarray(values, dtype)
    result = type_for(array.dtype)
    return np.require(array, result.dtype, ("C", "A")), result


def address(array: Array) -> c_void_p:
    """It keeps the array alive."""
    return array.ctypes.data_as(c_void_p)
