"""The syntax of SGML and XML, as loose as corpora have it.

An XML parser would refuse a bare `&` and lose the position of each character, so text that is marked up
is read with the patterns here.
They only ever look at the string: no DTD, external entity or address is opened.
"""

from __future__ import annotations

import html
import re
from html.entities import html5

from timex_it.errors import InputError

MAX_DEPTH = 500  # of open elements
MAX_TAGS = 4_000_000  # and entities, in one document: each takes about 400 bytes
MAX_TIMEXES = 1_500_000  # each takes up to 1,500 bytes

# Each of these runs to the end of the input when it is not closed, so that no text is searched twice.
OPAQUE = r"""
    <!--.*?(?:-->|(?P<open_comment>\Z))
  | <!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|(?P<open_cdata>\Z))
  | <!DOCTYPE[^<>\[]*+\[.*?(?:\]\s*+>|(?P<open_doctype>\Z))
  | <\?\w.*?(?:\?>|(?P<open_instruction>\Z))
"""
_REFERENCE = r"&(?:\#[0-9]{1,8}+|\#[xX][0-9a-fA-F]{1,8}+|[A-Za-z][A-Za-z0-9]{0,40}+);?"
# "x<y ma non y>x" is text: the words of a tag are attributes, with values unless HTML has them bare.
_BARE = "nowrap|noshade|compact|checked|selected|disabled|hidden|async|defer|controls|itemscope|border"
_STRICT = rf"""(?:\s++(?:[\w:.-]++\s*+=\s*+[^\s<>"']*+|(?i:{_BARE})\b))*+\s*+/?"""
_LOOSE = r"""[\s/](?:=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|[^<>])*+"""
_SURELY_TAG = r"""(?i:(?<=<DOC)|(?<=<TEXT)|(?<=<TIMEX\d))|(?=[^<>"']*?=\s*+["'])"""
TOKEN = re.compile(
    rf"""(?=[<&])(?:
    (?P<tag> <(?P<closing>/)?(?P<name>[^\W\d][\w:.-]*+)
             (?P<attributes>{_STRICT}|(?:{_SURELY_TAG}){_LOOSE})> )
  | (?P<reference>{_REFERENCE})
  | {OPAQUE}
  | <![A-Za-z][^<>]*+>
    )""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w:.-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_REFERENCES = re.compile(_REFERENCE)
_UNFIT = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"  # what XML cannot hold
UNFIT = re.compile(f"[{_UNFIT}]")
_SPECIAL_IN_ATTRIBUTE = re.compile(f'[&<>"\r\n\t{_UNFIT}]')


class MarkupError(InputError):
    """A fault at a position of the markup."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(message)
        self.position = position

    def with_line(self, markup: str, first_line: int = 1) -> InputError:
        line = first_line + markup.count("\n", 0, self.position)
        return InputError(f"{self} (line {line})")


def first_name(markup: str) -> str:
    """Of the first element, in upper case."""
    return next((token["name"].upper() for token in TOKEN.finditer(markup) if token["name"]), "")


def check_closed(token: re.Match[str]) -> None:
    if (token.lastgroup or "").startswith("open_"):
        raise MarkupError(f"{token[0][:9]!r} is never closed", token.start())


def check_size(markup: str) -> None:
    tags = markup.count("<")
    if tags + markup.count("&") > MAX_TAGS:
        raise InputError(f"more than {MAX_TAGS:,} tags and entities, the limit for one document")
    if tags > MAX_TIMEXES and len(re.findall("(?i)<(?=timex)", markup)) > MAX_TIMEXES:
        raise InputError(f"more than {MAX_TIMEXES:,} temporal tags, the limit for one document")


def check_depth(depth: int, position: int) -> None:
    if depth > MAX_DEPTH:
        raise MarkupError(f"elements are nested more than {MAX_DEPTH} deep", position)


def read_attributes(written: str) -> dict[str, str]:
    """Attributes by their upper-case names, trimmed. An empty one is absent."""
    found = _ATTRIBUTE.findall(written.removesuffix("/"))
    return {name.upper(): value for name, *forms in found if (value := unescape("".join(forms)).strip())}


def character(reference: str) -> str:
    """What `&agrave;` or `&#224;` stands for. An unknown name stands for itself, as in R&S."""
    if reference[1] == "#":
        return html.unescape(reference) or " "
    return html5.get(reference[1:], reference)


def unescape(text: str) -> str:
    return _REFERENCES.sub(lambda match: character(match[0]), text) if "&" in text else text


def escape(text: str) -> str:
    """`text` as XML content. A parser would turn a literal carriage return into a line feed."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def fit_for_xml(text: str) -> str:
    """`text` with a space for each character that XML cannot hold, so that offsets stay."""
    return UNFIT.sub(" ", text)


def write_attributes(attributes: dict[str, str | None]) -> str:
    """Each attribute that has a value, with a space before it."""
    return "".join([f' {name}="{quote(value)}"' for name, value in attributes.items() if value])


def quote(value: str) -> str:
    if not _SPECIAL_IN_ATTRIBUTE.search(value):
        return value
    return escape(fit_for_xml(value)).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")
