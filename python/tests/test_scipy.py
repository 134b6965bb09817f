"""SciPy and NumPy are the oracles. Values are small whole numbers, so that the order of a sum does not matter."""

import operator
import os

import numpy as np
import pytest
import scipy.sparse
import scipy.sparse.linalg
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import clgraphblas as cg

EVERY_TYPE = [np.dtype(code) for code in "?bhilBHILfdFD"]
IS_THOROUGH = os.environ.get("TEST_THOROUGH") == "1"
TYPE_PAIRS = [("d", "d"), ("?", "?"), ("b", "F")]
if IS_THOROUGH:
    TYPE_PAIRS += [(a, EVERY_TYPE[i - shift]) for i, a in enumerate(EVERY_TYPE) for shift in (0, 5)]
sizes = st.integers(0, 7)
type_pairs = st.sampled_from(TYPE_PAIRS)


@st.composite
def dense(draw, shape, dtype):
    """Perhaps strided, read-only, or in the other byte order."""
    parts = draw(arrays(np.int8, (2, *shape), elements=st.integers(-3, 100)))
    values = (parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]).astype(dtype)
    if draw(st.booleans()):
        values = np.repeat(values[::-1], 2, axis=0)[::-2]
    values.flags.writeable = draw(st.booleans())
    return values


@st.composite
def sparse(draw, shape, dtype):
    """Unsorted, with repeats and stored zeros, in any format and index width."""
    count = draw(st.integers(0, 12)) if min(shape) else 0
    rows, cols = (draw(arrays(np.int64, count, elements=st.integers(0, max(size - 1, 0)))) for size in shape)
    values = draw(dense((count,), dtype))
    format = draw(st.sampled_from(["csr", "csc", "coo", "lil"]))
    width = draw(st.sampled_from([np.int32, np.int64]))
    kind = getattr(scipy.sparse, format + draw(st.sampled_from(["_array", "_matrix"])))
    if format not in ("csr", "csc"):
        return kind(scipy.sparse.coo_array((values, (rows.astype(width), cols.astype(width))), shape=shape))
    lines, places = (rows, cols) if format == "csr" else (cols, rows)
    matrix = kind(shape, dtype=dtype)
    matrix.indptr = np.searchsorted(np.sort(lines), np.arange(shape[format == "csc"] + 1)).astype(width)
    matrix.indices, matrix.data = np.repeat(places.astype(width), 2)[::2], values
    matrix.has_sorted_indices = matrix.has_canonical_format = False
    return matrix


def tidy(matrix):
    result = scipy.sparse.csr_array(matrix.copy())
    result.sum_duplicates()
    return result


def assert_same(got, expected):
    if scipy.sparse.issparse(expected):
        got, expected = tidy(got.to_scipy() if isinstance(got, cg.Matrix) else got), tidy(expected)
        assert got.shape == expected.shape
        np.testing.assert_array_equal(got.indptr, expected.indptr)
        np.testing.assert_array_equal(got.indices, expected.indices)
        got, expected = got.data, expected.data
    np.testing.assert_array_equal(np.asarray(got), expected, strict=True)


@given(st.data(), sizes, sizes, type_pairs, st.sampled_from(["csr", "csc", "coo", "dok"]))
def test_a_sparse_array_comes_back_in_canonical_form(data, m, n, types, format):
    A = data.draw(sparse((m, n), types[0]))
    back = cg.Matrix(A).to_scipy(format)
    assert back.format == format
    assert_same(back, A)


@pytest.mark.parametrize("dtype", EVERY_TYPE)
def test_every_type_goes_up_and_is_multiplied(dtype):
    A = scipy.sparse.csr_array(np.array([[1, 0, 100], [0, 3, 2]]).astype(dtype))
    x = np.array([1, 2, 3]).astype(dtype.newbyteorder())
    assert_same(cg.Matrix(A), A)
    assert_same(cg.Matrix(A) @ x, A @ x.astype(dtype))


def test_types_that_no_device_has_become_the_nearest():
    assert cg.Vector(np.ones(2, np.float16)).dtype == np.float32
    with pytest.warns(RuntimeWarning, match="rounded to double"):
        assert cg.Matrix(scipy.sparse.eye_array(2, dtype=np.longdouble)).dtype == np.float64
    with pytest.raises(TypeError, match="must be numbers"):
        cg.Matrix([["a"]])


