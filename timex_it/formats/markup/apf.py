"""APF, the stand-off format of the ACE scorer."""

from __future__ import annotations

import re
from pathlib import PurePath

from timex_it.document import Document, Scheme, Timex
from timex_it.errors import InputError
from timex_it.formats.markup import syntax
from timex_it.formats.markup.counting import Ruler
from timex_it.formats.markup.syntax import MarkupError, escape, fit_for_xml
from timex_it.formats.markup.tags import read_timex, timex2_attributes
from timex_it.formats.markup.writing import DECLARATION

Annotations = list[tuple[str, list[Timex]]]  # each document's id and its tags, with the file's own offsets

_OFFSET = re.compile("[0-9]{1,15}")


def is_apf(markup: str) -> bool:
    first_name = next((token["name"] for token in syntax.TOKEN.finditer(markup) if token["name"]), "")
    return first_name.lower() == "source_file"


def read_apf(markup: str, name: str) -> Annotations:
    try:
        return _read(markup, name)
    except MarkupError as error:
        raise error.with_line(markup) from None


def _read(markup: str, name: str) -> Annotations:
    documents: Annotations = []
    stack: list[tuple[str, dict[str, str], re.Match[str]]] = []
    uri, extents = name, 0
    for token in syntax.TOKEN.finditer(markup):
        syntax.check_closed(token)
        if not token["tag"]:
            continue
        element = token["name"].lower()
        if not token["closing"]:
            attributes = syntax.read_attributes(token["attributes"])
            stack.append((element, attributes, token))
            syntax.check_depth(len(stack), token.start())
            if element == "source_file":
                uri = attributes.get("URI", name)
            elif element == "document":
                documents.append((attributes.get("DOCID") or PurePath(uri).name.split(".")[0], []))
            elif element == "timex2":
                extents = 0
            if not token["attributes"].endswith("/"):
                continue

        if not stack or stack[-1][0] != element:
            raise MarkupError(f"</{element}> closes nothing", token.start())
        _, attributes, opening = stack.pop()
        if element == "timex2" and not extents:
            raise MarkupError("a timex2 has no charseq or charspan", opening.start())
        if element in ("charseq", "charspan") and all(name != "head" for name, _, _ in stack):
            for owner in [written for name, written, _ in stack if name == "timex2"][-1:]:
                if not documents:
                    raise MarkupError("a timex2 stands outside any <document>", opening.start())
                text = syntax.TOKEN.sub(_content, markup[opening.end() : token.start()])
                documents[-1][1].append(read_timex(_span(element, attributes, opening), text, owner))
                extents += 1
    if stack:
        raise MarkupError(f"<{stack[-1][0]}> is never closed", stack[-1][2].start())
    return documents


def _content(token: re.Match[str]) -> str:
    return syntax.character(token[0]) if token["reference"] else token["cdata"] or ""


def _span(element: str, attributes: dict[str, str], tag: re.Match[str]) -> tuple[int, int]:
    start, end = attributes.get("START", ""), attributes.get("END", "")
    if _OFFSET.fullmatch(start) and _OFFSET.fullmatch(end):
        span = int(start), int(end) + (element == "charseq")  # whose END is inclusive
        if span[0] < span[1]:
            return span
    raise MarkupError(f'START="{start[:20]}" and END="{end[:20]}" are not an extent', tag.start())


def header(scheme: Scheme) -> bytes:
    if scheme != "timex2":
        raise InputError("APF holds TIMEX2 only: leave out --scheme timex3, or choose another format")
    return f'{DECLARATION}<source_file URI="-" SOURCE="newswire" TYPE="text">\n'.encode()


def footer(scheme: Scheme) -> bytes:
    return b"</source_file>\n"


def render(document: Document) -> bytes:
    if source := document.source:
        ruler = Ruler(source)
        extents = [ruler.measure(source.body.to_markup(t.start, t.end)) for t in document.timexes]
    else:
        extents = [(timex.start, timex.end, timex.text) for timex in document.timexes]

    prefix = syntax.quote(document.id or "")
    lines = [f'<document DOCID="{prefix}">\n']
    for number, (timex, (start, end, text)) in enumerate(zip(document.timexes, extents, strict=True), 1):
        lines.append(
            f'<timex2 ID="{prefix}-T{number}"{timex2_attributes(timex)}>\n'
            f' <timex2_mention ID="{prefix}-T{number}-1"><extent>'
            f'<charseq START="{start}" END="{end - 1}">{escape(fit_for_xml(text))}</charseq>'
            "</extent></timex2_mention>\n</timex2>\n"
        )
    return "".join([*lines, "</document>\n"]).encode()
