"""Reads patterns, which are regular expressions over classes of words, into regexes over symbols."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from timex_it.compiler.fragments import Fragment, absent, any_of, captured, one_of, repeated, sequence
from timex_it.compiler.lexicon import Lexicon, Phrase
from timex_it.errors import GrammarError

_PIECE = re.compile(r"'[^']*'|\w+:?|\{[0-9]{1,2},[0-9]{1,2}\}|\S")
_NAME = re.compile(r"[a-z][a-z0-9_]*")
_LITERAL = re.compile(r"'([^']*)'")
_DEEPEST = 30
_MOST_REPEATS = 12
_COST_OF_A_NODE, _COST_OF_A_COMMON_WORD, _COST_OF_A_COMMONEST_WORD = 40, 50, 1000


def literals_in(pattern: str) -> Iterator[str]:
    for literal in _LITERAL.findall(pattern):
        yield from filter(None, map(str.strip, literal.split("|")))


class Mentions:
    """How often a pattern names each class, named pattern and quoted word, through named patterns too."""

    def __init__(self, named: Mapping[str, str]) -> None:
        self._named = named
        self._counted: dict[str, Counter[str]] = {}

    def in_pattern(self, pattern: str, depth: int = 0) -> Counter[str]:
        if pattern not in self._counted:
            self._counted[pattern] = Counter()  # stops a pattern that names itself
            direct = Counter(_NAME.findall(_LITERAL.sub("", pattern)))
            counts = direct + Counter(f"'{literal}'" for literal in literals_in(pattern))
            for name in direct.keys() & self._named if depth < _DEEPEST else ():
                inner = self.in_pattern(self._named[name], depth + 1)
                counts.update({mentioned: count * direct[name] for mentioned, count in inner.items()})
            self._counted[pattern] = counts
        return self._counted[pattern]


class PatternCompiler:
    def __init__(self, lexicon: Lexicon, named: Mapping[str, str], mentions: Mentions) -> None:
        self._lexicon = lexicon
        self._named = named
        self._costly = (
            (lexicon.members["common"], _COST_OF_A_COMMON_WORD),
            (lexicon.members["commonest"] | lexicon.unlisted, _COST_OF_A_COMMONEST_WORD),
        )
        self._compiled: dict[tuple[str, frozenset[str]], Fragment] = {}
        self._mentions = mentions

    def compile(self, pattern: str, wanted: frozenset[str] = frozenset(), depth: int = 0) -> Fragment:
        """Classes and named patterns that are in `wanted` are captured under their own name."""
        pieces = _PIECE.findall(pattern)[::-1]
        fragment = self._alternatives(pieces, wanted, depth)
        if pieces:
            raise GrammarError(f"unexpected {pieces[-1]!r} in {pattern!r}")
        return fragment

    def _cost(self, symbols: int) -> int:
        """Roughly how much work it makes to anchor a rule on these symbols."""
        cost = symbols.bit_count() + _COST_OF_A_NODE * bool(symbols & self._lexicon.nodes)
        return cost + sum((symbols & words).bit_count() * each for words, each in self._costly)

    def _one_of(self, symbols: int, classes: tuple[str, ...] = ()) -> Fragment:
        return one_of(symbols, self._cost(symbols), classes)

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
        return any_of([sequence(option) for option in options], self._cost)

    def _item(self, pieces: list[str], wanted: frozenset[str], depth: int) -> Fragment:
        prefix = pieces.pop() if pieces[-1] == "!" or pieces[-1].endswith(":") else ""
        # What is captured under another name, or must be absent, is not captured under its own.
        is_renamed = prefix and not prefix.startswith("not_timex")
        item = self._atom(pieces, frozenset() if is_renamed else wanted, depth)
        while pieces and pieces[-1] in ("-", "&"):
            item = self._narrowed(item, pieces.pop(), self._atom(pieces, frozenset(), depth))
        if prefix == "!":
            return absent("(?!%)", item)
        if prefix:
            if not _NAME.fullmatch(prefix[:-1]):
                raise GrammarError(f"{prefix!r} cannot name a capture")
            item = captured(prefix[:-1], item)
        if not pieces or not (pieces[-1] == "?" or pieces[-1][0] + pieces[-1][-1] == "{}"):
            return item
        bounds = pieces.pop()
        least, most = (0, 1) if bounds == "?" else map(int, bounds[1:-1].split(","))
        if not least <= most <= _MOST_REPEATS:
            raise GrammarError(f"{bounds} must count upwards, to at most {_MOST_REPEATS}")
        return repeated(item, least, most)

    def _narrowed(self, item: Fragment, operator: str, other: Fragment) -> Fragment:
        if not item.symbols or not other.symbols or item.captures:
            raise GrammarError(f"both sides of {operator!r} must be classes or words, not captured")
        symbols = item.symbols & (other.symbols if operator == "&" else ~other.symbols)
        if not symbols:
            raise GrammarError(f"no word is left by a {operator!r}")
        return any_of(
            [*(item.phrases if operator == "-" else ()), self._one_of(symbols, item.classes)], self._cost
        )

    def _atom(self, pieces: list[str], wanted: frozenset[str], depth: int) -> Fragment:
        piece = pieces.pop() if pieces else "the end"
        if piece == "(":
            group = self._alternatives(pieces, wanted, depth + 1)
            if not pieces:
                raise GrammarError("a bracket is not closed")
            pieces.pop()
            return group
        if not (_NAME.fullmatch(piece) or any(literals_in(piece))):
            hint = ": repetition is written with bounds, as in {0,3}" if piece in ("*", "+") else ""
            raise GrammarError(f"expected a class, a quoted word or a bracket, not {piece!r}{hint}")
        mentioned = self._mentions.in_pattern(self._named[piece]) if piece in self._named else ()
        key = piece, frozenset(name for name in wanted if name in mentioned)
        if key not in self._compiled:
            if piece in self._named:
                self._compiled[key] = self.compile(self._named[piece], wanted, depth + 1)
            else:
                names = [f"'{literal}'" for literal in literals_in(piece)] or [piece]
                self._compiled[key] = self._classes(names)
        return captured(piece, self._compiled[key]) if piece in wanted else self._compiled[key]

    def _classes(self, names: list[str]) -> Fragment:
        members, symbols = self._lexicon.members, 0
        phrases: set[Phrase] = set()
        for name in names:
            if name not in members and name not in self._lexicon.phrases:
                raise GrammarError(f"{name!r} is not a class of words, a named pattern or what a rule makes")
            symbols |= members[name]
            phrases.update(self._lexicon.phrases.get(name, ()))
        longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
        options = [sequence([self._classes([f"'{word}'"]) for word in phrase]) for phrase in longest_first]
        if symbols or not options:
            options.append(self._one_of(symbols))
        fragment = any_of(options, self._cost)
        fragment.classes = tuple(names)
        return fragment
