"""One document's markup, taken apart: its id, its date, its pieces and its TIMEX2 or TIMEX3 tags."""

from __future__ import annotations

import io
import re
from collections import Counter
from dataclasses import dataclass, field

from timex_it.formats.markup import syntax
from timex_it.formats.markup.source import Kind, Piece, Zone
from timex_it.formats.markup.syntax import MarkupError


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


DOCUMENTS = _names("DOC TIMEML")
TIMEXES = _names("TIMEX2 TIMEX3")
_HEADERS = {"DOCNO": "ID", "DOCID": "ID", "DATE_TIME": "DATE", "DATETIME": "DATE", "DCT": "DATE"}
# An element in neither list is inline where text stands beside it, and a paragraph otherwise.
_BLOCKS = DOCUMENTS | _names(
    "TEXT BODY P DIV HEAD HEADLINE TITLE SUBTITLE DATELINE BYLINE TURN SPEAKER POST SECTION BLOCKQUOTE "
    "H1 H2 H3 H4 H5 H6 HR UL OL LI DT DD TABLE TR TD TH"
)
_INLINE = _names("A B BR I U EM STRONG SPAN FONT SUB SUP HI W T TOKEN ENAMEX NUMEX EVENT SIGNAL")
# Elements whose end tag is often left out. Closing them keeps long documents within the limit on depth.
_UNNESTED = _names("P LI DT DD TD TH TR TURN")


@dataclass(slots=True)
class _Element:
    name: str
    zone: Zone  # of its content
    position: int
    first_piece: int
    header: str | None = None  # "ID" or "DATE", if that is what it holds
    has_text: bool = False
    tags: list[Piece] = field(default_factory=list)
    undecided: list[list[Piece]] = field(default_factory=list)  # children's tags that wait on `has_text`


@dataclass(slots=True)
class Mark:
    """A TIMEX2 or TIMEX3 element. Its offsets are into the markup without such elements' tags."""

    name: str
    attributes: dict[str, str]
    zone: Zone
    position: int
    start: int
    end: int


