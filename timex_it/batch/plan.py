"""Which files are read, in which format, and where each one's annotations go."""

from __future__ import annotations

import os
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from timex_it.errors import InputError
from timex_it.formats import FORMATS, Format, format_of, stem_of

STANDARD = "-"  # the path of standard input and of standard output


class Input(NamedTuple):
    path: str
    name: str  # its path from the folder that was given, or its file name
    stem: str  # the name without its extension
    format: Format | None
    size: int


class Job(NamedTuple):
    input: Input
    output: str
    writer: str


def plan(paths: Sequence[str], output: str, source: Format | None, target: Format | None) -> list[Job]:
    """A job for each input file. Jobs that share an output follow each other."""
    is_mirrored = _is_folder(output, paths)
    inputs = [
        _input(path, name, source)
        for given in paths
        for path, name in _files(given, len(paths) > 1, output if is_mirrored else None)
    ]
    if not inputs:
        raise InputError(f"no files to tag in {', '.join(paths)}")
    if is_mirrored:
        jobs = _mirrored(inputs, output, target or FORMATS["xml"])
    else:
        target = target or _format_named_by(output)
        jobs = [Job(each, output, _writer(target, each if len(inputs) == 1 else None)) for each in inputs]
    _protect_inputs(jobs)
    return jobs


def _is_folder(output: str, paths: Sequence[str]) -> bool:
    if output == STANDARD:
        return False
    if os.path.exists(output):
        return os.path.isdir(output)
    return output.endswith(("/", os.sep)) or (format_of(output) is None and any(map(os.path.isdir, paths)))


def _files(given: str, is_one_of_many: bool, output_folder: str | None) -> Iterator[tuple[str, str]]:
    if given == STANDARD:
        yield given, "stdin"
    elif os.path.isdir(given):
        prefix = os.path.basename(os.path.abspath(given)) + "/" if is_one_of_many else ""
        skipped = {os.path.realpath(output_folder)} if output_folder else set()
        yield from _walk(given, prefix, skipped | {os.path.realpath(given)})
    else:
        yield given, os.path.basename(given)


def _walk(folder: str, prefix: str, skipped: set[str]) -> Iterator[tuple[str, str]]:
    """The files below `folder` by name. `skipped` has the output folder, and stops links that loop."""
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield folder, prefix  # reading it reports why
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__macosx"):
            continue
        if not os.path.isdir(path):
            if format_of(name) is not FORMATS["apf"]:  # it stands beside its source, and has no text
                yield path, prefix + name
        elif (real := os.path.realpath(path)) not in skipped:
            yield from _walk(path, f"{prefix}{name}/", skipped | {real})


def _input(path: str, name: str, source: Format | None) -> Input:
    entry = source or (format_of(name) if os.path.splitext(name)[1] else FORMATS["text"])
    status = _status(0 if path == STANDARD else path)
    return Input(path, name, stem_of(name), entry, status.st_size if status else 0)


def _format_named_by(output: str) -> Format:
    entry = format_of(output)
    if entry and entry.writer:
        return entry
    if (entry and entry.in_place) or not os.path.splitext(output)[1]:
        return FORMATS["xml"]
    written = ", ".join(known.extensions[0] for known in FORMATS.values() if known.writer)
    raise InputError(f"{output}: not a format that timex-it writes ({written}): name one with --to")


def _writer(target: Format, only_input: Input | None) -> str:
    """XML for a file that is marked up already is that file, with tags added."""
    if target.name == "xml" and only_input and only_input.format is FORMATS["text"]:
        return "formats.markup.writing:ONE_DOCUMENT"
    in_place = target.name == "xml" and only_input and only_input.format and only_input.format.in_place
    writer = in_place or target.writer
    assert writer
    return writer


def _mirrored(inputs: list[Input], folder: str, target: Format) -> list[Job]:
    readable = [each for each in inputs if each.format and each.format.reader]
    stems = Counter(each.stem.lower() for each in readable)
    jobs, taken = [], dict[str, str]()
    for each in inputs:
        name, writer = each.name, _writer(target, each)
        if writer != (each.format and each.format.in_place):
            # a.txt gives a.xml, or a.txt.xml if there is an a.csv too
            is_unique = stems[each.stem.lower()] == 1 and each.format and each.format.reader
            name = (each.stem if is_unique else name) + target.extensions[0]
        output = os.path.join(folder, name)
        if output in taken:
            raise InputError(f"{taken[output]} and {each.path} would both be written to {output}")
        taken[output] = each.path
        jobs.append(Job(each, output, writer))
    return jobs


def _protect_inputs(jobs: list[Job]) -> None:
    """Files are compared, not paths, so that links and the shell's redirections are caught too."""
    inputs = {_identity(0 if job.input.path == STANDARD else job.input.path): job.input for job in jobs}
    for output in dict.fromkeys(job.output for job in jobs):
        identity = _identity(1 if output == STANDARD else output)
        if identity and identity in inputs:
            raise InputError(f"{inputs[identity].path} is an input and would be overwritten: write elsewhere")


def _identity(file: str | int) -> tuple[int, int] | None:
    status = _status(file)
    return (status.st_dev, status.st_ino) if status else None


def _status(file: str | int) -> os.stat_result | None:
    """Of a regular file. Whatever is wrong with a path is reported when it is opened."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None
