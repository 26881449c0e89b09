"""Fuzzes the SGML and XML reader and in-place annotation. docs/architecture.md has the command."""

import io
import sys
from dataclasses import replace

import atheris

with atheris.instrument_imports(include=["timex_it.formats.markup", "timex_it.scoring"]):
    from timex_it import Document, InputError, Timex, evaluate
    from timex_it.formats import ReadOptions, Record
    from timex_it.formats.markup import apf, apf_reader, in_place, reading
    from timex_it.formats.markup.counting import Ruler

OPTIONS = ReadOptions("latin-1", keep_tags=True)  # every byte is a character


def read(data: bytes) -> list[Document]:
    shares = reading.split(io.BufferedReader(io.BytesIO(data)), OPTIONS)
    return [d for line, share in shares for d in reading.parse(Record("file", line, share), OPTIONS)]


def check(data: bytes) -> None:
    try:
        documents = read(data)
    except InputError:
        return
    if b"timex" not in data.lower():
        assert b"".join(map(in_place.render, documents)) == data

    for document in documents:
        assert document.source
        text = document.text
        assert all(text[timex.start : timex.end] == timex.text for timex in document.timexes)
        if 0 < len(document.timexes) < 50 and any(timex.text for timex in document.timexes):
            assert evaluate(document, document, "normalisation", samples=0)["ace"]["value"] == 100

        spans = [(i, i + 7) for i in range(0, len(text) - 7, 9) if text[i : i + 7] == text[i : i + 7].strip()]
        tagged = replace(document, timexes=[Timex(*span, "") for span in spans], scheme="timex2")
        assert in_place.render(tagged).count(b"<TIMEX2") >= len(spans)
        written = apf.header("timex2") + apf.render(tagged) + apf.footer("timex2")
        [timexes] = [d.timexes for d in apf_reader.parse(Record("file", None, written.decode()), OPTIONS)]
        ruler = Ruler(document.source)
        assert len(timexes) == len(spans) and all(map(ruler.locate, timexes))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
