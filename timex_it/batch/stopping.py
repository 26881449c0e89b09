"""Leaves no worker and no unfinished file behind when a signal ends the command."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_tidy_ups: list[Callable[[], object]] = []


def stop_on_signals() -> None:
    for number in _ENDINGS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)


def ignore_signals() -> None:
    """For a worker: signals reach the whole process group, and the parent alone acts on them."""
    for number in (signal.SIGINT, *_ENDINGS):
        signal.signal(number, signal.SIG_IGN)


@contextmanager
def signals_held() -> Iterator[None]:
    """Signals wait until the block ends. A process started inside it is born deaf to them."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, *_ENDINGS))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def tidying(tidy_up: Callable[[], object]) -> Iterator[None]:
    """Calls `tidy_up` when the block ends, or when a signal ends the process inside it."""
    _tidy_ups.append(tidy_up)
    try:
        yield
    finally:
        with suppress(OSError):
            tidy_up()
        _tidy_ups.remove(tidy_up)


def _stop(number: int, frame: object) -> None:
    # An exception would not do: a finaliser can swallow it, and a second signal can cut its way out short.
    for tidy_up in _tidy_ups:
        with suppress(OSError):
            tidy_up()
    os._exit(128 + number)
