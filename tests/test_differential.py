#!/usr/bin/env python3
"""Runs differential/calls.c on clGraphBLAS and on SuiteSparse:GraphBLAS, and compares what the two print."""

import argparse
import math
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

CALLS_PER_EPISODE = 25


def episodes_of(program, palette, count):
    """Returns each episode's lines. An episode in which the program dies is cut short, and the rest still run."""
    episodes, first = defaultdict(list), 0
    while first < count:
        done = subprocess.run([program, str(palette), str(first), str(count)], stdout=subprocess.PIPE, text=True)
        for line in done.stdout.splitlines():
            number, _, call = line.partition(" ")
            episodes[int(number)].append(call)
        first = next((number + 1 for number in range(first, count) if len(episodes[number]) < CALLS_PER_EPISODE), count)
    return episodes


def same_word(ours, theirs):
    """A value after ~ may differ by rounding."""
    (place, tilde, value), (their_place, _, their_value) = ours.partition("~"), theirs.partition("~")
    return ours == theirs or bool(tilde and their_value) and place == their_place and math.isclose(float(value), float(their_value), rel_tol=1e-4, abs_tol=1e-4)


def same_line(ours, theirs):
    ours, theirs = ours.split(), theirs.split()
    return len(ours) == len(theirs) and all(map(same_word, ours, theirs))


def compare(name, ours, theirs, tally):
    """After a difference the two hold different objects, so the rest of the episode says nothing."""
    for call in range(CALLS_PER_EPISODE):
        if call >= len(theirs) or re.search(r"(->|failed with) -102", theirs[call]):
            tally["episodes in which SuiteSparse crashed, hung or ran out of memory"] += 1
            return
        if call < len(ours) and "(spoilt)" in ours[call] and " -> -" in ours[call] and " -> 0" in theirs[call]:
            tally["invalid calls that SuiteSparse let through"] += 1
            return
        if call >= len(ours) or not same_line(ours[call], theirs[call]):
            tally["differences"] += 1
            print(f"{name}, call {call}:\n  ours:   {ours[call][:600] if call < len(ours) else 'crashed'}\n  theirs: {theirs[call][:600]}")
            return
        tally["equal calls"] += 1
        tally["of which refused"] += " -> -" in ours[call]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds calls_clgraphblas and calls_suitesparse")
    parser.add_argument("episodes", type=int, help=f"of {CALLS_PER_EPISODE} calls, for each palette")
    parser.add_argument("palettes", type=int, nargs="+")
    options = parser.parse_args()
    tally = Counter()
    for palette in options.palettes:
        ours, theirs = (episodes_of(options.folder / f"calls_{name}", palette, options.episodes) for name in ("clgraphblas", "suitesparse"))
        for episode in range(options.episodes):
            compare(f"palette {palette}, episode {episode}", ours[episode], theirs[episode], tally)
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    enough = tally["equal calls"] > 0.8 * CALLS_PER_EPISODE * options.episodes * len(options.palettes)
    sys.exit(0 if enough and not tally["differences"] else 1)


if __name__ == "__main__":
    main()
