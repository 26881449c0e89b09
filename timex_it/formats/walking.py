"""The files under some paths, each with its format and its name. The one folder walker."""

from __future__ import annotations

import os
import re
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from timex_it.errors import InputError
from timex_it.formats import FORMATS, Format, format_of, stem_of
from timex_it.formats.opening import FOREIGN, STANDARD, first_bytes, is_binary, is_own_page, without_gz

# What systems leave in folders, and what a site keeps for programs.
_LITTER = re.compile(
    r"thumbs\.db|desktop\.ini|__macosx|robots\.txt|sitemap(?:[_-]index)?\.xml|(?:_?config|hugo)\.(?:toml|ya?ml)",
    re.IGNORECASE,
)
# A browser saves the pictures and frames of a.html in a_files, or in Italian a_file.
_PARTS_OF_PAGE = re.compile(r"(.+)[_-]files?")
# Pictures, sound, video and fonts, and what stands beside a saved page or a corpus.
_NO_TEXT = re.compile(
    r"\.(?:jpe?g|png|gif|svg|webp|avif|ico|bmp|tiff?|heic|eps|mp[34]|wav|ogg|mov|avi|webm|woff2?|[ot]tf"
    r"|s?css|js|map|dtd|xsd|xslt?|conf)$",
    re.IGNORECASE,
)
_BEFORE_ROOT = r"(?:[^<]++|<!--.*?-->|<!DOCTYPE[^>\[]*+\[.*?\]\s*+>|<[?!][^>]*+>)*+"


class InputFile(NamedTuple):
    path: str
    name: str  # its path from the folder that was given, or its file name; without ".gz"
    label: str  # what it calls documents that have no id: `name` without its extension, if that is unique
    format: Format | None
    size: int
    is_named: bool  # and not found in a folder
    companion: str | None = None  # the path of the other file of a pair


class Listing(NamedTuple):
    files: list[InputFile]
    folders: set[str]  # the real path of each one that was walked
    foreign: Counter[str]  # by kind, the files passed over whose text needs another program

    @property
    def with_text(self) -> list[InputFile]:
        """Without the files in folders that only annotate others."""
        return [file for file in self.files if file.is_named or not file.format or file.format.has_text]

    @property
    def note(self) -> str | None:
        """One line about the files that the user may want to convert."""
        kinds = [
            f"{count} {kind} file{'s' * (count > 1)} ({FOREIGN[kind].remedy})"
            for kind, count in self.foreign.items()
        ]
        return f"passed over {' and '.join(kinds)}" if kinds else None


def list_files(paths: Sequence[str], forced: Format | None = None, skipped: str | None = None) -> Listing:
    """Each file once, in the order given and then by name. The folder `skipped` is not entered."""
    for path in paths:
        if path != STANDARD and not os.path.exists(path):
            raise InputError(f"{path}: no such file or folder")
    listing = Listing([], set(), Counter())
    for given in paths:
        if given != STANDARD and os.path.isdir(given):
            prefix = os.path.basename(os.path.abspath(given)) + "/" if len(paths) > 1 else ""
            found = _walk(given, prefix, listing.folders, skipped and os.path.realpath(skipped))
            files = (_input_file(path, name, forced, False) for path, name in found)
            listing.files.extend(file for file in files if _holds_text(file, listing.foreign))
        else:
            name = "stdin" if given == STANDARD else os.path.basename(given)
            listing.files.append(file := _input_file(given, name, forced, True))
            if _lacks_reader(file):
                raise InputError(f"{given}: {FOREIGN['HTML'].remedy}")
    return listing._replace(files=_labelled(_each_once(listing.files)))


def _walk(folder: str, prefix: str, seen: set[str], skipped: str | None) -> Iterator[tuple[str, str]]:
    """Links are followed, once: a part of a corpus must not go missing in silence."""
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield folder, prefix  # reading it reports why
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith((".", "~$")) or _LITTER.fullmatch(name):
            continue
        if os.path.isdir(path):
            if os.path.realpath(path) != skipped and not _holds_parts_of_page(path):
                yield from _walk(path, f"{prefix}{name}/", seen, skipped)
        elif os.path.isfile(path) or not os.path.exists(
            path
        ):  # a broken link is reported; a pipe would block
            yield path, prefix + name


def _holds_parts_of_page(folder: str) -> bool:
    page = _PARTS_OF_PAGE.fullmatch(folder)
    return page is not None and any(os.path.isfile(page[1] + end) for end in FORMATS["html"].extensions)


def _input_file(path: str, name: str, forced: Format | None, is_named: bool) -> InputFile:
    name = without_gz(name)
    entry = format_of(name) if os.path.splitext(name)[1] else FORMATS["text"]
    status = regular_status(0 if path == STANDARD else path)
    if status and entry in (FORMATS["xml"], FORMATS["sgml"]):
        entry = _format_by_root(path) or entry
    elif status and entry is FORMATS["html"] and _format_by_root(path) is FORMATS["feed"]:
        entry = FORMATS["feed"]  # a copy of a site has its feed in feed/index.html
    is_half_of_pair = forced and forced.companion and path != STANDARD and name.endswith(forced.companion)
    if forced and not is_half_of_pair and (is_named or not entry or (entry.has_text and not entry.companion)):
        entry = forced
    companion = stem_of(path) + entry.companion if entry and entry.companion and path != STANDARD else None
    return InputFile(path, name, name, entry, status.st_size if status else 0, is_named, companion)


def _format_by_root(path: str) -> Format | None:
    start = first_bytes(path).replace(b"\0", b"").decode("latin-1")  # enough to see a tag in UTF-16 too
    for entry in FORMATS.values():
        if entry.root and re.match(f"{_BEFORE_ROOT}(?:{entry.root})", start, re.IGNORECASE | re.DOTALL):
            return entry
    return None


def _holds_text(file: InputFile, foreign: Counter[str]) -> bool:
    extension = os.path.splitext(file.name)[1].lower()
    for kind, about in FOREIGN.items():
        if extension in about.extensions:
            foreign[kind] += 1
            return False
    if format_of(file.name) is FORMATS["html"] and is_own_page(first_bytes(file.path)):
        return False
    if _lacks_reader(file):
        foreign["HTML"] += 1
        return False
    if format_of(file.name):
        return True
    return not (_NO_TEXT.search(file.name) or (file.size and is_binary(first_bytes(file.path))))


def _lacks_reader(file: InputFile) -> bool:
    return file.format is FORMATS["html"] and not _has_web_extra()


@cache
def _has_web_extra() -> bool:
    return find_spec("trafilatura") is not None


def _each_once(files: list[InputFile]) -> list[InputFile]:
    """Without those that were given twice, and those that are read as the other half of a pair."""
    taken = {os.path.abspath(file.companion) for file in files if file.companion}
    kept = []
    for file in files:
        if (path := os.path.abspath(file.path)) not in taken:
            taken.add(path)
            kept.append(file)
    return kept


def _labelled(files: list[InputFile]) -> list[InputFile]:
    """a.txt is "a", or "a.txt" beside an a.csv, or "x/a.txt" beside a y/a.txt."""
    choices = [(stem_of(file.name), file.name, file.path) for file in files]
    counts = Counter(
        label
        for file, labels in zip(files, choices, strict=True)
        if file.format and file.format.reader and file.format.has_text
        for label in set(labels)
    )
    return [
        file._replace(label=next((label for label in labels if counts[label] <= 1), file.path))
        for file, labels in zip(files, choices, strict=True)
    ]


def regular_status(file: str | int) -> os.stat_result | None:
    """Of a regular file. Whatever is wrong with a path is reported when it is opened."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None
