"""Writes an output whole or not at all."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import BinaryIO

from timex_it.batch.plan import STANDARD
from timex_it.batch.stopping import tidying
from timex_it.batch.work import Result
from timex_it.document import Scheme
from timex_it.formats import Writer
from timex_it.formats.walking import regular_status


def write_output(path: str, writer: Writer, scheme: Scheme, results: Iterator[Result]) -> None:
    """If faults left no document to write, an earlier file at `path` stays as it is."""
    has_faults, opening = False, []
    for result in results:
        if result.data:
            opening.append(result.data)
        if result.documents:
            break
        has_faults = has_faults or result.fault is not None
    else:
        if has_faults:
            return
    with _opened(path) as stream:
        assemble(writer, scheme, chain(opening, (result.data for result in results)), stream)


def write_file(path: str, data: bytes) -> None:
    with _opened(path) as stream:
        stream.write(data)


def assemble(writer: Writer, scheme: Scheme, rendered: Iterable[bytes], stream: BinaryIO) -> None:
    """Writes a whole output from what the writer rendered. Tables lay it out themselves."""
    if hasattr(writer, "assemble"):
        writer.assemble(scheme, rendered, stream)
    else:
        stream.write(writer.header(scheme))
        for data in rendered:
            stream.write(data)
        stream.write(writer.footer(scheme))


@contextmanager
def _opened(path: str) -> Iterator[BinaryIO]:
    if path == STANDARD:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif not os.path.lexists(path):
        with _replacing(path, None) as replacement:
            yield replacement
    elif os.path.exists(path) and not os.path.isfile(path):  # /dev/null or a pipe: not to be replaced
        with open(path, "wb") as stream:
            yield stream
    else:
        with _replacing(os.path.realpath(path), regular_status(path)) as replacement:
            yield replacement


@contextmanager
def _replacing(path: str, earlier: os.stat_result | None) -> Iterator[BinaryIO]:
    folder = os.path.dirname(path) or os.curdir
    if not os.path.isdir(folder):
        os.makedirs(os.path.realpath(folder), exist_ok=True)
    unfinished = os.path.join(folder, f".timex-it-{os.urandom(6).hex()}.part")
    is_done = False
    with tidying(lambda: None if is_done else os.remove(unfinished)):
        with open(unfinished, "xb") as stream:
            if earlier:  # a private file stays private
                os.chmod(unfinished, stat.S_IMODE(earlier.st_mode))
            yield stream
        os.replace(unfinished, path)
        is_done = True
