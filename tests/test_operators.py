#!/usr/bin/env python3
"""Runs differential/operators.c on clGraphBLAS and on SuiteSparse:GraphBLAS, and compares what the two print.

usage: test_operators.py FOLDER STRIDE"""

import cmath
import itertools
import re
import subprocess
import sys
from pathlib import Path

# docs/conformance.md gives the reasons.
DIFFERENT = re.compile(r"GrB_DIAGINDEX_|GxB_FLIPDIAGINDEX_|GxB_POW_INT64|GxB_LDEXP_")


def results_of(program, stride):
    lines = subprocess.run([program, stride], stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return {line.split()[0]: line.split()[1:] for line in lines}


def same(ours, theirs):
    """Inexact values have two parts, and may differ by rounding."""
    if "," not in ours or "," not in theirs:
        return ours == theirs
    x, y = (complex(*map(float, word.split(","))) for word in (ours, theirs))
    if (x.imag or y.imag) and cmath.isinf(x) and cmath.isinf(y):  # a complex number is infinite if either part is
        return True
    return cmath.isclose(x, y, rel_tol=1e-4, abs_tol=1e-5) or (cmath.isnan(x) and cmath.isnan(y))


def main():
    ours, theirs = (results_of(Path(sys.argv[1]) / f"operators_{name}", sys.argv[2]) for name in ("clgraphblas", "suitesparse"))
    compared = [name for name in theirs if not DIFFERENT.match(name)]
    failures = 0
    for name in compared:
        pairs = itertools.zip_longest(ours[name], theirs[name], fillvalue="")
        differences = [(place, x, y) for place, (x, y) in enumerate(pairs) if not same(x, y)]
        if differences:
            failures += 1
            print(name, len(differences), differences[:4])
    print(f"{len(compared)} names compared, {failures} differ")
    sys.exit(1 if failures or len(compared) < 0.9 * len(ours) else 0)


if __name__ == "__main__":
    main()
