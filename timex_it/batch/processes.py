"""Shares the work among processes, and keeps its order."""

from __future__ import annotations

import signal
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

from timex_it.batch.work import Result, Task, Work
from timex_it.errors import TimexError

_CHUNKS_AHEAD = 4  # for each process: reading waits for writing, so memory stays flat

_work: Work  # set once in each worker


def results_from_processes(
    work: Work, chunks: Iterable[list[Task]], processes: int
) -> Generator[Result, None, None]:
    pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=(work,))
    pending: deque[Future[list[Result]]] = deque()
    try:
        for chunk in chunks:
            pending.append(pool.submit(_do, chunk))
            while pending and (pending[0].done() or len(pending) >= processes * _CHUNKS_AHEAD):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        raise TimexError(
            "a worker process was killed, perhaps for lack of memory: try fewer --jobs"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Work) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _do(chunk: list[Task]) -> list[Result]:
    # Ctrl-C reaches the workers too. It should cut a long job short, but an idle worker would print it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return _work.do(chunk)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
