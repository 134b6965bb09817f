"""The tests of NetworkX's that do not apply, each with its reason."""

from collections.abc import Iterable
from typing import Any

import pytest

SKIPPED: dict[str, tuple[str, ...]] = {}


def mark(items: Iterable[Any]) -> None:
    reasons = {test: reason for reason, tests in SKIPPED.items() for test in tests}
    for item in items:
        if reason := reasons.get(f"{item.path.stem}::{item.originalname}"):
            item.add_marker(pytest.mark.skip(reason=reason))
