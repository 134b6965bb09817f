"""Errors, files, threads, signals and the ends of processes."""

import bz2
import io
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

import clgraphblas as cg

RING = scipy.sparse.eye_array(5, k=1) + scipy.sparse.eye_array(5, k=-4)
ENDLESS = {"tolerance": 0, "iterations": 2**31 - 1}


def test_errors_carry_the_librarys_message():
    M = cg.Matrix(RING)
    with pytest.raises(ValueError, match="GrB_mxv.*4"):
        M @ np.ones(4)
    with pytest.raises(cg.Error, match="negative"):
        cg.sssp(-M, 0)
    with pytest.raises(IndexError, match="no vertex -1"):
        cg.bfs(M, -1)
    with pytest.raises(ValueError, match="no semiring 'best_plus'"):
        M.mxv(np.ones(5), "best_plus")
    stray = RING.tocsr()
    stray.indices[0] = 5
    with pytest.raises(IndexError, match="outside"):
        cg.Matrix(stray)


def test_files_and_streams(tmp_path):
    text = "To;From;Weight\nZoë;Ann;0,5\n".encode()
    (tmp_path / "g.csv").write_bytes(text)
    for M in (cg.read(tmp_path / "g.csv"), cg.read(bz2.BZ2File(io.BytesIO(bz2.compress(text))))):
        assert (M.vertices.tolist(), M.toarray().tolist()) == (["Ann", "Zoë"], [[0, 0.5], [0, 0]])
    assert cg.read(io.BytesIO(b"7 8 9\n"), columns=(3, 1)).vertices.tolist() == [7, 9]
    complex_file = b"%%MatrixMarket matrix coordinate complex general\n1 2 1\n1 2 3 4\n"
    assert cg.read(io.BytesIO(complex_file)).toarray().tolist() == [[0, 3 + 4j]]
    with pytest.raises(ValueError, match="line 2"):
        cg.read(io.BytesIO(b"1 2\n3\n"))
    with pytest.raises(EOFError):
        cg.read(bz2.BZ2File(io.BytesIO(bz2.compress(text)[:-9])))
    with pytest.raises(FileNotFoundError):
        cg.read(tmp_path / "absent.csv")


def test_objects_pickle_and_show_themselves():
    M, v = pickle.loads(pickle.dumps((cg.read(io.BytesIO(b"a b 2\n")), cg.Vector([1, 2]))))
    assert (M.vertices.tolist(), M.toarray().tolist()) == (["a", "b"], [[0, 2], [0, 0]])
    assert repr(M) == "<clgraphblas.Matrix of 2 x 2 float64, with 1 entries>"
    assert repr(v) == "<clgraphblas.Vector of 2 int64: [1 2]>"


def test_another_thread_runs_during_an_algorithm_and_can_interrupt_it():
    has_begun = threading.Event()
    interrupter = threading.Thread(target=lambda: has_begun.wait() and os.kill(os.getpid(), signal.SIGINT))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupter.start()
    with pytest.raises(KeyboardInterrupt):
        cg.pagerank(RING, **ENDLESS, progress=lambda *_: has_begun.set())
    interrupter.join()
    assert signal.signal(signal.SIGINT, previous) is signal.default_int_handler
    assert cg.pagerank(RING) == pytest.approx([0.2] * 5)


def test_progress_is_heard_or_shown(capsys):
    heard = []
    cg.pagerank(RING, tolerance=0, iterations=3, progress=lambda *report: heard.append(report))
    assert heard == [(1, 3), (2, 3), (3, 3)]
    assert capsys.readouterr().err == ""
    cg.pagerank(RING, tolerance=0, iterations=3, progress=True)
    assert "100%" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        cg.pagerank(RING, **ENDLESS, progress=lambda *_: 1 / 0)


def test_with_no_driver_the_first_use_says_what_to_install(run_python, tmp_path):
    program = """
        import clgraphblas as cg
        try: cg.Vector([1.0])
        except cg.DeviceError as error: print(error)"""
    assert "install your GPU vendor's OpenCL driver" in run_python(program, OCL_ICD_VENDORS=str(tmp_path))


def test_fork_and_exit(run_python):
    program = """
        import os, sys, clgraphblas as cg
        def in_child():
            if os.fork() == 0:
                try: print(cg.Vector([1.0, 2.0]).sum())
                except cg.DeviceError as error: print("spawn" in str(error))
                sys.exit()
            assert os.wait()[1] == 0
        in_child()
        kept = [cg.Vector([1.0, 2.0])]
        in_child()
        kept += [kept, kept[0] * 2.0]"""
    assert run_python(program) == "3.0\nTrue\n"


def test_clgb_comes_with_it():
    clgb = Path(sys.executable).with_name("clgb")
    assert subprocess.run([clgb, "wcc", "-"], input=b"4 5\n", capture_output=True, check=True).stdout == b"4 4\n5 4\n"


def test_python_graphblas_runs_on_it_beside_the_package(run_python):
    program = """
        import clgraphblas as cg
        cg.enable_python_graphblas()
        import graphblas as gb
        A = gb.Matrix.from_coo([0, 1], [1, 0], [2.0, 3.0])
        print(gb.ss.about["library_about"][:11], A.reduce_scalar().new().value, cg.wcc(gb.io.to_scipy_sparse(A)))"""
    assert run_python(program) == "clGraphBLAS 5.0 [0 0]\n"
    too_late = """
        import suitesparse_graphblas, clgraphblas as cg
        try: cg.enable_python_graphblas()
        except cg.Error as error: print(error)"""
    assert "before `import graphblas`" in run_python(too_late)
