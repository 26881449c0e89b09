"""Compiles patterns, which are regular expressions over classes of words, to regexes over symbols."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from operator import or_

from timex_it.errors import GrammarError
from timex_it.rules.lexicon import FIRST_SYMBOL, Lexicon

_PIECE = re.compile(r"'[^']*'|\w+:?|\{\d{1,2},\d{1,2}\}|\S")
_NAME = re.compile(r"[a-z][a-z0-9_]*")
_LITERAL = re.compile(r"'([^']*)'")
_DEEPEST = 30
_LONGEST_REGEX = 200_000
_MOST_REPEATS = 12
_NEEDS_OF_ALTERNATIVES = 2


@dataclass(slots=True)
class Fragment:
    """A compiled piece of a pattern. Sets of symbols are bit sets."""

    regex: str
    needs: tuple[int, ...] = ()  # every match holds a symbol from each of these sets
    symbols: int = 0  # it matches any one of these symbols...
    phrases: tuple[Fragment, ...] = ()  # ...or any of these longer alternatives
    classes: tuple[str, ...] = ()  # where to look for the value of what it matched
    captures: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def is_class(self) -> bool:
        return bool(self.symbols) and not self.captures


def literals_in(pattern: str) -> Iterator[str]:
    for literal in _LITERAL.findall(pattern):
        yield from filter(None, map(str.strip, literal.split("|")))


@lru_cache(maxsize=4096)
def character_class(symbols: int) -> str:
    runs = [run.span() for run in re.finditer("1+", f"{symbols:b}"[::-1])]
    spans = (chr(FIRST_SYMBOL + a) + ("-" + chr(FIRST_SYMBOL + b - 1)) * (b > a + 1) for a, b in runs)
    return f"[{''.join(spans)}]" if runs else "(?!)"


def _one_of(symbols: int, classes: tuple[str, ...] = ()) -> Fragment:
    return Fragment(character_class(symbols), (symbols,), symbols, (), classes)


def _joined(regex: str, needs: tuple[int, ...], parts: list[Fragment]) -> Fragment:
    if len(regex) > _LONGEST_REGEX:
        raise GrammarError("the pattern is too large")
    captures: dict[str, tuple[str, ...]] = {}
    for part in parts:
        for name, classes in part.captures.items():
            captures[name] = captures.get(name, ()) + classes
    return Fragment(regex, needs, 0, (), tuple(name for part in parts for name in part.classes), captures)


def sequence(parts: list[Fragment]) -> Fragment:
    if len(parts) == 1:
        return parts[0]
    return _joined("".join(part.regex for part in parts), sum((part.needs for part in parts), ()), parts)


def wrapped(template: str, part: Fragment, needed: bool) -> Fragment:
    return _joined(template.replace("%", part.regex), part.needs if needed else (), [part])


def captured(name: str, part: Fragment) -> Fragment:
    fragment = wrapped(f"(?P<{name}>%)", part, needed=True)
    fragment.captures[name] = part.classes
    return fragment


class PatternCompiler:
    def __init__(self, lexicon: Lexicon, named: Mapping[str, str]) -> None:
        self._lexicon = lexicon
        self._named = named
        self._common = lexicon.members["common"]
        self._compiled: dict[tuple[str, frozenset[str]], Fragment] = {}
        self._mentions: dict[str, frozenset[str]] = {}

    def compile(self, pattern: str, wanted: frozenset[str] = frozenset(), depth: int = 0) -> Fragment:
        """Classes and named patterns that are in `wanted` are captured under their own name."""
        pieces = _PIECE.findall(pattern)[::-1]
        fragment = self._alternatives(pieces, wanted, depth)
        if pieces:
            raise GrammarError(f"unexpected {pieces[-1]!r} in {pattern!r}")
        return fragment

    def rarity(self, symbols: int) -> tuple[int, int]:
        """A key that sorts the sets least likely to turn up in a text first."""
        return (symbols & self._common).bit_count(), symbols.bit_count()

    def _alternatives(self, pieces: list[str], wanted: frozenset[str], depth: int) -> Fragment:
        if depth > _DEEPEST:
            raise GrammarError(f"patterns nest more than {_DEEPEST} deep, or name themselves")
        options: list[list[Fragment]] = [[]]
        while pieces and pieces[-1] != ")":
            if pieces[-1] == "|":
                pieces.pop()
                options.append([])
            else:
                options[-1].append(self._item(pieces, wanted, depth))
        if not all(options):
            raise GrammarError("an empty pattern or alternative")
        return self._any_of([sequence(option) for option in options])

    def _any_of(self, options: list[Fragment]) -> Fragment:
        if len(options) == 1:
            return options[0]
        classes = tuple(dict.fromkeys(name for option in options for name in option.classes))
        symbols = reduce(or_, (option.symbols for option in options))
        # Longer alternatives come first, since a regex takes the first that fits.
        phrases = tuple(
            phrase for option in options for phrase in (option.phrases if option.symbols else [option])
        )
        if not phrases:
            return _one_of(symbols, classes)
        options = [*phrases, _one_of(symbols)] if symbols else [*phrases]
        ranked = [sorted(option.needs, key=self.rarity) for option in options]
        ranks = range(_NEEDS_OF_ALTERNATIVES) if all(ranked) else ()
        needs = {reduce(or_, (needs[min(rank, len(needs) - 1)] for needs in ranked)) for rank in ranks}
        fragment = _joined(f"(?:{'|'.join(option.regex for option in options)})", tuple(needs), options)
        fragment.symbols, fragment.phrases, fragment.classes = symbols, phrases, classes
        return fragment

    def _item(self, pieces: list[str], wanted: frozenset[str], depth: int) -> Fragment:
        prefix = pieces.pop() if pieces[-1] == "!" or pieces[-1].endswith(":") else ""
        # What is captured under another name, or must be absent, is not captured under its own.
        is_renamed = prefix and not prefix.startswith("not_timex")
        item = self._atom(pieces, frozenset() if is_renamed else wanted, depth)
        while pieces and pieces[-1] in ("-", "&"):
            operator, other = pieces.pop(), self._atom(pieces, frozenset(), depth)
            if not item.is_class or not other.is_class:
                raise GrammarError(f"both sides of {operator!r} must be classes or words, not captured")
            if operator == "&":
                item = _one_of(item.symbols & other.symbols, item.classes)
            else:
                item = self._any_of([*item.phrases, _one_of(item.symbols & ~other.symbols, item.classes)])
        if prefix == "!":
            return Fragment(f"(?!{item.regex})")
        if prefix:
            if not _NAME.fullmatch(prefix[:-1]):
                raise GrammarError(f"{prefix!r} cannot name a capture")
            item = captured(prefix[:-1], item)
        if pieces and pieces[-1] == "?":
            return wrapped(f"(?:%){pieces.pop()}", item, needed=False)
        if pieces and pieces[-1][0] == "{" and pieces[-1] != "{":
            least, most = map(int, pieces[-1][1:-1].split(","))
            if not least <= most <= _MOST_REPEATS:
                raise GrammarError(f"{pieces[-1]} must count upwards, to at most {_MOST_REPEATS}")
            return wrapped(f"(?:%){pieces.pop()}", item, needed=least > 0)
        return item

    def _atom(self, pieces: list[str], wanted: frozenset[str], depth: int) -> Fragment:
        piece = pieces.pop() if pieces else "the end"
        if piece == "(":
            group = self._alternatives(pieces, wanted, depth + 1)
            if not pieces:
                raise GrammarError("a bracket is not closed")
            pieces.pop()
            return group
        if _LITERAL.fullmatch(piece) and (literals := list(literals_in(piece))):
            return self._any_of([self._named_thing(f"'{literal}'", wanted, depth) for literal in literals])
        if not _NAME.fullmatch(piece):
            hint = ": repetition is written with bounds, as in {0,3}" if piece in "*+" else ""
            raise GrammarError(f"expected a class, a quoted word or a bracket, not {piece!r}{hint}")
        fragment = self._named_thing(piece, wanted, depth)
        return captured(piece, fragment) if piece in wanted else fragment

    def _named_thing(self, name: str, wanted: frozenset[str], depth: int) -> Fragment:
        key = name, wanted and wanted & self._mentioned_by(name)
        if key not in self._compiled:
            if name in self._named:
                self._compiled[key] = self.compile(self._named[name], wanted, depth + 1)
            else:
                self._compiled[key] = self._class(name)
        return self._compiled[key]

    def _mentioned_by(self, name: str) -> frozenset[str]:
        if name not in self._mentions:
            self._mentions[name] = frozenset()  # stops a pattern that names itself
            names = _NAME.findall(_LITERAL.sub("", self._named.get(name, "")))
            self._mentions[name] = frozenset(names).union(*map(self._mentioned_by, names))
        return self._mentions[name]

    def _class(self, name: str) -> Fragment:
        members, phrases = self._lexicon.members, self._lexicon.phrases
        if name not in members and name not in phrases:
            raise GrammarError(
                f"{name!r} is not a class of words, a named pattern or something that rules make"
            )
        longest_first = sorted(set(phrases.get(name, ())), key=lambda phrase: (-len(phrase), phrase))
        options = [sequence([_one_of(members[f"'{word}'"]) for word in phrase]) for phrase in longest_first]
        if members.get(name) or not options:
            options.append(_one_of(members[name]))
        fragment = self._any_of(options)
        fragment.classes = (name,)
        return fragment
