"""CAT in. The text is rebuilt from the tokens, and the file's tree stays in the document's `source`."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree

from timex_it.decoding import BYTE_ORDER_MARK, MAX_DOCUMENT_SIZE, TextStream, check_record
from timex_it.document import Document, Timex
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.attributes import POINTERS
from timex_it.formats.cat.tokens import Tokens, found_in, join_tokens
from timex_it.formats.date_order import date_of_record
from timex_it.formats.markup.real_xml import parse_xml
from timex_it.formats.markup.tags import KNOWN_ATTRIBUTES, link_timexes, ranges_of, read_timex
from timex_it.formats.succession import inherited_ids
from timex_it.selection import in_order

AFTER = "after_token"  # ours: the token that an empty markable follows, or "none"
_BOOKKEEPING = {"M_ID", "ID", "TAG_DESCRIPTOR", "RELATED_TO", "OFFSETS", AFTER.upper()}
_DATE_FUNCTIONS = ("CREATION_TIME", "PUBLICATION_TIME")


@dataclass
class CatSource:
    root: etree._Element
    tokens: Tokens
    token_ids: list[str]
    elements: dict[str, etree._Element] = field(default_factory=dict)  # the temporal markables, by id
    tags: dict[str, Timex] = field(default_factory=dict)  # the same, without the date's
    date_id: str | None = None
    date_tag: Timex | None = None  # if the date's markable has tokens
    has_gaps: bool = False

    def section(self, name: str) -> list[etree._Element]:
        return [element for part in _children(self.root, name) for element in part.iterchildren("*")]

    def orphans(self, document: Document) -> list[etree._Element]:
        """The ends of relations that name a tag which has no successor in `document`."""
        gone = self.tags.keys() - inherited_ids(self.tags, document.timexes).values()
        return [
            end for link in self.section("relations") for end in link.iterchildren("*") if id_of(end) in gone
        ]

    def losses(self, document: Document, target: str) -> Iterator[str]:
        if self.has_gaps:
            yield "tags in several pieces now take in the words between them"
        if target == "cat":
            if self.orphans(document):
                yield "relations that pointed at a tag which is gone were removed with it"
            return
        if self.section("relations") or len(self.section("markables")) > len(self.elements):
            yield f"{target} cannot hold CAT's other markables and relations"
        if any(attributes_of(e).keys() - KNOWN_ATTRIBUTES - _BOOKKEEPING for e in self.elements.values()):
            yield "attributes that timex-it does not know were left out"


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[None, str]]:
    text = TextStream(stream, options.encoding)
    markup = text.read(MAX_DOCUMENT_SIZE + 1)
    check_record(markup := text.decode(markup)[0] if len(markup) <= MAX_DOCUMENT_SIZE else markup)
    yield None, markup.removeprefix(BYTE_ORDER_MARK)


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    root = parse_xml(record.content, keeps_comments=True)
    if _name(root) != "document":
        raise InputError("not CAT: it does not start with <Document>")
    text, source = _read_tokens(root)
    attributes = {}
    for element in source.section("markables"):
        if _name(element) in ("timex2", "timex3"):
            identifier = id_of(element)
            if not identifier or identifier in attributes:
                raise InputError(f"a markable has no id of its own (line {element.sourceline})")
            source.elements[identifier] = element
            attributes[identifier] = attributes_of(element) | {"TID": identifier}
    timexes = _timexes(source, attributes, text)

    dates = {each.get("FUNCTIONINDOCUMENT", "").upper(): id_ for id_, each in reversed(attributes.items())}
    source.date_id = next((dates[name] for name in _DATE_FUNCTIONS if name in dates), None)
    about = attributes_of(root)
    written_date = timexes[source.date_id].val if source.date_id else about.get("DATE")
    source.tags = {id_: timex for id_, timex in timexes.items() if id_ != source.date_id}
    names = {_name(source.elements[id_]) for id_ in source.tags}
    if len(names) > 1:
        raise InputError("one document has both TIMEX2 and TIMEX3 markables")
    if names and not (options.keep_tags or options.retag):
        raise InputError(f"has {min(names).upper()} markables already: give --retag to replace them")
    if source.date_id and timexes[source.date_id].text:
        source.date_tag = timexes[source.date_id]

    identifier = re.sub(r"\.(?:txt|xml)$", "", about.get("DOC_NAME", ""), count=1)
    document = Document(text, id=identifier or record.name, source=source)
    document.date, document.time = date_of_record(written_date, record, options)
    document.scheme = "timex2" if "timex2" in names else "timex3"
    document.fields = {
        name.lower(): value
        for name, value in about.items()
        if name not in ("DOC_NAME", "DATE", "ID", "TEXT") and "{" not in name
    }
    source.has_gaps &= options.keep_tags
    if options.keep_tags:
        kept = timexes if source.date_tag and document.scheme == "timex3" else source.tags
        document.timexes = list(kept.values())
        link_timexes(document.timexes, [attributes[id_] for id_ in kept])
        for id_, timex in kept.items():
            if source.date_id and attributes[id_].get("ANCHORTIMEID") == source.date_id:
                timex.temporal_function |= "TEMPORALFUNCTION" not in attributes[id_]
        document.ranges = ranges_of(document.timexes)
    yield in_order(document)


def id_of(element: etree._Element) -> str:
    """Older files call every id `id`."""
    return (element.get("t_id") or element.get("m_id") or element.get("id") or "").strip()


def attributes_of(element: etree._Element) -> dict[str, str]:
    return {name.upper(): value.strip() for name, value in element.items() if value.strip()}


def _name(element: etree._Element) -> str:
    return str(element.tag).lower()


def _children(element: etree._Element, name: str) -> list[etree._Element]:
    return list(element.iterchildren(name, name.capitalize(), name.upper()))


def _read_tokens(root: etree._Element) -> tuple[str, CatSource]:
    elements = _children(root, "token")
    if not elements and any(True for _ in root.iter("token")):
        raise InputError("not CAT: its tokens are not directly inside <Document>")
    words = [(str(e.xpath("string()")) if len(e) else e.text or "").strip() for e in elements]
    text = "".join(element.text or "" for element in _children(root, "raw"))
    if (tokens := found_in(text, words)) is None:
        text, tokens = join_tokens(words, [element.get("sentence") for element in elements])
    return text, CatSource(root, tokens, [e.get("t_id") or id_of(e) for e in elements])


def _timexes(source: CatSource, attributes: dict[str, dict[str, str]], text: str) -> dict[str, Timex]:
    numbers = {identifier: number for number, identifier in enumerate(source.token_ids)}
    if len(numbers) < len(source.token_ids) or "" in numbers:
        raise InputError("a token has no id of its own")
    starts, ends = source.tokens
    spans = {}
    for identifier, element in source.elements.items():
        anchors = {numbers.get(id_of(anchor), -1) for anchor in _children(element, "token_anchor")}
        if -1 in anchors:
            raise InputError(
                f"markable {identifier[:20]} names a token that is not there (line {element.sourceline})"
            )
        if anchors:
            spans[identifier] = starts[min(anchors)], ends[max(anchors)]
            source.has_gaps |= max(anchors) - min(anchors) >= len(anchors)
    if sum(end - start for start, end in spans.values()) > 100 * len(text):
        raise InputError("the markables cover the text more than 100 times")

    # An empty markable has no place: it follows what it points at, or else the markable before it.
    timexes, end = {}, 0
    for identifier, written in attributes.items():
        if identifier in spans:
            start, end = spans[identifier]
        elif after := written.get(AFTER.upper()):
            start = end = ends[numbers[after]] if after in numbers else 0
        else:
            targets = (written.get(name.upper(), "") for name in POINTERS.values())
            start = end = max((spans[target][1] for target in targets if target in spans), default=end)
        element_name = _name(source.elements[identifier]).upper()
        timexes[identifier] = read_timex((start, end), text[start:end], written, element_name)
    return timexes
