"""Fuzzes the APF reader and the fitting of its offsets. docs/architecture.md has the command."""

import sys

import atheris

with atheris.instrument_imports(include=["timex_it.formats.markup", "timex_it.scoring"]):
    from timex_it import InputError
    from timex_it.formats import ReadOptions, Record
    from timex_it.formats.markup import apf_reader
    from timex_it.formats.markup.counting import COUNTINGS, Ruler
    from timex_it.formats.markup.parsing import ParsedMarkup
    from timex_it.formats.markup.source import Source

PARSED = ParsedMarkup("<DOC>\r\n<TEXT>luned&igrave; e <b>ieri</b>\r\n<![CDATA[oggi]]></TEXT></DOC>" * 20)
RULERS = [Ruler(Source(PARSED.markup, PARSED.pieces, PARSED.body_zone), counting) for counting in COUNTINGS]


def check(data: bytes) -> None:
    try:
        documents = list(apf_reader.parse(Record("file", None, data.decode("latin-1")), ReadOptions()))
    except InputError:
        return
    for document in documents:
        for timex in document.timexes:
            assert 0 <= timex.start < timex.end
            for start, end in filter(None, (ruler.locate(timex) for ruler in RULERS)):
                assert 0 <= start < end <= len(PARSED.markup)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
