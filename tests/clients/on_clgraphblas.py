"""A pytest plugin for python-graphblas's tests: fixed options, and the failures that are expected."""

import pytest

EXPECTED = {
    "test_ssjit::test_jit_binary": "it gives an FP32 operator a text on doubles, which SuiteSparse's compiler lets through",
    "test_formatting::test_large_iso": "it fills 2^120 positions, and a count of entries has 64 bits here",
    "test_ss_utils::test_openmp_enabled": "it asks whether SuiteSparse was built with OpenMP",
    "test_matrix::test_reduce_row_udf": "it expects a refusal to reduce by a user's binary operator, which works here",
    "test_matrix::test_ss_import_export[methods0-False]": "it imports half the values that a bitmap needs, which SuiteSparse does not notice",
    "test_matrix::test_ss_import_export[methods1-False]": "the same",
}


def pytest_addoption(parser):
    """Without these, the tests draw their backend at random."""
    parser.addoption("--randomly", action="store_true", default=False)
    parser.addoption("--runslow", action="store_true", default=False)
    parser.addoption("--nonblocking", dest="blocking", action="store_false", default=True)


def pytest_collection_modifyitems(items):
    for item in items:
        name = f"{item.path.stem}::{item.name}"
        if name in EXPECTED:
            item.add_marker(pytest.mark.xfail(reason=EXPECTED[name], strict=True))


@pytest.fixture(scope="session", autouse=True)
def is_clgraphblas():
    import graphblas

    assert graphblas.backend == "suitesparse"
    assert graphblas.ss.about["library_about"].startswith("clGraphBLAS")
