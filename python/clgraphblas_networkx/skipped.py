"""The tests of NetworkX's that do not apply, each with its reason."""

from collections.abc import Iterable
from typing import Any

import pytest

SKIPPED: dict[str, tuple[str, ...]] = {
    "it expects the partition that this seed gives NetworkX": (
        "test_louvain::test_karate_club_partition",
        "test_louvain::test_multigraph",
        "test_louvain::test_none_weight_param",
        "test_louvain::test_undirected_selfloops",
    ),
    "it expects components in NetworkX's order, which that does not promise": (
        "test_strongly_connected::test_condensation_mapping_and_members",
    ),
    "it expects sums that are made in another order to have the same last bit": (
        "test_betweenness_centrality_subset::test_equivalence_non_subset",
    ),
}


def mark(items: Iterable[Any]) -> None:
    reasons = {test: reason for reason, tests in SKIPPED.items() for test in tests}
    for item in items:
        if reason := reasons.get(f"{item.path.stem}::{item.originalname}"):
            item.add_marker(pytest.mark.skip(reason=reason))
