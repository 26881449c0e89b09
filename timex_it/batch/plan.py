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

_CAT_FILE = FORMATS["cat"]._replace(writes_folder=False, has_unique_ids=False)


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

    def __init__(self, listing: Listing, is_mirrored: bool, overwrite: bool, converts: bool = False) -> None:
        # Files are compared, not paths, so that links and the shell's redirections are caught too.
        read = listing.files if converts else listing.with_text
        self._overwrite = overwrite
        paths = [path for file in read for path in (file.path, file.companion) if path]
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

    def check_unedited(self, output: str, data: bytes) -> None:
        """The files of an annotation tool may hold someone's corrections."""
        if not self._overwrite and os.path.isfile(output) and Path(output).read_bytes() != data:
            raise InputError(
                f"{output} exists and may have been corrected: write elsewhere, or give --overwrite"
            )


class Plan(NamedTuple):
    jobs: list[Job]  # one for each input file; those that share an output follow each other
    guard: Guard
    note: str | None  # about the files that were passed over
    stand_offs: list[InputFile]  # to convert, the files that annotate the inputs


def plan(
    paths: Sequence[str],
    output: str,
    source: Format | None,
    target: Format | None,
    overwrite: bool = False,
    converts: bool = False,
) -> Plan:
    is_one_file = output == STANDARD or (format_of(output) is not None and not os.path.isdir(output))
    is_mirrored = bool(target and target.writes_folder and not is_one_file) or _is_folder(output, paths)
    listing = list_files(paths, source, output if is_mirrored else None)
    stand_offs = [file for file in listing.files if converts and file.format is FORMATS["apf"]]
    inputs = [file for file in listing.with_text if not (converts and file.format is FORMATS["apf"])]
    if stand_offs and not inputs:
        raise InputError(f"{stand_offs[0].path}: APF holds no text, so name its sources too")
    if not inputs:
        nothing = f"no files to {'convert' if converts else 'tag'} in {', '.join(paths)}"
        raise InputError("; ".join(filter(None, [nothing, listing.note])))
    target = target or (FORMATS["xml"] if is_mirrored else _format_named_by(output))
    if target is FORMATS["cat"] and _is_a_file_each(inputs, is_mirrored):
        target = _CAT_FILE
    if target.writes_folder and (output == STANDARD or not is_mirrored or os.path.isfile(output)):
        raise InputError(f"{target.name} keeps each document in files of its own: name a folder with -o")
    if is_mirrored and not target.writes_folder:
        jobs = _mirrored(inputs, output, target, converts)
    else:
        jobs = [_job(each, output, target, len(inputs) == 1, converts) for each in inputs]
    guard = Guard(listing, is_mirrored, overwrite, converts)
    for path in dict.fromkeys(job.output for job in jobs):
        guard.check(path)
    return Plan(jobs, guard, listing.note, stand_offs)


def _is_a_file_each(inputs: list[InputFile], is_mirrored: bool) -> bool:
    """Whether CAT can be written as other formats are, since each output gets one document."""
    if is_mirrored:
        return all(each.format is FORMATS["cat"] for each in inputs)
    return len(inputs) == 1 and inputs[0].format in (FORMATS["cat"], FORMATS["text"], FORMATS["brat"])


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
    written = ", ".join({known.extensions[0]: known for known in FORMATS.values() if known.writer})
    raise InputError(f"{output}: not a format that timex-it writes ({written}): name one with --to")


def _job(file: InputFile, output: str, target: Format, is_alone: bool, converts: bool) -> Job:
    """Tagged as XML, a file that is marked up already is that file, with tags added."""
    source, writer = file.format if is_alone else None, target.writer
    if source and source.in_place and target is FORMATS["xml"] and not converts:
        target, writer = _CAT_FILE if source is FORMATS["cat"] else target, source.in_place
    elif source in (FORMATS["text"], FORMATS["brat"], FORMATS["cat"]) and target.lone_writer:
        writer = target.lone_writer
    assert writer
    return Job(file, output, target, writer)


def _mirrored(inputs: list[InputFile], folder: str, target: Format, converts: bool) -> list[Job]:
    readable = [each for each in inputs if each.format and each.format.reader]
    stems = Counter(stem_of(each.name).lower() for each in readable)
    jobs, taken = [], dict[str, str]()
    for each in inputs:
        name, job = each.name, _job(each, folder, target, True, converts)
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
