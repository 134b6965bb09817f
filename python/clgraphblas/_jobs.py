"""Long calls, which can show their progress and be interrupted."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import CFUNCTYPE, c_void_p
from types import FrameType

from ._library import Error, Index, lib

Listener = Callable[[int, int], object]
Progress = bool | Listener
_ProgressFunction = CFUNCTYPE(None, c_void_p, Index, Index)


@contextmanager
def _bar(label: str) -> Iterator[Listener]:
    from tqdm.auto import tqdm  # it is slow to import

    with tqdm(desc=label, unit_scale=True) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total or None
            bar.update(done - bar.n)

        yield show


@contextmanager
def _deferred_interrupts(raised: list[BaseException]) -> Iterator[None]:
    """Python would run the handler inside a callback, whose exceptions ctypes drops."""
    previous = signal.getsignal(signal.SIGINT)
    if not callable(previous):
        yield
        return

    def handle(number: int, frame: FrameType | None) -> None:
        try:
            previous(number, frame)
        except BaseException as error:  # noqa: BLE001
            raised.append(error)

    signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


@contextmanager
def job(label: str, progress: Progress) -> Iterator[list[BaseException]]:
    """Surrounds one call. What a callback adds to the list stops an algorithm, and is raised afterwards."""
    raised: list[BaseException] = []
    library = lib.start()
    is_main = threading.current_thread() is threading.main_thread()
    with ExitStack() as stack:
        listener = stack.enter_context(_bar(label)) if progress is True else progress

        def hear(_state: object, done: int, total: int) -> None:
            try:
                if listener and not raised:
                    listener(done, total)
            except BaseException as error:  # noqa: BLE001
                raised.append(error)
            if raised:
                library.clgb_Progress_cancel()

        callback = _ProgressFunction(hear)
        if is_main:
            stack.enter_context(_deferred_interrupts(raised))
        try:
            library.clgb_Progress_listen(callback if listener or is_main else None, None)
            yield raised
        except Error:
            if not raised:
                raise
        finally:
            library.clgb_Progress_listen(None, None)
    if raised:
        raise raised[0]
