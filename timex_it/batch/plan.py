"""Where each input's annotations go, and which files may be replaced."""

from __future__ import annotations

import os
import stat
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from timex_it.errors import InputError
from timex_it.formats import FORMATS, Format, format_of, stem_of
from timex_it.formats.opening import STANDARD as STANDARD
from timex_it.formats.walking import InputFile, Listing, list_files, regular_status


class Job(NamedTuple):
    input: InputFile
    output: str
    target: Format
    writer: str

    @property
    def is_in_place(self) -> bool:
        return self.input.format is not None and self.writer == self.input.format.in_place


class Guard:
    """Refuses an output that would cost the user a file."""

    def __init__(self, listing: Listing, is_mirrored: bool, overwrite: bool) -> None:
        # Files are compared, not paths, so that links and the shell's redirections are caught too.
        paths = [path for file in listing.with_text for path in (file.path, file.companion) if path]
        self._inputs = {_identity(0 if path == STANDARD else path): path for path in paths}
        self._trees = set() if overwrite else listing.folders
        # Where we choose the outputs' names, the neighbours of a named file are as likely to be its gold.
        named = [file.path for file in listing.files if file.is_named and file.path != STANDARD]
        self._beside = {_real_folder(path) for path in named} if is_mirrored and not overwrite else set()

    def check(self, output: str) -> None:
        status = regular_status(1 if output == STANDARD else output)
        if status is None:
            return
        if path := self._inputs.get((status.st_dev, status.st_ino)):
            raise InputError(f"{path} is an input and would be overwritten: write elsewhere")
        if output == STANDARD:
            return
        if not (status.st_mode & stat.S_IWUSR and os.access(output, os.W_OK)):
            raise InputError(f"{output} is read-only: write elsewhere")
        for folder in {_real_folder(output), _real_folder(os.path.realpath(output))}:
            if folder in self._beside or not self._trees.isdisjoint(
                [folder, *map(str, Path(folder).parents)]
            ):
                raise InputError(f"{output} is in an input folder: write elsewhere, or give --overwrite")


class Plan(NamedTuple):
    jobs: list[Job]  # one for each input file; those that share an output follow each other
    guard: Guard
    note: str | None  # about the files that were passed over


def plan(
    paths: Sequence[str], output: str, source: Format | None, target: Format | None, overwrite: bool = False
) -> Plan:
    is_mirrored = bool(target and target.writes_folder) or _is_folder(output, paths)
    listing = list_files(paths, source, output if is_mirrored else None)
    if not (inputs := listing.with_text):
        raise InputError("; ".join(filter(None, [f"no files to tag in {', '.join(paths)}", listing.note])))
    target = target or (FORMATS["xml"] if is_mirrored else _format_named_by(output))
    if target.writes_folder and (output == STANDARD or not is_mirrored or os.path.isfile(output)):
        raise InputError(f"{target.name} has several files for each document: name a folder with -o")
    if is_mirrored and not target.writes_folder:
        jobs = _mirrored(inputs, output, target)
    else:
        jobs = [
            Job(each, output, target, _writer(target, each if len(inputs) == 1 else None)) for each in inputs
        ]
    guard = Guard(listing, is_mirrored, overwrite)
    for path in dict.fromkeys(job.output for job in jobs):
        guard.check(path)
    return Plan(jobs, guard, listing.note)


def _is_folder(output: str, paths: Sequence[str]) -> bool:
    if output == STANDARD:
        return False
    if os.path.exists(output):
        return os.path.isdir(output)
    is_file_name = format_of(output) is not None or output.lower().endswith(".gz")
    return output.endswith(("/", os.sep)) or (not is_file_name and any(map(os.path.isdir, paths)))


def _format_named_by(output: str) -> Format:
    entry = format_of(output)
    if entry and entry.writer:
        return entry
    if (entry and entry.in_place) or not os.path.splitext(output)[1]:
        return FORMATS["xml"]
    written = ", ".join(known.extensions[0] for known in FORMATS.values() if known.writer)
    raise InputError(f"{output}: not a format that timex-it writes ({written}): name one with --to")


def _writer(target: Format, only_input: InputFile | None) -> str:
    """XML for a file that is marked up already is that file, with tags added."""
    source = only_input and only_input.format
    if source is FORMATS["text"] and target.lone_writer:
        return target.lone_writer
    writer = (source and target in (FORMATS["xml"], source) and source.in_place) or target.writer
    assert writer
    return writer


def _mirrored(inputs: list[InputFile], folder: str, target: Format) -> list[Job]:
    readable = [each for each in inputs if each.format and each.format.reader]
    stems = Counter(stem_of(each.name).lower() for each in readable)
    jobs, taken = [], dict[str, str]()
    for each in inputs:
        name, job = each.name, Job(each, folder, target, _writer(target, each))
        if not job.is_in_place:
            # a.txt gives a.xml, or a.txt.xml if there is an a.csv too
            is_unique = stems[stem_of(name).lower()] == 1 and each.format and each.format.reader
            name = (stem_of(name) if is_unique else name) + target.extensions[0]
        output = os.path.join(folder, name)
        if output in taken:
            raise InputError(f"{taken[output]} and {each.path} would both be written to {output}")
        taken[output] = each.path
        jobs.append(job._replace(output=output))
    return jobs


def _identity(file: str | int) -> tuple[int, int] | None:
    status = regular_status(file)
    return (status.st_dev, status.st_ino) if status else None


def _real_folder(path: str) -> str:
    return os.path.realpath(os.path.dirname(path) or os.curdir)
