"""Reads grammar files and checks their form. What their names refer to is checked when they are compiled."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from timex_it.compiler.names import SHIPPED, own_names_among, qualified
from timex_it.decoding import decode
from timex_it.errors import GrammarError, InputError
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
    "retag": (
        _COMMON | {"add": str, "remove": str, "step": int, "priority": int},
        ("name", "pattern", "examples"),
    ),
    "link": (_COMMON | {"range": bool}, ("name", "pattern", "examples")),
    "cue": (_COMMON | {"tense": str, "loose": bool}, ("name", "pattern", "tense", "examples")),
    "shape": ({"regex": str, "classes": list, "values": dict}, ("regex",)),
    "ending": ({"endings": list, "classes": list}, ("endings",)),
    "level": ({"name": str, "repeats": bool}, ("name",)),
}
_SECTIONS = {
    "words": dict,
    "patterns": dict,
    "numerals": dict,
    "verbs": dict,
    "former": dict,
    "disable": list,
    "format": int,
}
_SHIPPED_ONLY = frozenset(["shape", "ending", "numerals", "verbs", "level", "former"])
_FORMAT = 1


class GrammarFile(NamedTuple):
    name: str
    text: str
    is_shipped: bool = False


@dataclass(slots=True, eq=False)
class Definition:
    """One table or definition, with its place for error messages."""

    file: str
    label: str
    content: Any
    is_shipped: bool = True
    number: int = 0  # among the tables of its kind in its file
    own_names: frozenset[str] = frozenset()  # the classes and patterns that users' files define

    def classes(self, key: str) -> list[str]:
        """The names that a key of the table lists."""
        return [qualified(name, self.own_names) for name in self.content.get(key, "").split()]


@dataclass(slots=True)
class Definitions:
    """The content of all files, in order."""

    tables: dict[str, list[Definition]] = field(default_factory=lambda: {kind: [] for kind in _TABLES})
    words: list[tuple[str, Definition]] = field(default_factory=list)
    patterns: dict[str, Definition] = field(default_factory=dict)
    numerals: dict[str, Definition] = field(default_factory=dict)
    verbs: list[Definition] = field(default_factory=list)
    former: dict[str, Definition] = field(default_factory=dict)
    disabled: list[Definition] = field(default_factory=list)
    own_names: frozenset[str] = frozenset()


@contextmanager
def blaming(definition: Definition) -> Iterator[None]:
    """Puts the file and the rule in front of a grammar error."""
    try:
        yield
    except GrammarError as error:
        raise GrammarError(f"{definition.file}: {definition.label}: {error}") from None


def read_folder(folder: Path) -> list[GrammarFile]:
    paths = sorted(folder.rglob("*.[tT][oO][mM][lL]")) if folder.is_dir() else []
    if not paths:
        raise GrammarError(f"{folder}: not a folder with .toml files in it")
    if folder == GRAMMARS:
        return [
            GrammarFile(path.relative_to(GRAMMARS.parent).as_posix(), path.read_text("utf-8"), True)
            for path in paths
        ]
    return [_read_file(path) for path in paths]


def _read_file(path: Path) -> GrammarFile:
    name = str(path)
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise GrammarError(f"{name}: a grammar file may have at most {LARGEST_FILE:,} bytes")
        return GrammarFile(name, decode(path.read_bytes(), None)[0])
    except OSError as error:
        raise GrammarError(f"{name}: {error.strerror}") from None
    except InputError as error:
        raise GrammarError(f"{name}: {error}") from None


def read_definitions(files: tuple[GrammarFile, ...]) -> Definitions:
    contents = [(file, _content_of(file)) for file in files]
    own = [content for file, content in contents if not file.is_shipped]
    definitions = Definitions(
        own_names=own_names_among(
            (name for content in own for name in _classes_defined(content)),
            (name for content in own for name in content.get("patterns", ())),
        )
    )
    for file, content in contents:
        _add_file(definitions, file, content)
    return definitions


def _content_of(file: GrammarFile) -> dict[str, Any]:
    import tomllib

    try:
        content = tomllib.loads(file.text)
    except (ValueError, RecursionError) as error:
        raise GrammarError(f"{file.name}: not valid TOML: {error}") from None
    with blaming(Definition(file.name, "top level", None)):
        _check_keys(content, _SECTIONS | dict.fromkeys(_TABLES, list), ())
        if content.get("format", _FORMAT) != _FORMAT:
            raise GrammarError(f"written in format {content['format']}; this version reads {_FORMAT}")
        if not file.is_shipped and (reserved := _SHIPPED_ONLY & content.keys()):
            raise GrammarError(f"only the shipped grammars may have {min(reserved)!r}")
    for kind, (types, required) in _TABLES.items():
        for number, table in enumerate(content.get(kind, ()), 1):
            with blaming(Definition(file.name, _label(kind, number, table), table)):
                _check_keys(table, types, required)
    return content


def _label(kind: str, number: int, table: object) -> str:
    name = table.get("name") if isinstance(table, dict) else None
    return f"{kind} {name!r}" if name else f"{kind} number {number}"


def _classes_defined(content: dict[str, Any]) -> Iterator[str]:
    yield from content.get("words", ())
    for kind, key in (("rule", "makes"), ("retag", "add")):
        for table in content.get(kind, ()):
            yield from table.get(key, "").split()


def _add_file(definitions: Definitions, file: GrammarFile, content: dict[str, Any]) -> None:
    own_names = frozenset() if file.is_shipped else definitions.own_names

    def define(label: str, content: object, number: int = 0) -> Definition:
        return Definition(file.name, label, content, file.is_shipped, number, own_names)

    for kind in _TABLES:
        for number, table in enumerate(content.get(kind, ()), 1):
            definitions.tables[kind].append(define(_label(kind, number, table), table, number))
    for name, words in content.get("words", {}).items():
        definitions.words.append((qualified(name, own_names), define(f"words {name!r}", words)))
    for name, pattern in content.get("patterns", {}).items():
        definition = define(f"pattern {name!r}", pattern)
        earlier = definitions.patterns.setdefault(qualified(name, own_names), definition)
        with blaming(definition):
            if name.startswith(SHIPPED):
                raise GrammarError(
                    "a shipped pattern cannot be changed; give yours a name without the prefix"
                )
            if earlier is not definition:
                raise GrammarError(f"already defined in {earlier.file}")
            if not isinstance(pattern, str):
                raise GrammarError("must be a string")
    for name, pieces in content.get("numerals", {}).items():
        definitions.numerals[name] = define(f"numerals {name!r}", pieces)
    for name, pattern in content.get("former", {}).items():
        definitions.former[name] = define(f"former name {name!r}", pattern)
    if "verbs" in content:
        definitions.verbs.append(define("verbs", content["verbs"]))
    definitions.disabled += [define("disable", name) for name in content.get("disable", ())]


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
