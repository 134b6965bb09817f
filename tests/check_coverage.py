#!/usr/bin/env python3
"""Fails unless these traces, between them, launch a kernel of every name. usage: check_coverage.py TRACE..."""

import json
import re
import sys
from pathlib import Path

NEVER_LAUNCHED = {"trial", "probe", "multiply_queued_dots"}  # the last two run only on NVIDIA

files = (Path(__file__).resolve().parent.parent / "kernels").rglob("*.cl")
kernels = {name for file in files for name in re.findall(r"^KERNEL (\w+)", file.read_text(), re.MULTILINE)}
launched = {event["name"] for path in sys.argv[1:] for event in json.loads(Path(path).read_text()) if event.get("cat") == "kernel"}
if differences := launched ^ (kernels - NEVER_LAUNCHED):
    sys.exit(f"not launched, or not known: {', '.join(sorted(differences))}")
print(f"all {len(launched)} kernels were launched")
