"""Reads the JSON of a benchmark run, and says which times stand beside which."""

import argparse
import json
import re
import statistics
import sys
from collections import defaultdict

MICROSECONDS = {"ns": 1e-3, "us": 1, "ms": 1e3, "s": 1e6}
OURS = "clGraphBLAS"
# Operations that stand beside another of our own: its title, and its name.
OWN_PEERS = {
    "mxv-fp32-user": ("built-in", "mxv-fp32"),
    "add-user": ("built-in", "add"),
    **{f"mxv-{kind}-queued": ("general kernel", f"mxv-{kind}-general") for kind in ("fp32", "fp64")},
    "values-apply-and-mxv": ("plain product", "values-unchanged-mxv"),
    **{f"changes-{call}-{kind}": ("plain product", f"changes-{call}-none") for call in ("mxv", "vxm") for kind in ("inserts", "removals")},
    **{f"mxv-{kind}": ("plus-times", "mxv-fp32") for kind in ("min-plus", "or-and", "pattern")},
}


def load(path):
    """Returns {(operation, dataset): {library: result}}, with the median of any repetitions, and the failures."""
    with open(path, encoding="utf-8", errors="replace") as file:
        records = json.load(file)["benchmarks"]
    repetitions, failures = defaultdict(list), []
    for record in records:
        name = re.sub("/(real|manual)_time$", "", record["run_name"])
        if record.get("error_message", "").startswith("skipped"):
            continue
        if record.get("error_occurred"):
            failures.append(f"{name}: {record['error_message']}")
        elif record["run_type"] == "iteration":
            repetitions[name].append(record)
    results = defaultdict(dict)
    for name, runs in repetitions.items():
        operation, rest = name.split("/", 1)
        dataset, library = rest.rsplit("/", 1)
        results[operation, dataset][library] = {
            "time": statistics.median(run["real_time"] * MICROSECONDS[run["time_unit"]] for run in runs),
            "rate": statistics.median(run["GB/s"] for run in runs),
            "checked": not runs[0].get("label", "").startswith("unchecked"),
        }
    return results, failures


def load_argument(description):
    """Loads the files that the command line names, or exits with the reason. A case comes whole from its last file."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("json", nargs="+", help="written by bench --benchmark_out=FILE")
    results, failures = {}, []
    for path in parser.parse_args().json:
        try:
            found, failed = load(path)
        except OSError as error:
            sys.exit(f"{parser.prog}: cannot read {path}: {error.strerror}")
        except (ValueError, KeyError, TypeError) as error:
            sys.exit(f"{parser.prog}: {path} is not the whole JSON output of bench ({error})")
        results.update(found)
        failures += failed
    return results, failures


def contexts_of(results):
    return list(dict.fromkeys(name for found in results.values() for name in found if name.startswith(OURS)))


def peer_times(results, context, operation, dataset):
    """Each peer at its best setting. Every count of reading threads stands beside the peer's one thread."""
    times = {}
    title, other = OWN_PEERS.get(operation, (None, None))
    if context in results.get((other, dataset), {}):
        times[title] = results[other, dataset][context]["time"]
    forced = [results.get((f"{operation}-{direction}", dataset), {}) for direction in ("push", "pull")]
    if all(context in found for found in forced):
        times["best direction"] = min(found[context]["time"] for found in forced)
    for library, result in results.get((re.sub(r"threads-\d+", "threads-1", operation), dataset), {}).items():
        family = library.split("(")[0]
        if family != OURS:
            times[family] = min(result["time"], times.get(family, result["time"]))
    return times


def group_of(operation):
    return next((group for group in ("fresh", "frontier", "small", "read", "elements", "values", "changes", "dense") if operation.startswith(group + "-")), operation)
