"""CAT out: a new file for each document or, for one read from CAT, its own file with other markables."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count

from lxml import etree

from timex_it.decoding import MAX_DOCUMENT_SIZE, TOO_LARGE
from timex_it.document import Document, Scheme
from timex_it.errors import InputError
from timex_it.formats.attributes import POINTERS
from timex_it.formats.cat.reading import AFTER, CatSource, id_of
from timex_it.formats.cat.tokens import cut_tokens
from timex_it.formats.markup.real_xml import parse_xml
from timex_it.formats.markup.syntax import escape, fit_for_xml, quote, write_attributes
from timex_it.formats.markup.tags import KNOWN_ATTRIBUTES, timex2_attributes, timex3_attributes
from timex_it.formats.markup.writing import DECLARATION
from timex_it.formats.succession import inherited_ids

_REFERENCES = (*POINTERS.values(), "time")  # the attributes by which a markable names a temporal one
_AT_A_TIME = 1000  # tokens
_MAX_TOKENS = MAX_DOCUMENT_SIZE // 50  # none takes fewer bytes
_TOO_LARGE = f"as CAT it would be {TOO_LARGE}: cut it into several"


def header(scheme: Scheme) -> bytes:
    return b""


def render(document: Document) -> bytes:
    if isinstance(document.source, CatSource):
        return _own_file(document, document.source)
    return _new_file(document)


def footer(scheme: Scheme) -> bytes:
    return b""


def common_files(scheme: Scheme) -> Mapping[str, bytes]:
    return {}


def files(document: Document) -> Mapping[str, bytes]:
    return {".xml": render(document)}


def _new_file(document: Document) -> bytes:
    text, file = fit_for_xml(document.text), io.BytesIO()
    # A reader takes one extension off the name.
    name = f"{document.id}.xml" if (document.id or "").endswith((".txt", ".xml")) else document.id
    about = {"doc_name": name}
    file.write(f"{DECLARATION}<Document{write_attributes(about)}>\n".encode())
    cut = cut_tokens(text, [edge for timex in document.timexes for edge in (timex.start, timex.end)])
    if len(cut.words) > _MAX_TOKENS:
        raise InputError(_TOO_LARGE)
    words = list(map(escape, cut.words)) if any(mark in text for mark in "&<>") else cut.words
    for first in range(0, len(words), _AT_A_TIME):
        last = first + _AT_A_TIME
        file.write(_token_lines(first, words[first:last], cut.sentences[first:last]).encode())
    file.write(b"<Markables>\n")
    date_id = "1" if document.date else None
    if date_id:
        file.write(_date_markable(document, "m_id", date_id).encode())
    ids = [str(number + 2) for number in range(len(document.timexes))]
    covered = (range(cut.before[timex.start], cut.before[timex.end]) for timex in document.timexes)
    for markable in _markables(document, covered, _token_id, ids, date_id):
        file.write(markable.encode())
    file.write(f"</Markables>\n<Relations>\n</Relations>\n<raw>{escape(text)}</raw>\n</Document>\n".encode())
    if file.tell() > MAX_DOCUMENT_SIZE:
        raise InputError(_TOO_LARGE)
    return file.getvalue()


def _token_id(number: int) -> str:
    return str(number + 1)


def _token_lines(first: int, words: list[str], sentences: list[str]) -> str:
    pieces = _blank_lines(first)[: 5 * len(words)]
    pieces[1::5], pieces[3::5] = sentences, words
    return "".join(pieces)


@lru_cache(maxsize=16)
def _blank_lines(first: int) -> list[str]:
    """Five pieces for each token. All documents share the numbers, so they are spelt once."""
    lines = (
        (f'<token t_id="{_token_id(number)}" sentence="', "", f'" number="{number}">', "", "</token>\n")
        for number in range(first, first + _AT_A_TIME)
    )
    return list(chain.from_iterable(lines))


def _date_markable(document: Document, id_name: str, identifier: str) -> str:
    return (
        f'<TIMEX3 {id_name}="{identifier}" type="{"TIME" if document.time else "DATE"}" '
        f'value="{document.iso_date}" functionInDocument="CREATION_TIME" TAG_DESCRIPTOR="DCT"/>\n'
    )


def _markables(
    document: Document,
    extents: Iterable[range],
    token_id: Callable[[int], str],
    ids: Sequence[str],
    date_id: str | None,
    id_names: tuple[str, str] = ("m_id", "t_id"),
) -> Iterator[str]:
    """`token_id` gives the id of the token with some number, ready to be written."""
    name = document.scheme.upper()
    for identifier, timex, covered in zip(ids, document.timexes, extents, strict=True):
        attributes = f' {id_names[0]}="{quote(identifier)}"' + (
            timex2_attributes(timex)
            if name == "TIMEX2"
            else timex3_attributes(timex, ids.__getitem__, date_id)
        )
        if covered:
            anchors = [f'<token_anchor {id_names[1]}="{token_id(n)}"/>\n' for n in covered]
            yield f"<{name}{attributes}>\n{''.join(anchors)}</{name}>\n"
        else:
            after = token_id(covered.stop - 1) if covered.stop else "none"
            yield f'<{name}{attributes} TAG_DESCRIPTOR="{quote(timex.val or name)}" {AFTER}="{after}"/>\n'


def _own_file(document: Document, source: CatSource) -> bytes:
    """Changes the source's tree, so a document is written once."""
    root, markables = source.root, source.section("markables")
    is_old = any(token.get("t_id") is None for token in root.findall("token")[:1])
    id_names = ("id", "id") if is_old else ("m_id", "t_id")
    numbers = [int(id_) for id_ in map(id_of, markables) if id_.isdecimal() and len(id_) < 16]
    new_ids = map(str, count(max(numbers, default=0) + 1))

    written, date_id = [], source.date_id
    if document.date and not date_id:
        written.append(_date_markable(document, id_names[0], date_id := next(new_ids)))
    old = source.tags | ({source.date_id: source.date_tag} if source.date_id and source.date_tag else {})
    inherited = inherited_ids(old, document.timexes)
    ids = [inherited.get(position) or next(new_ids) for position in range(len(document.timexes))]
    covered = (source.tokens.covering(timex.start, timex.end) for timex in document.timexes)
    new = _markables(document, covered, lambda at: quote(source.token_ids[at]), ids, date_id, id_names)
    written += [markable for id_, markable in zip(ids, new, strict=True) if id_ != source.date_id]

    _unlink(source, set(source.tags) - set(ids))
    section = _markables_section(root)
    for element in parse_xml(f"<new>{''.join(written)}</new>").findall("*"):
        if (replaced := source.elements.get(id_of(element))) is None:
            section.append(element)
            continue
        if element.get("value") == replaced.get("value"):  # what else the annotator said of it still holds
            for name, value in replaced.items():
                if name not in element.attrib and (not value or name.upper() not in KNOWN_ATTRIBUTES):
                    element.set(name, value)
        _parent(replaced).replace(replaced, element)
    return DECLARATION.encode() + etree.tostring(root.getroottree(), encoding="utf-8") + b"\n"


def _unlink(source: CatSource, gone: set[str]) -> None:
    """Takes out some markables, and whatever points at them."""
    for relation in source.section("relations") if gone else ():
        ends = relation.findall("*")
        left = [end for end in ends if id_of(end) not in gone]
        if {end.tag for end in left} != {end.tag for end in ends}:
            _parent(relation).remove(relation)
        for end in set(ends).difference(left):
            relation.remove(end)
    for identifier in gone:
        _parent(source.elements[identifier]).remove(source.elements[identifier])
    for markable in source.section("markables") if gone else ():
        for name in _REFERENCES:
            if markable.get(name) in gone:
                markable.set(name, "")


def _markables_section(root: etree._Element) -> etree._Element:
    section = next(root.iterchildren("Markables", "markables", "MARKABLES"), None)
    if section is None:
        section = etree.Element("Markables")
        section.text = section.tail = "\n"
        relations = root.find("Relations")
        root.insert(len(root) if relations is None else root.index(relations), section)
    return section


def _parent(element: etree._Element) -> etree._Element:
    parent = element.getparent()
    assert parent is not None
    return parent
