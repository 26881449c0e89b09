"""Cuts the inputs into records, and turns each record into the bytes of its output."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from timex_it.batch.plan import STANDARD, Job
from timex_it.dates import date_in_path
from timex_it.errors import TimexError
from timex_it.formats import ReadOptions, Record, describe, load_reader, load_writer
from timex_it.tagger import Tagger

# Enough work to make the trip to another process cheap, and little enough to keep memory flat.
_CHUNK_SIZE, _CHUNK_RECORDS = 200_000, 1000


class Task(NamedTuple):
    """A record to tag. Each file ends with a task that has no content, and a fault if it stopped early."""

    job: Job
    size: int
    line: int | None = None
    content: Any = None
    fault: str | None = None


class Result(NamedTuple):
    job: Job
    size: int  # how much of the input it stands for
    data: bytes = b""
    documents: int = 0
    undated: int = 0
    fault: str | None = None


@dataclass(frozen=True)
class Work:
    tagger: Tagger
    options: ReadOptions
    date: datetime.date | None = None
    date_from_name: bool = False

    def chunks(self, jobs: Iterable[Job]) -> Iterator[list[Task]]:
        chunk, size = [], 0
        for job in jobs:
            for task in self._tasks(job):
                chunk.append(task)
                size += task.size
                if size >= _CHUNK_SIZE or len(chunk) >= _CHUNK_RECORDS:
                    yield chunk
                    chunk, size = [], 0
        yield chunk

    def do(self, chunk: list[Task]) -> list[Result]:
        return [self._result(task) for task in chunk]

    def _tasks(self, job: Job) -> Iterator[Task]:
        path, left, fault = job.input.path, job.input.size, None
        try:
            is_file = path != STANDARD
            with open(path if is_file else 0, "rb", closefd=is_file) as stream:
                for line, content in load_reader(job.input.format).split(stream, self.options):
                    size = _size_of(content)
                    left -= size
                    yield Task(job, size, line, content)
        except Exception as error:
            fault = _describe(error, job)
        yield Task(job, max(left, 0), fault=fault)

    def _result(self, task: Task) -> Result:
        job = task.job
        if task.content is None:
            return Result(job, task.size, fault=task.fault)
        record = Record(job.input.stem, task.line, task.content)
        rendered, undated = [], 0
        try:
            for document in load_reader(job.input.format).parse(record, self.options):
                if document.date is None:
                    document.date = (self.date_from_name and date_in_path(job.input.path)) or self.date
                    undated += document.date is None
                rendered.append(load_writer(job.writer).render(self.tagger.annotate(document)))
        except Exception as error:  # even a bug of ours must not cost the rest of the batch
            return Result(job, task.size, _left_as_it_was(task), fault=_describe(error, job, task.line))
        return Result(job, task.size, b"".join(rendered), len(rendered), undated)


def _left_as_it_was(task: Task) -> bytes:
    """A file that is tagged in place keeps the documents that failed, or it would lose text and structure."""
    entry, share = task.job.input.format, task.content
    if entry is None or task.job.writer != entry.in_place:
        return b""
    return bytes(share.byte_order_mark + share.markup.encode(share.encoding))


def _size_of(content: object) -> int:
    if isinstance(content, str | bytes):
        return len(content)
    return sum(map(_size_of, content)) if isinstance(content, tuple | list) else 0


def _describe(error: Exception, job: Job, line: int | None = None) -> str:
    if isinstance(error, MemoryError):
        error = TimexError("not enough memory")
    elif not isinstance(error, TimexError | OSError):
        error = TimexError(f"internal error: {error!r:.200}")
    return describe(error, job.input.name if job.input.path == STANDARD else job.input.path, line)
