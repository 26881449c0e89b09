"""HTML out: one self-contained page, whose scripts (in page/) draw it from the documents' JSON records."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from string import Template

from timex_it.document import Document, Scheme
from timex_it.formats import jsonl_writer
from timex_it.formats.fields import look_up

# Joined in this order into one module, so each script sees the names of the others.
_SCRIPTS = (
    "dom",
    "calendar",
    "archive",
    "query",
    "axis",
    "text",
    "tip",
    "overview",
    "results",
    "timeline",
    "reader",
    "main",
)
_STYLES = ("page", "overview", "reader")
# Pages get passed on, so the fields that a page does not show stay out of it.
_SHOWN_FIELDS = ("title", "url")


def header(scheme: Scheme) -> bytes:
    return _HEADER


def render(document: Document) -> bytes:
    found = {name: look_up(document.fields, name) for name in _SHOWN_FIELDS}
    shown = {name: field[1] for name, field in found.items() if field and isinstance(field[1], str)}
    # Only "<" can end a script element, and JSON has it only in strings.
    record = jsonl_writer.render(replace(document, fields=shown)).replace(b"<", rb"\u003c")
    return b"".join([b'<script type="application/json">', memoryview(record)[:-1], b"</script>\n"])


def footer(scheme: Scheme) -> bytes:
    return _FOOTER


def _source(name: str) -> str:
    return (files("timex_it.formats") / "page" / name).read_text("utf-8")


def _fingerprint(code: str) -> str:
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"


def _page_around_documents() -> tuple[bytes, bytes]:
    script = "\n".join(_source(f"{name}.js") for name in _SCRIPTS)
    style = "\n".join(_source(f"{name}.css") for name in _STYLES)
    policy = (
        "default-src 'none'; base-uri 'none'; form-action 'none'; "
        f"script-src {_fingerprint(script)}; style-src {_fingerprint(style)}"
    )
    before, after = _source("page.html").split("$documents")
    return Template(before).substitute(policy=policy, style=style, script=script).encode(), after.encode()


_HEADER, _FOOTER = _page_around_documents()
