"""Reads the text of a pattern into a tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from timex_it.compiler.names import SHIPPED, qualified
from timex_it.errors import GrammarError

DEEPEST = 30
_MOST_REPEATS = 12
_PIECE = re.compile(rf"'[^']*'|{re.escape(SHIPPED)}\w+|\w+:?|\{{[0-9]{{1,2}},[0-9]{{1,2}}\}}|\S")
_NAME = re.compile(r"[a-z][a-z0-9_]*")

Form = Literal["name", "words", "sequence", "choice", "-", "&", "repeat", "capture", "!", "="]


@dataclass(slots=True, eq=False)
class Tree:
    form: Form
    parts: tuple[Tree, ...] = ()
    # A class or named pattern, quoted words with their quotes, a capture's name, or the text of a `!a`.
    names: tuple[str, ...] = ()
    bounds: tuple[int, int] = (1, 1)

    def walk(self) -> Iterator[Tree]:
        waiting = [self]
        while waiting:
            tree = waiting.pop()
            yield tree
            waiting += tree.parts[::-1]


def read_pattern(pattern: str, own_names: frozenset[str]) -> Tree:
    return _Reader(pattern, own_names).whole()


class _Reader:
    def __init__(self, pattern: str, own_names: frozenset[str]) -> None:
        self._pattern, self._own_names = pattern, own_names
        self._pieces: list[str] = [*_PIECE.findall(pattern), ""]
        self._at = 0

    def whole(self) -> Tree:
        tree = self._choice(0)
        if self._next:
            raise GrammarError(f"unexpected {self._next!r} in {self._pattern!r}")
        return tree

    @property
    def _next(self) -> str:
        return self._pieces[self._at]

    def _take(self) -> str:
        piece = self._next
        self._at += bool(piece)
        return piece

    def _choice(self, depth: int) -> Tree:
        if depth > DEEPEST:
            raise GrammarError(f"patterns nest more than {DEEPEST} deep")
        options: list[list[Tree]] = [[]]
        while (piece := self._next) not in ("", ")"):
            if piece == "|":
                self._take()
                options.append([])
            else:
                options[-1].append(self._item(depth))
        if not all(options):
            raise GrammarError("an empty pattern or alternative")
        return _group("choice", [_group("sequence", option) for option in options])

    def _item(self, depth: int) -> Tree:
        start = self._at
        prefix = self._take() if self._next in ("!", "=") or self._next.endswith(":") else ""
        item = self._atom(depth)
        while self._next in ("-", "&"):
            form: Form = "-" if self._take() == "-" else "&"
            other = self._atom(depth)
            item = Tree(form, (*item.parts, other) if item.form == form else (item, other))
        if prefix == "=":
            return Tree("=", (item,))
        if prefix == "!":
            if item.form == "!":  # the older spelling of =a
                return Tree("=", item.parts)
            return Tree("!", (item,), ("!" + _tidy(self._pieces[start + 1 : self._at]),))
        if prefix:
            if not _NAME.fullmatch(prefix[:-1]):
                raise GrammarError(f"{prefix!r} cannot name a capture")
            item = Tree("capture", (item,), (prefix[:-1],))
        if self._next != "?" and self._next[:1] + self._next[-1:] != "{}":
            return item
        bounds = self._take()
        least, most = (0, 1) if bounds == "?" else map(int, bounds[1:-1].split(","))
        if not least <= most <= _MOST_REPEATS:
            raise GrammarError(f"{bounds} must count upwards, to at most {_MOST_REPEATS}")
        return Tree("repeat", (item,), bounds=(least, most))

    def _atom(self, depth: int) -> Tree:
        piece = self._take() or "the end"
        if piece == "(":
            group = self._choice(depth + 1)
            if not self._take():
                raise GrammarError("a bracket is not closed")
            return group
        if piece == "'|'":
            return Tree("words", names=(piece,))
        if piece[0] == "'" and (words := [word.strip() for word in piece[1:-1].split("|") if word.strip()]):
            return Tree("words", names=tuple(f"'{word}'" for word in words))
        if _NAME.fullmatch(piece.removeprefix(SHIPPED)):
            return Tree("name", names=(qualified(piece, self._own_names),))
        hint = ": repetition is written with bounds, as in {0,3}" if piece in ("*", "+") else ""
        raise GrammarError(f"expected a class, a quoted word or a bracket, not {piece!r}{hint}")


def _group(form: Form, parts: list[Tree]) -> Tree:
    return parts[0] if len(parts) == 1 else Tree(form, tuple(parts))


def _tidy(pieces: list[str]) -> str:
    return re.sub(r"(?<=[(!=:]) | (?=[)?{])", "", " ".join(pieces))
