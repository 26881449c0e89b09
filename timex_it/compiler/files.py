"""Reads grammar files and checks their form. What their names refer to is checked when they are compiled."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from timex_it.errors import GrammarError, InputError
from timex_it.formats.decoding import decode
from timex_it.locations import GRAMMARS

LARGEST_FILE = 5_000_000

_CONTEXTS: dict[str, type] = {"after": str, "not_after": str, "before": str, "not_before": str}
_COMMON: dict[str, type] = {
    "name": str,
    "pattern": str,
    "examples": list,
    "counterexamples": list,
    **_CONTEXTS,
}
_RULE: dict[str, type] = {
    "level": str,
    "makes": str,
    "means": str,
    "nested": list,
    "only": str,
    "priority": int,
}
# For each kind of [[table]]: its keys with their types, and the ones that it must have.
_TABLES: dict[str, tuple[dict[str, type], tuple[str, ...]]] = {
    "rule": (_COMMON | _RULE | {"article": bool, "latent": bool}, ("name", "pattern", "means", "examples")),
    "veto": (_COMMON, ("name", "pattern", "examples")),
    "link": (_COMMON | {"range": bool}, ("name", "pattern", "examples")),
    "cue": (_COMMON | {"tense": str, "loose": bool}, ("name", "pattern", "tense", "examples")),
    "shape": ({"regex": str, "classes": list, "values": dict}, ("regex",)),
    "ending": ({"endings": list, "classes": list}, ("endings",)),
    "level": ({"name": str, "rounds": int}, ("name",)),
}
_SECTIONS = {"words": dict, "patterns": dict, "numerals": dict, "verbs": dict, "disable": list, "format": int}
_SHIPPED_ONLY = frozenset(["shape", "ending", "numerals", "verbs", "level"])
_FORMAT = 1


class Source(NamedTuple):
    name: str
    text: str
    is_shipped: bool = False


@dataclass(slots=True)
class Entry:
    """One table or definition, with its place for error messages."""

    file: str
    label: str
    content: Any


@dataclass(slots=True)
class Definitions:
    """The content of all files, in order."""

    tables: dict[str, list[Entry]] = field(default_factory=lambda: {kind: [] for kind in _TABLES})
    words: list[tuple[str, Entry]] = field(default_factory=list)
    patterns: dict[str, Entry] = field(default_factory=dict)
    numerals: dict[str, Entry] = field(default_factory=dict)
    verbs: list[Entry] = field(default_factory=list)
    disabled: list[Entry] = field(default_factory=list)


@contextmanager
def blaming(entry: Entry) -> Iterator[None]:
    """Puts the file and the rule in front of a grammar error."""
    try:
        yield
    except GrammarError as error:
        raise GrammarError(f"{entry.file}: {entry.label}: {error}") from None


def read_folder(folder: Path) -> list[Source]:
    paths = sorted(folder.rglob("*.[tT][oO][mM][lL]")) if folder.is_dir() else []
    if not paths:
        raise GrammarError(f"{folder}: not a folder with .toml files in it")
    if folder == GRAMMARS:
        return [
            Source(path.relative_to(GRAMMARS.parent).as_posix(), path.read_text("utf-8"), True)
            for path in paths
        ]
    return [_read_file(path) for path in paths]


def _read_file(path: Path) -> Source:
    name = str(path)
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise GrammarError(f"{name}: a grammar file may have at most {LARGEST_FILE:,} bytes")
        return Source(name, decode(path.read_bytes(), None)[0])
    except OSError as error:
        raise GrammarError(f"{name}: {error.strerror}") from None
    except InputError as error:
        raise GrammarError(f"{name}: {error}") from None


def parse_sources(sources: tuple[Source, ...]) -> Definitions:
    definitions = Definitions()
    for name, text, is_shipped in sources:
        try:
            content = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise GrammarError(f"{name}: not valid TOML: {error}") from None
        with blaming(Entry(name, "top level", None)):
            _check_keys(content, _SECTIONS | dict.fromkeys(_TABLES, list), ())
            if content.get("format", _FORMAT) != _FORMAT:
                raise GrammarError(f"written in format {content['format']}; this version reads {_FORMAT}")
            if not is_shipped and (reserved := _SHIPPED_ONLY & content.keys()):
                raise GrammarError(f"only the shipped grammars may have {min(reserved)!r}")
        _add_file(definitions, name, content)
    return definitions


def _add_file(definitions: Definitions, file: str, content: dict[str, Any]) -> None:
    for kind, (types, required) in _TABLES.items():
        for number, table in enumerate(content.get(kind, ()), 1):
            name = table.get("name") if isinstance(table, dict) else None
            entry = Entry(file, f"{kind} {name!r}" if name else f"{kind} number {number}", table)
            with blaming(entry):
                _check_keys(table, types, required)
            definitions.tables[kind].append(entry)
    for name, words in content.get("words", {}).items():
        definitions.words.append((name, Entry(file, f"words {name!r}", words)))
    for name, pattern in content.get("patterns", {}).items():
        entry = Entry(file, f"pattern {name!r}", pattern)
        with blaming(entry):
            if name in definitions.patterns:
                raise GrammarError(f"already defined in {definitions.patterns[name].file}")
            if not isinstance(pattern, str):
                raise GrammarError("must be a string")
        definitions.patterns[name] = entry
    for name, pieces in content.get("numerals", {}).items():
        definitions.numerals[name] = Entry(file, f"numerals {name!r}", pieces)
    if "verbs" in content:
        definitions.verbs.append(Entry(file, "verbs", content["verbs"]))
    definitions.disabled += [Entry(file, "disable", name) for name in content.get("disable", ())]


def _check_keys(table: object, types: dict[str, type], required: tuple[str, ...]) -> None:
    if not isinstance(table, dict):
        raise GrammarError("must be a table, opened with double brackets")
    for key, value in table.items():
        if key not in types:
            raise GrammarError(f"unknown key {key!r}; the keys here are {', '.join(types)}")
        if type(value) is not types[key]:
            raise GrammarError(f"{key!r} must be of type {types[key].__name__}")
        if isinstance(value, list) and key not in _TABLES and not all(isinstance(v, str) for v in value):
            raise GrammarError(f"{key!r} must be a list of strings")
    for key in required:
        if not table.get(key):
            raise GrammarError(f"{key!r} is missing")
