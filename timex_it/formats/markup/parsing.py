"""One document's markup, taken apart: its id, its date, its pieces and its TIMEX2 or TIMEX3 tags."""

from __future__ import annotations

import io
import re
from collections import Counter
from dataclasses import dataclass, field

from timex_it.dates import is_date
from timex_it.formats.markup import elements, syntax
from timex_it.formats.markup.elements import BLOCKS, DOCUMENTS, INLINE, TIMEXES, UNNESTED
from timex_it.formats.markup.source import Piece, PieceKind, Zone
from timex_it.formats.markup.syntax import MarkupError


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


class ParsedMarkup:
    """Reads `written` in one pass. The results are in the attributes without an underscore."""

    def __init__(
        self, written: str, document_names: frozenset[str] = DOCUMENTS, marks_date: bool = False
    ) -> None:
        """With `marks_date`, a TIMEX2 in a date header is a mark, as scorers count it. Else it stays."""
        self.pieces: list[Piece] = []
        self.marks: list[Mark] = []
        self.header: dict[str, str] = {}  # ID, DATE, and the TID of TimeML's date
        self.attributes: dict[str, str] = {}  # of the document's element
        self.body_zone = Zone.OUTSIDE
        self.is_timeml = False

        self._document_names, self._marks_date = document_names, marks_date
        self._headlines: list[tuple[Zone, int, int]] = []  # each one's zone, and its pieces
        self._publication: dict[
            str, str
        ] = {}  # the header that a PUBLICATION_TIME gives, for want of another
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
            self._add_text(PieceKind.TEXT, written[position : token.start()])
            self._add_token(token)
            position = token.end()
        self._add_text(PieceKind.TEXT, written[position:])
        self._finish()
        self.markup = self._kept.getvalue()

    def _add(self, kind: PieceKind, written: str, text: str = "") -> Piece:
        parent = self._stack[-1]
        parent.has_text = parent.has_text or bool(text.strip())
        piece = Piece(kind, self._length, self._length + len(written), text, parent.zone)
        self.pieces.append(piece)
        self._kept.write(written)
        self._length = piece.end
        return piece

    def _add_text(self, kind: PieceKind, text: str) -> None:
        if text:
            self._add(kind, text, text)

    def _add_token(self, token: re.Match[str]) -> None:
        match token.lastgroup:
            case "reference":
                text = syntax.character(token[0])
                is_bare = text == token[0] and not text.endswith(";")
                self._add(PieceKind.TEXT if is_bare else PieceKind.ENTITY, token[0], text)
            case "tag" if token["closing"]:
                self._close(token["name"].upper(), token[0], token.start())
            case "tag":
                name = token["name"].upper()
                self._open(name, token)
                if token["attributes"].endswith("/") or name in ("BR", "HR"):
                    self._close(name, "", token.start())
            case "cdata":
                self._add(PieceKind.EMPTY, "<![CDATA[")
                self._add_text(PieceKind.CDATA, token["cdata"])
                self._add(PieceKind.EMPTY, "]]>")
            case _:
                syntax.check_closed(token)
                self._add(PieceKind.EMPTY, token[0])

    def _open(self, name: str, token: re.Match[str]) -> None:
        if name in UNNESTED and self._stack[-1].name == name:
            self._pop()
        syntax.check_depth(len(self._stack) + len(self._open_marks), token.start())
        parent = self._stack[-1]
        element = _Element(name, parent.zone, token.start(), len(self.pieces))
        is_in_head = parent.zone is (Zone.DOCUMENT if self._document else Zone.OUTSIDE)
        owner_depth = len(self._stack) - (parent.name in elements.METADATA and len(self._stack) > 2)
        owner = self._stack[owner_depth - 1]
        is_top = (owner is self._document or owner_depth == 2) and not (parent.has_text or owner.has_text)

        if name in TIMEXES:
            attributes = syntax.read_attributes(token["attributes"])
            if not self._take_as_date(name, attributes):
                self.marks.append(
                    Mark(name, attributes, parent.zone, token.start(), self._length, self._length)
                )
                self._open_marks.append(self.marks[-1])
                return
            element.zone = Zone.HEADER
        elif name in self._document_names or not self._open_names:
            self._start_document(element, syntax.read_attributes(token["attributes"]))

        if name == "TEXT" and parent.zone is not Zone.HEADER:
            element.zone = self.body_zone = Zone.TEXT
        elif is_in_head and (header := elements.header_kind(name, token, is_top)):
            element.zone, element.header = Zone.HEADER, header

        self._stack.append(element)
        self._open_names[name] += 1
        element.tags.append(self._add(PieceKind.EMPTY, token[0], "\n" if name == "BR" else ""))

    def _take_as_date(self, name: str, attributes: dict[str, str]) -> bool:
        """Notes the value of a tag that gives the document's date, and says whether the tag stays."""
        value = attributes.get("VALUE") or attributes.get("VAL")
        function = attributes.get("FUNCTIONINDOCUMENT", "").upper()
        is_in_header = self._stack[-1].zone is Zone.HEADER and any(e.header == "DATE" for e in self._stack)
        if function == "PUBLICATION_TIME" and not is_in_header:
            self._publication = self._publication or {"DATE": value or "", "TID": attributes.get("TID", "")}
            return self._stack[-1].zone is not Zone.TEXT  # in the text its words are tagged like any others
        if function != "CREATION_TIME" and not is_in_header:
            return False
        if not is_in_header or is_date(value):  # else the header's words may say more
            self._note("DATE", value)
        self._note("TID", attributes.get("TID"))
        return name == "TIMEX3" or not self._marks_date

    def _start_document(self, element: _Element, attributes: dict[str, str]) -> None:
        """A document, or else the first element: its attributes may give the id and the date."""
        if element.name in self._document_names:
            if not self._document:
                self.header, self._header_elements = {}, {}  # what came before is about the collection
            self._document = element
            self.attributes |= attributes
            element.zone = max(element.zone, Zone.DOCUMENT)
            self.body_zone = max(self.body_zone, Zone.DOCUMENT)
            self.is_timeml |= element.name == "TIMEML"
        self._note("ID", elements.id_attribute(attributes))
        self._note("DATE", elements.date_attribute(attributes))

    def _close(self, name: str, written: str, position: int) -> None:
        if name in TIMEXES and self._stack[-1].name != name:
            if not self._open_marks:
                raise MarkupError(f"</{name}> closes nothing", position)
            self._open_marks.pop().end = self._length
        elif self._open_names[name]:
            while self._stack[-1].name != name:
                self._pop()
            if written:
                self._stack[-1].tags.append(self._add(PieceKind.EMPTY, written))
            self._pop(is_closed=True)
        else:
            self._add(PieceKind.BREAK if name in BLOCKS else PieceKind.EMPTY, written)

    def _pop(self, is_closed: bool = False) -> None:
        element = self._stack.pop()
        parent = self._stack[-1]
        self._open_names[element.name] -= 1
        starts_zone = element.zone is not parent.zone
        if not is_closed and (element is self._document or (starts_zone and element.zone is Zone.HEADER)):
            raise MarkupError(f"<{element.name}> is never closed", element.position)
        if element.header:
            self._read_header(element, element.header)
        elif element.name in elements.HEADLINES and is_closed and not self._open_names[element.name]:
            self._headlines.append((element.zone, element.first_piece, len(self.pieces)))

        for tags in element.undecided:
            _classify(tags, is_inline=element.has_text)
        if starts_zone or element.name in BLOCKS:
            _classify(element.tags, is_inline=False)
        elif element.name in INLINE:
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
        if "DATE" not in self.header and self._publication:
            self.header["DATE"] = self._publication["DATE"]
            if not any(mark.attributes.get("TID") == self._publication["TID"] for mark in self.marks):
                self._note("TID", self._publication["TID"])
        head = Zone.DOCUMENT if self._document else Zone.OUTSIDE
        for zone, first, last in self._headlines if self.body_zone is Zone.TEXT else ():
            if zone is head:
                _classify([self.pieces[first], self.pieces[last - 1]], is_inline=False)
                for piece in self.pieces[first:last]:
                    piece.zone = Zone.HEADLINE if piece.zone is head else piece.zone


def _classify(tags: list[Piece], is_inline: bool) -> None:
    if not is_inline:
        for tag in tags:
            tag.kind = PieceKind.BREAK
    elif len(tags) == 2:
        tags[0].kind, tags[1].kind = PieceKind.OPEN, PieceKind.CLOSE
