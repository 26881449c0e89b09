"""Cuts the inputs into records, and turns each record into the bytes of its output."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from timex_it.batch.plan import STANDARD, Job
from timex_it.dates import DocumentDate, read_path_date
from timex_it.document import Document
from timex_it.errors import TimexError
from timex_it.formats import ReadOptions, Record, describe, load_folder_writer, load_writer
from timex_it.formats.loading import parse_record, read_records

# Enough work to make the trip to another process cheap, and little enough to keep memory flat.
_CHUNK_SIZE, _CHUNK_RECORDS = 200_000, 1000


class Task(NamedTuple):
    """A record to work on. Each file ends with a task that has none, and a fault if it stopped early."""

    job: Job
    size: int
    record: Record | None = None
    fault: str | None = None


class Result(NamedTuple):
    job: Job
    size: int  # how much of the input it stands for
    data: bytes = b""
    documents: int = 0  # that are in the output
    read: int = 0
    undated: int = 0  # of those that were read
    fault: str | None = None
    line: int | None = None
    ids: tuple[str, ...] = ()
    files: tuple[Mapping[str, bytes], ...] = ()  # for each id, instead of `data`, if the output is a folder
    losses: tuple[str, ...] = ()  # each kind, once for each document that suffers it


@dataclass(frozen=True)
class Work(ABC):
    options: ReadOptions
    date: DocumentDate = field(default_factory=DocumentDate)
    date_from_name: bool = False

    @abstractmethod
    def change(self, document: Document, job: Job) -> tuple[Document | None, list[str]]:
        """What the command makes of a document, or None to leave it out, and what the output will lack."""

    def tasks(self, jobs: Iterable[Job]) -> Iterator[Task]:
        return (task for job in jobs for task in self._tasks(job))

    def do(self, chunk: list[Task]) -> list[Result]:
        return [self._result(task) for task in chunk]

    def _tasks(self, job: Job) -> Iterator[Task]:
        left, fault = job.input.size, None
        try:
            for record in read_records(job.input, self.options):
                size = _size_of([record.content, record.companion])
                left -= size
                yield Task(job, size, record)
        except Exception as error:
            fault = describe_fault(error, job)
        yield Task(job, max(left, 0), fault=fault)

    def _result(self, task: Task) -> Result:
        job, size, record, fault = task
        if record is None:
            return Result(job, size, fault=fault)
        try:
            read = [self._dated(document, job) for document in parse_record(job.input, record, self.options)]
            changes = [self.change(document, job) for document in read]
            kept = [changed for changed, _ in changes if changed]
            data, files = b"", tuple[Mapping[str, bytes], ...]()
            if job.target.writes_folder:
                files = tuple(map(load_folder_writer(job.writer).files, kept))
            else:
                data = b"".join(map(load_writer(job.writer).render, kept))
        except Exception as error:  # even a bug of ours must not cost the rest of the batch
            return Result(job, size, _as_it_was(job, record), fault=describe_fault(error, job, record.line))
        undated, ids = sum(each.date is None for each in read), tuple(str(each.id) for each in kept)
        losses = tuple(loss for _, lost in changes for loss in dict.fromkeys(lost))
        return Result(job, size, data, len(kept), len(read), undated, None, record.line, ids, files, losses)

    def _dated(self, document: Document, job: Job) -> Document:
        if document.date is None:
            named = read_path_date(job.input.path) if self.date_from_name else DocumentDate()
            document.date, document.time = named if named.date else self.date
        return document


def in_chunks(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    chunk, size = [], 0
    for task in tasks:
        chunk.append(task)
        size += task.size
        if size >= _CHUNK_SIZE or len(chunk) >= _CHUNK_RECORDS:
            yield chunk
            chunk, size = [], 0
    yield chunk


def _as_it_was(job: Job, record: Record) -> bytes:
    """A file that is tagged in place keeps every document, or it would lose text and structure."""
    return getattr(record.content, "as_it_was", b"") if job.is_in_place else b""


def _size_of(content: object) -> int:
    if isinstance(content, str | bytes):
        return len(content)
    return sum(map(_size_of, content)) if isinstance(content, tuple | list) else 0


def describe_fault(error: Exception, job: Job, line: int | None = None) -> str:
    if isinstance(error, MemoryError):
        error = TimexError("not enough memory")
    elif not isinstance(error, TimexError | OSError):
        error = TimexError(f"internal error: {error!r:.200}")
    return describe(error, job.input.name if job.input.path == STANDARD else job.input.path, line)