class Parse:
    """Reads `written` in one pass. The results are in the attributes without an underscore."""

    def __init__(self, written: str) -> None:
        self.pieces: list[Piece] = []
        self.marks: list[Mark] = []
        self.header: dict[str, str] = {}  # ID, DATE, and the TID of TimeML's date
        self.body_zone = Zone.OUTSIDE
        self.is_timeml = False

        self._kept = io.StringIO()
        self._length = 0
        self._stack = [_Element("", Zone.OUTSIDE, 0, 0)]
        self._open_names = Counter[str]()  # empty only before the first element
        self._open_marks: list[Mark] = []
        self._header_elements: dict[str, str] = {}
        self._document: _Element | None = None

        syntax.check_size(written)
        position = 0
        for token in syntax.TOKEN.finditer(written):
            self._add_text(Kind.TEXT, written[position : token.start()])
            self._add_token(token)
            position = token.end()
        self._add_text(Kind.TEXT, written[position:])
        self._finish()
        self.markup = self._kept.getvalue()

    def _add(self, kind: Kind, written: str, text: str = "") -> Piece:
        parent = self._stack[-1]
        parent.has_text = parent.has_text or bool(text.strip())
        piece = Piece(kind, self._length, self._length + len(written), text, parent.zone)
        self.pieces.append(piece)
        self._kept.write(written)
        self._length = piece.end
        return piece

    def _add_text(self, kind: Kind, text: str) -> None:
        if text:
            self._add(kind, text, text)

    def _add_token(self, token: re.Match[str]) -> None:
        match token.lastgroup:
            case "reference":
                text = syntax.character(token[0])
                is_bare = text == token[0] and not text.endswith(";")
                self._add(Kind.TEXT if is_bare else Kind.ENTITY, token[0], text)
            case "tag" if token["closing"]:
                self._close(token["name"].upper(), token[0], token.start())
            case "tag":
                name = token["name"].upper()
                self._open(name, token)
                if token["attributes"].endswith("/") or name in ("BR", "HR"):
                    self._close(name, "", token.start())
            case "cdata":
                self._add(Kind.EMPTY, "<![CDATA[")
                self._add_text(Kind.CDATA, token["cdata"])
                self._add(Kind.EMPTY, "]]>")
            case _:
                syntax.check_closed(token)
                self._add(Kind.EMPTY, token[0])

    def _open(self, name: str, token: re.Match[str]) -> None:
        if name in _UNNESTED and self._stack[-1].name == name:
            self._pop()
        syntax.check_depth(len(self._stack) + len(self._open_marks), token.start())
        parent = self._stack[-1]
        element = _Element(name, parent.zone, token.start(), len(self.pieces))
        is_in_head = parent.zone is (Zone.DOCUMENT if self._document else Zone.OUTSIDE)
        is_top = (parent is self._document or len(self._stack) == 2) and not parent.has_text

        if name in TIMEXES:
            attributes = syntax.read_attributes(token["attributes"])
            is_date = name == "TIMEX3" and (
                parent.name == "DCT" or attributes.get("FUNCTIONINDOCUMENT") == "CREATION_TIME"
            )
            if not is_date:
                self.marks.append(
                    Mark(name, attributes, parent.zone, token.start(), self._length, self._length)
                )
                self._open_marks.append(self.marks[-1])
                return
            element.zone = Zone.HEADER
            self._note("DATE", attributes.get("VALUE"))
            self._note("TID", attributes.get("TID"))
        elif name in DOCUMENTS or not self._open_names:
            self._start_document(element, syntax.read_attributes(token["attributes"]))

        if name == "TEXT" and parent.zone is not Zone.HEADER:
            element.zone = self.body_zone = Zone.TEXT
        elif is_in_head and (name in _HEADERS or (name in ("ID", "DATE") and is_top)):
            element.zone, element.header = Zone.HEADER, _HEADERS.get(name, name)

        self._stack.append(element)
        self._open_names[name] += 1
        element.tags.append(self._add(Kind.EMPTY, token[0], "\n" if name == "BR" else ""))

    def _start_document(self, element: _Element, attributes: dict[str, str]) -> None:
        """A <DOC> or <TimeML>, or else the first element: its attributes may give the id and the date."""
        if element.name in DOCUMENTS:
            if not self._document:
                self.header, self._header_elements = {}, {}  # what came before is about the collection
            self._document = element
            element.zone = max(element.zone, Zone.DOCUMENT)
            self.body_zone = max(self.body_zone, Zone.DOCUMENT)
            self.is_timeml |= element.name == "TIMEML"
        self._note("ID", attributes.get("ID") or attributes.get("DOCID"))
        self._note("DATE", attributes.get("DATE"))

    def _close(self, name: str, written: str, position: int) -> None:
        if name in TIMEXES and self._stack[-1].name != name:
            if not self._open_marks:
                raise MarkupError(f"</{name}> closes nothing", position)
            self._open_marks.pop().end = self._length
        elif self._open_names[name]:
            while self._stack[-1].name != name:
                self._pop()
            if written:
                self._stack[-1].tags.append(self._add(Kind.EMPTY, written))
            self._pop(is_closed=True)
        else:
            self._add(Kind.BREAK if name in _BLOCKS else Kind.EMPTY, written)

    def _pop(self, is_closed: bool = False) -> None:
        element = self._stack.pop()
        parent = self._stack[-1]
        self._open_names[element.name] -= 1
        starts_zone = element.zone is not parent.zone
        if not is_closed and (element is self._document or (starts_zone and element.zone is Zone.HEADER)):
            raise MarkupError(f"<{element.name}> is never closed", element.position)
        if element.header:
            self._read_header(element, element.header)

        for tags in element.undecided:
            _classify(tags, is_inline=element.has_text)
        if starts_zone or element.name in _BLOCKS:
            _classify(element.tags, is_inline=False)
        elif element.name in _INLINE:
            _classify(element.tags, is_inline=True)
        else:
            parent.undecided.append(element.tags)

    def _read_header(self, element: _Element, key: str) -> None:
        value = "".join(piece.text for piece in self.pieces[element.first_piece :]).strip()
        if self._header_elements.setdefault(element.name, value) != value:
            raise MarkupError(
                f"a second <{element.name}>: give each document its own <DOC>", element.position
            )
        self._note(key, value)

    def _note(self, key: str, value: str | None) -> None:
        if value:
            self.header.setdefault(key, value)

    def _finish(self) -> None:
        for mark in self._open_marks:
            raise MarkupError(f"<{mark.name}> is never closed", mark.position)
        while len(self._stack) > 1:
            self._pop()
        for tags in self._stack[0].undecided:
            _classify(tags, is_inline=self._stack[0].has_text)


def _classify(tags: list[Piece], is_inline: bool) -> None:
    if not is_inline:
        for tag in tags:
            tag.kind = Kind.BREAK
    elif len(tags) == 2:
        tags[0].kind, tags[1].kind = Kind.OPEN, Kind.CLOSE
