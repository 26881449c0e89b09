"""Shares the work among processes, and keeps its order.

Each worker has a pipe of its own, which ends when the worker does. The standard pools share one, and wait
for ever if a worker dies halfway through an answer.
"""

from __future__ import annotations

import multiprocessing
import os
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait

from timex_it.batch.stopping import ignore_signals, signals_held, tidying
from timex_it.batch.work import Result, Task, Work
from timex_it.errors import TimexError

_CHUNKS_AHEAD = 4  # for each process: reading waits for writing, so memory stays flat


def results_from_processes(
    work: Work, chunks: Iterable[list[Task]], processes: int
) -> Generator[Result, None, None]:
    with ExitStack() as stack:
        with signals_held():
            pool = _Pool([stack.enter_context(_worker(work)) for _ in range(processes)])
        for chunk in chunks:
            while pool.is_full():
                yield from pool.finished()
                if pool.is_full():
                    pool.collect()
            pool.give(chunk)
            yield from pool.finished()
        while pool.collect():
            yield from pool.finished()


class _Pool:
    """A worker has one chunk at a time, so that the two ends of a pipe never both wait to write."""

    def __init__(self, workers: list[Connection]) -> None:
        self._idle = workers
        self._busy: dict[Connection, int] = {}  # the number of each one's chunk
        self._answers: dict[int, list[Result]] = {}
        self._given = self._returned = 0
        self._most_ahead = len(workers) * _CHUNKS_AHEAD

    def is_full(self) -> bool:
        return not self._idle or self._given - self._returned > self._most_ahead

    def give(self, chunk: list[Task]) -> None:
        worker = self._idle.pop()
        with _reporting_death():
            worker.send(chunk)
        self._busy[worker] = self._given
        self._given += 1

    def collect(self) -> bool:
        """Waits for an answer. False if none is due."""
        if not self._busy:
            return False
        ready = wait(self._busy)
        for worker in [worker for worker in self._busy if worker in ready]:
            with _reporting_death():
                self._answers[self._busy.pop(worker)] = worker.recv()
            self._idle.append(worker)
        return True

    def finished(self) -> Iterator[Result]:
        """The results whose turn has come."""
        while self._returned in self._answers:
            yield from self._answers.pop(self._returned)
            self._returned += 1


@contextmanager
def _reporting_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        message = "a worker process was killed, perhaps for lack of memory: try fewer --jobs"
        raise TimexError(message) from None


@contextmanager
def _worker(work: Work) -> Iterator[Connection]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(work, theirs))
    with ours:
        with theirs:
            process.start()
        try:
            with tidying(process.kill):
                yield ours
        finally:
            process.join()


def _serve(work: Work, parent: Connection) -> None:
    ignore_signals()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError, MemoryError):  # the parent is gone, or reports our end
        while True:
            parent.send(work.do(parent.recv()))


def _end_with_parent() -> None:
    """A parent that gets SIGKILL cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
