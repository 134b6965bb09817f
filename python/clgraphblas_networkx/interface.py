"""What NetworkX's dispatcher calls."""

from collections.abc import Hashable, Iterable
from functools import cache
from importlib import import_module
from inspect import Signature, signature
from itertools import accumulate
from typing import Any

from . import FUNCTIONS
from .graph import Graph
from .support import SUPPORT, Work

# Entries of the adjacency, below which starting the device and its calls would take longer than NetworkX does.
_LEAST_ENTRIES = {Work.ONE_PASS: 200_000, Work.SOME_PASSES: 200_000, Work.MANY_PASSES: 20_000}


@cache
def _signature_of(name: str) -> Signature:
    return signature(getattr(Interface, name))


def _arguments_of(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    bound = _signature_of(name).bind(*args, **kwargs)
    bound.apply_defaults()
    return bound.arguments


def _cache_of(graph: Any) -> dict[Hashable, Any]:
    """NetworkX clears it when the graph changes."""
    kept = getattr(graph, "__networkx_cache__", None)
    return {} if kept is None else kept


def _check_weights(graph: Any, attribute: Hashable) -> bool | str:
    if callable(attribute):
        return "the weight is a function"
    kept = _cache_of(graph)
    if attribute is not None and (__package__, attribute) not in kept:
        try:
            (graph if isinstance(graph, Graph) else Graph(graph)).weights(attribute)
        except NotImplementedError as reason:
            return str(reason)
        kept[__package__, attribute] = True
    return True


class Interface:
    """Each function of the backend is an attribute too."""

    @staticmethod
    def convert_from_nx(graph: Any, **_needed: object) -> Graph:
        return Graph(graph)

    @staticmethod
    def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
        return result.original if isinstance(result, Graph) else result

    @staticmethod
    def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        try:
            arguments = _arguments_of(name, args, kwargs)
        except TypeError as mismatch:
            return str(mismatch)
        support, graph = SUPPORT[name], arguments["G"]
        if support.is_undirected and graph.is_directed():
            return "the graph is directed"
        if support.is_simple and graph.is_multigraph():
            return "the graph is a multigraph"
        for parameter, value in support.needs.items():
            if not isinstance(arguments[parameter], (type(value), int)) or arguments[parameter] != value:
                return f"{parameter} is not {value}"
        if name == "hits":
            return _check_weights(graph, "weight")
        return _check_weights(graph, arguments[support.weight]) if support.weight else True

    @staticmethod
    def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        graph, work = args[0] if args else kwargs["G"], SUPPORT[name].work
        if isinstance(graph, Graph):
            return True
        if work is Work.ONE_PASS and not _cache_of(graph).get("backends", {}).get("clgraphblas"):
            return "to convert the graph would take longer than NetworkX does"
        entries = accumulate(len(neighbours) for _, neighbours in graph.adjacency())
        return any(count >= _LEAST_ENTRIES[work] for count in entries) or "the graph is too small to gain"

    @staticmethod
    def on_start_tests(items: Iterable[Any]) -> None:
        import_module(".skipped", __package__).mark(items)


for _module, _names in FUNCTIONS.items():
    for _name in _names.split():
        setattr(Interface, _name, staticmethod(getattr(import_module(f".{_module}", __package__), _name)))
