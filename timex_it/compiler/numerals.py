"""Numbers written as one word, read from the pieces that the grammar lists, and Roman numerals."""

from collections.abc import Iterable, Mapping
from itertools import pairwise, product

import regex

_ROMAN_LETTERS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_ROMAN = regex.compile("m{0,3}(?:cm|cd|d?c{0,3})(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")


class Numerals:
    def __init__(self, words: Mapping[str, int], stems: Mapping[str, int], endings: Iterable[str]) -> None:
        """`words` can stand alone; `stems` need another piece, an ending or an apostrophe after them."""
        self._values = {**stems, **words}
        self._words = words
        longer = [
            piece + following for piece in self._values if len(piece) < 3 for following in ("", *"aeiou'")
        ]
        roman = ("".join(letters) for letters in product(["", *_ROMAN_LETTERS], repeat=3))
        # The first three letters of every numeral that is not in digits.
        self.openings = {piece[:3] for piece in (*self._values, *longer, *filter(_ROMAN.fullmatch, roman))}
        pieces = "|".join(sorted(self._values, key=len, reverse=True))
        self._number = regex.compile(
            rf"(?P<piece>{pieces})+(?:(?P<ending>{'|'.join(endings)})|(?P<elided>')|)"
        )

    def in_digits(self, word: str) -> str | None:
        """A numeral as the shapes see it: `#`, digits and any ending, as in "#23esimo". XIV is "#14roman"."""
        if word[0] in "0123456789":
            return word
        match = self._number.fullmatch(word)
        if match and (match["ending"] or match["elided"] or match["piece"] in self._words):
            value = self._sum(match.captures("piece"))
            return None if value is None else f"#{value}{match['ending'] or ''}"
        if not word.strip("ivxlcdm") and _ROMAN.fullmatch(word):
            values = [_ROMAN_LETTERS[letter] for letter in word]
            return (
                f"#{sum(-value if value < after else value for value, after in pairwise([*values, 0]))}roman"
            )
        return None

    def _sum(self, pieces: list[str]) -> int | None:
        """None where a piece finds its place taken, as in ventitrenta."""
        thousands = rest = 0
        for value in map(self._values.__getitem__, pieces):
            if value == 1000:
                thousands, rest = (rest or 1) * 1000, 0
            elif value == 100:
                rest = (rest or 1) * 100
            elif rest % (10 if value < 10 else 100):
                return None
            else:
                rest += value
        return thousands + rest
