"""What a token is, and the one spelling under which all the ways of typing it are looked up."""

import re
import unicodedata
from collections.abc import Callable

APOSTROPHES = "'’‘`´ʼ′"
PARAGRAPH = "¶"

# Stands in for each character of a gap inside a word (see parsing/mending.py), so that offsets hold.
# This combining mark counts as a small letter, so a word with a capital still looks like one.
FILLER = "\u0345"
# The soft hyphen, characters of no width, and marks of direction.
INVISIBLE = "\xad\u061c\u2060\ufeff" + "".join(
    map(chr, [*range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
)
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001)))) + INVISIBLE
LETTER = r"[A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036fﬀ-ﬆ]"

_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
_SPACE = rf"[\s{INVISIBLE}]"
# A line ends in \n, \r or \r\n, or in the \r\r\n of a file converted twice.
_BLANK_LINE = rf"[^\S\n]*+\n(?:[^\S\n]|[{INVISIBLE}])*+\n|[^\S\r]*+\r[^\S\r\n]*+\r(?!\r?\n)|\s*?\u2029"
# Each token keeps the white space before it, so that offsets are running sums of lengths.
# A run of white space with a blank line in it is a token itself.
TOKEN = re.compile(
    rf"""[ ]{LETTER}++(?![{APOSTROPHES}0-9])  # most tokens: tried first for speed
    |[.,]
    |(?<=[0-9]){LETTER}++(?=[0-9])  # the month of 18APR24
    |(?:[ ]?+|(?!{_BLANK_LINE}){_SPACE}++)
    (?:{LETTER}++(?:[{APOSTROPHES}]|(?<={LETTER}{{3}})[0-9]\w*+|)  # dell' and Expo2015
      |[0-9]++(?:[{INVISIBLE}]*+[.,:]?[{INVISIBLE}]*+[0-9]++)*+
        (?:[{INVISIBLE}]*+[ ]?[°ºª]|\^|(?:[a-z]?[ao]|esim[oaie])(?!\w))?  # ordinals: 23°, 89a, 17mo
      |[^\W\d_]++
      |[^\s{INVISIBLE}])
    |{_SPACE}++""",
    re.VERBOSE,
)
_VARIANTS = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("ºª^", "°")
    | dict(zip("áéíóú", "àèìòù", strict=True))
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in _LIGATURES}
    | dict.fromkeys(FILLER + INVISIBLE + " ", "")
)
_ACCENTED = dict(zip("aeiou", "àèìòù", strict=True))
_PLAIN = {accented: plain for plain, accented in _ACCENTED.items()}


def fold(token: str) -> str:
    """With no space, in lower case, composed, and with one kind of accent, apostrophe and dash."""
    word = token.lstrip().lower()
    if word.isalpha() and word.isascii():
        return word
    word = word.lstrip(SPACES) or PARAGRAPH
    if word.isascii() and word[-1] not in "`^":
        return word
    return unicodedata.normalize("NFC", word).translate(_VARIANTS) or word


def apostrophe_as_accent(word: str) -> str | None:
    """The accented word that a folded one may stand for, if it ends in a vowel and an apostrophe."""
    vowel = _ACCENTED.get(word[-2:-1]) if word.endswith("'") else None
    return vowel and word[:-2] + vowel


def _without_accent(word: str) -> str:
    return word[:-1] + _PLAIN.get(word[-1], word[-1])


# How a listed word may be typed, from the least certain: where two words clash, the later way wins.
WAYS_OF_TYPING: tuple[Callable[[str], str], ...] = (
    _without_accent,
    lambda word: word + "'",  # elided, or before a closing quote
    lambda word: _without_accent(word) + "'" if word[-1] in _PLAIN else word,
    lambda word: word,
)


def words_of(entry: str) -> tuple[str, ...]:
    """The spellings of a word or phrase of a grammar. An elided word is listed with no apostrophe."""
    entry = entry.strip()
    tokens = [entry] if entry.isascii() and entry.isalpha() else TOKEN.findall(entry)
    folded = (fold(token) for token in tokens)
    return tuple(word.removesuffix("'") or word for word in folded)
