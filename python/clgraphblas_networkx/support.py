"""What each function declares: the calls that it declines, and when it is worth its cost."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


class Work(Enum):
    """What NetworkX itself would spend, beside the pass over the edges that a conversion takes."""

    ONE_PASS = "one pass or less"
    SOME_PASSES = "some passes"
    MANY_PASSES = "many passes"


@dataclass(frozen=True)
class Support:
    work: Work
    weight: str | None = None  # the parameter that names the attribute
    needs: dict[str, object] = field(default_factory=dict)  # the one value that each of these may have
    is_undirected: bool = False
    is_simple: bool = False


SUPPORT: dict[str, Support] = {}


def supports(
    work: Work, *, weights: str | None = None, undirected: bool = False, simple: bool = False, **needs: object
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        SUPPORT[function.__name__] = Support(work, weights, needs, undirected, simple)
        return function

    return register
