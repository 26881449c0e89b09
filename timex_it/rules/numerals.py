"""Numbers written as one word, read from the pieces that the grammar lists."""

from collections.abc import Iterable, Mapping

import regex

_LONGEST = 60


class Numerals:
    def __init__(self, words: Mapping[str, int], stems: Mapping[str, int], endings: Iterable[str]) -> None:
        """`words` can stand alone; `stems` need another piece, an ending or an apostrophe after them."""
        self._values = {**stems, **words}
        self._words = words
        self._openings = {piece[:2] for piece in self._values}
        pieces = "|".join(sorted(self._values, key=len, reverse=True))
        self._number = regex.compile(rf"(?P<piece>{pieces})+(?P<ending>{'|'.join(endings)}|'|)")

    def in_digits(self, word: str) -> str | None:
        """A number word as the shapes see it: `#`, the digits and any ending, as in "#23esimo"."""
        if word[:2] not in self._openings or len(word) > _LONGEST:
            return None
        match = self._number.fullmatch(word)
        if match is None or not (match["ending"] or match["piece"] in self._words):
            return None
        thousands = rest = 0
        for piece in match.captures("piece"):
            value = self._values[piece]
            if value == 1000:
                thousands, rest = (rest or 1) * 1000, 0
            elif value == 100:
                rest = (rest or 1) * 100
            else:
                rest += value
        return f"#{thousands + rest}{match['ending'].removesuffix(chr(39))}"