@given(st.data(), sizes, sizes, type_pairs)
def test_the_zeros_of_a_dense_array_are_no_entries(data, m, n, types):
    values = data.draw(dense((m, n), types[0]))
    assert_same(cg.Matrix(values), scipy.sparse.csr_array(values))
    assert_same(cg.Matrix(values).toarray(), values)


@given(st.data(), sizes, sizes, type_pairs)
def test_products_with_vectors(data, m, n, types):
    A, x, y = data.draw(st.tuples(sparse((m, n), types[0]), dense((n,), types[1]), dense((m,), types[1])))
    M = cg.Matrix(A)
    assert_same(M @ x, tidy(A) @ x)
    assert_same(M @ cg.Vector(x), tidy(A) @ x)
    assert_same(y @ M, y @ tidy(A))


@given(st.data(), sizes, sizes, sizes, type_pairs)
def test_products_with_matrices(data, m, k, n, types):
    A, B = data.draw(st.tuples(sparse((m, k), types[0]), sparse((k, n), types[1])))
    assert_same(cg.Matrix(A) @ cg.Matrix(B), tidy(A) @ tidy(B))
    assert_same(cg.Matrix(A) @ B.toarray(), tidy(A) @ B.toarray())
    assert_same(cg.Matrix(A).T, tidy(A).T)


@given(st.data(), sizes, sizes, type_pairs, st.sampled_from([operator.add, operator.sub, operator.mul]))
def test_entry_by_entry(data, m, n, types, op):
    A, B = data.draw(st.tuples(sparse((m, n), types[0]), sparse((m, n), types[1])))
    assert_same(op(cg.Matrix(A), B), op(tidy(A), tidy(B)))
    if op is operator.add:
        assert_same(B.toarray() + cg.Matrix(A), B.toarray() + tidy(A))


def test_an_absent_entry_times_infinity_is_nan():
    A, B = scipy.sparse.csr_array([[np.inf, 0, 2]]), scipy.sparse.csr_array([[0.0, 5, -2]])
    assert_same(cg.Matrix(A) * B, A * B)


def test_numbers_sums_and_diagonals():
    A = scipy.sparse.csr_array(np.array([[100, 0, -3], [100, 0, 0]], np.int8))
    M = cg.Matrix(A)
    for op in (lambda X: 2 * X, lambda X: X * 0.5, lambda X: X / 4, operator.neg, abs, lambda X: X.diagonal()):
        assert_same(op(M), op(A))
    assert (M.sum(), M.sum(0).tolist(), M.sum(axis=1).tolist()) == (197, [200, 0, -3], [97, 100])


@given(st.data(), sizes, st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv]))
def test_vectors_compute_as_arrays_do(data, n, op):
    x, y = data.draw(st.tuples(dense((n,), float), dense((n,), float)))
    u, v = cg.Vector(x), cg.Vector(y)
    with np.errstate(all="ignore"):
        for got, expected in ((op(u, v), op(x, y)), (op(u, 3), op(x, 3)), (op(np.float64(3), v), op(3, y))):
            assert_same(got, expected)
    assert (u @ v, u.sum(), list(u)) == (x @ y, x.sum(), x.tolist())
    assert u.norm() == pytest.approx(np.linalg.norm(x))


def test_a_change_in_place_reaches_aliases_and_no_copies():
    u = cg.Vector([1.0, 2.0])
    alias, copy = u, u.copy()
    u += u
    assert (list(alias), list(copy)) == ([2, 4], [1, 2])
    with pytest.raises(TypeError, match="does not fit"):
        u *= 1j


@given(st.data(), st.integers(1, 7), st.integers(1, 7))
def test_min_plus_gives_infinity_where_it_has_no_term(data, m, n):
    A, x, mask = data.draw(st.tuples(sparse((m, n), float), dense((n,), float), dense((m,), bool)))
    entries = tidy(A).tocoo()
    expected = np.full(m, np.inf)
    np.minimum.at(expected, entries.row, entries.data + x[entries.col])
    assert_same(cg.Matrix(A).mxv(x, semiring="min_plus", mask=mask), np.where(mask, expected, np.inf))


@pytest.mark.parametrize("solver", [scipy.sparse.linalg.cg, scipy.sparse.linalg.bicg, scipy.sparse.linalg.gmres])
def test_it_is_a_linear_operator(solver):
    A = scipy.sparse.diags_array([-1.0, 4.0, -1.0], offsets=[-1, 0, 1], shape=(30, 30))
    b = np.arange(30.0)
    x, info = solver(cg.Matrix(A), b, rtol=1e-10)
    assert info == 0
    np.testing.assert_allclose(A @ x, b, atol=1e-6)
