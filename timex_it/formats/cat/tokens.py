"""From tokens to a text that reads as it was written, and from a text to tokens."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_APOSTROPHES = ("'", "’")
_CLOSERS = frozenset([*".,;:!?)]}»”…%°ºª", "..."])
_OPENERS = frozenset("([{«“‘")
_STOPS = (*".!?…", "...")
# An apostrophe after a vowel stands for an accent or a lost syllable, and a space follows it.
_ELISION = re.compile(r"[^\W\daeiouàèéìòù]['’] [aeiouhàèéìòù\d]", re.IGNORECASE)
# The first alternative is only a quick way for plain words.
_TOKEN = re.compile(r"\s*+([A-Za-z]++(?=[ ,])|\d++(?:[.,:/]\d++)++|\w[\w\u0300-\u036f]*+['’]?|\.\.\.|\S|\Z)")
_SENTENCE_END = re.compile(r"""[.!?…\n](?:(?<=\n)\s*+|["”»)]?+\s++(?=["“«(]?[A-ZÀ-Ý]))""")


class Tokens(NamedTuple):
    """Where each token starts and ends in a text."""

    starts: list[int]
    ends: list[int]

    def covering(self, start: int, end: int) -> range:
        """The tokens that an extent touches. For an empty one, none: the range starts at the next."""
        last = bisect_left(self.starts, end)
        return range(min(bisect_right(self.ends, start), last) if start < end else last, last)

    def widened(self, start: int, end: int) -> tuple[int, int]:
        """An extent as whole tokens."""
        tokens = self.covering(start, end)
        end = self.ends[tokens.stop - 1] if tokens.stop else 0
        return self.starts[tokens.start] if tokens else end, end


def found_in(text: str, words: Sequence[str]) -> Tokens | None:
    """The places of the words, if they are all of the text but its spaces."""
    tokens, end = Tokens([], []), 0
    for word in words:
        start = text.find(word, end)
        if start < 0 or text[end:start].strip():
            return None
        tokens.starts.append(start)
        tokens.ends.append(end := start + len(word))
    return None if text[end:].strip() else tokens


def join_tokens(words: Sequence[str], sentences: Sequence[str | None]) -> tuple[str, Tokens]:
    """A sentence with no full stop, such as a headline, is a paragraph."""
    parts, tokens, end, is_quoted = list[str](), Tokens([], []), 0, False
    padded = ["", "", *words, ""]
    for i, word in enumerate(words):
        last = padded[i + 1]
        if not i:
            gap = ""
        elif sentences[i] != sentences[i - 1]:
            gap = " " if last in _STOPS or (padded[i] in _STOPS and not last.isalnum()) else "\n\n"
            is_quoted = is_quoted and gap == " "
        elif (word == '"' and is_quoted) or (last == '"' and is_quoted):
            gap = ""
        else:
            is_plain = word.isalnum() and last.isalnum() and word not in _CLOSERS
            gap = " " if is_plain or not _is_joined(*padded[i : i + 4]) else ""
        is_quoted ^= word == '"'
        parts += gap, word
        tokens.starts.append(end + len(gap))
        tokens.ends.append(end := end + len(gap) + len(word))
    return "".join(parts), tokens


def _is_joined(before: str, left: str, right: str, after: str) -> bool:
    """Whether `left` and `right` are written with no space between them."""
    if right in _CLOSERS or left in _OPENERS:
        return True
    if right in _APOSTROPHES:  # but for the one that shortens a year
        is_year = len(after) == 2 and after.isdigit() and left.lower()[-2:] not in ("l", "ll")
        return left[-1:].isalnum() and not is_year
    if left.endswith(_APOSTROPHES):
        is_year = left in _APOSTROPHES and len(right) == 2 and right.isdigit()
        return is_year or _ELISION.match(f"{(before + left)[-2:]} {right[:1]}") is not None
    if right in ("/", "-"):
        return _binds(left, right, after)
    if left in ("/", "-"):
        return _binds(before, left, right)
    if left in (".", ":") and before[-1:].isdigit() and right[:1].isdigit():
        return left == "." or len(right) == 2
    return left == "." and len(before) == len(right) == 1 and before.isalpha() and after == "."


def _binds(left: str, mark: str, right: str) -> bool:
    """A slash joins any words, and a hyphen numbers: between words it may be a dash."""
    fits = str.isalnum if mark == "/" else str.isdigit
    return fits(left[-1:]) and fits(right[:1])


class Cut(NamedTuple):
    words: list[str]
    sentences: list[str]  # the number of each word's
    before: dict[int, int]  # for each edge, how many words come before it


def cut_tokens(text: str, edges: Sequence[int]) -> Cut:
    """No token runs over one of `edges`."""
    words: list[str] = []
    sentences: list[str] = []
    before, sentence = {0: 0}, 0
    found = map(re.Match.end, _SENTENCE_END.finditer(text))
    ends = {end for end in found if not text[end : end + 1].islower()} | {len(text)}
    for start, end in pairwise(sorted({0, *edges, *ends})):
        words += _TOKEN.findall(text, start, end)
        while words and not words[-1]:
            words.pop()
        before[end] = len(words)
        if end in ends and len(words) > len(sentences):
            sentences += [str(sentence)] * (len(words) - len(sentences))
            sentence += 1
    return Cut(words, sentences, before)
