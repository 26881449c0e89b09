"""Closes the gaps that PDFs, scans and tokenisers leave inside words.

Each character of a gap becomes a filler that the tokeniser reads through, so no offset moves.
"""

from __future__ import annotations

import re
from functools import lru_cache

from timex_it.compiler.grammar import Grammar
from timex_it.compiler.spelling import FILLER, INVISIBLE, LETTER

_LONGEST_HALF = 30  # letters
_LAST_WORD = re.compile(rf"(?<!{LETTER}){LETTER}++\Z")
_NEXT_WORD = re.compile(rf"{LETTER}*+")
_LINE_END = r"[ \t]*+(?:\r{0,2}\n|\r)[ \t]*+"

# What follows each sign in a gap. A regex that opens with one fixed character is quick to search for.
_HYPHEN = rf"(?<={LETTER}.)(?:{_LINE_END}|(?P<space>[ ]))(?={LETTER}{{2}})"
_APOSTROPHE = rf"(?<={LETTER} .)(?P<apostrophe>)"
_UNSEEN = rf"(?<={LETTER}.)[{INVISIBLE}]*+(?:(?<=\xad){_LINE_END})?(?={LETTER}|['’])"
_SIGNS = dict.fromkeys(INVISIBLE, _UNSEEN) | dict.fromkeys("-‐¬", _HYPHEN) | dict.fromkeys("'’", _APOSTROPHE)


def mended(text: str, grammar: Grammar) -> str:
    """A text of the same length, whose tokens are those of the clean text."""
    gaps = [
        span
        for sign in _SIGNS
        if sign in text
        for gap in _gap_at(sign).finditer(text)
        if (span := _to_close(gap, grammar))
    ]
    if not gaps:
        return text
    pieces: list[str] = []
    done = 0
    for start, end in sorted(gaps):
        pieces += text[done:start], FILLER * (end - start)
        done = end
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=len(_SIGNS))
def _gap_at(sign: str) -> re.Pattern[str]:
    return re.compile(sign + _SIGNS[sign])


@lru_cache(maxsize=8)
def _symbols_of(grammar: Grammar, name: str) -> frozenset[str]:
    return grammar.symbols_of(name)


def _to_close(gap: re.Match[str], grammar: Grammar) -> tuple[int, int] | None:
    text, (start, end), symbol_of = gap.string, gap.span(), grammar.lexicon.symbol_of
    if gap.lastgroup == "apostrophe":
        is_elided = symbol_of[_word_before(text, start - 1) + "'"] in _symbols_of(
            grammar, "takes_an_apostrophe"
        )
        return (start - 1, start) if is_elided else None

    left, right = _word_before(text, start), _word_after(text, end)
    whole_words = _symbols_of(grammar, "whole_word")
    if symbol_of[left + right] in whole_words:
        return start, end
    is_two_words = (
        gap.lastgroup == "space"  # more often a dash than the trace of a line end
        or (left[-1:].islower() and right[:1].isupper())
        or (symbol_of[left] in whole_words and symbol_of[right] in whole_words)
    )
    return None if is_two_words else (start, end)


def _word_before(text: str, end: int) -> str:
    word = _LAST_WORD.search(text, max(0, end - _LONGEST_HALF), end)
    return word[0] if word else ""


def _word_after(text: str, start: int) -> str:
    word = _NEXT_WORD.match(text, start, start + _LONGEST_HALF)
    return word[0] if word else ""
