"""Fuzzes the readers of brat and CAT, and their writers on what was read. See docs/architecture.md."""

import sys

import atheris

with atheris.instrument_imports(include=["timex_it.formats.brat", "timex_it.formats.cat"]):
    from timex_it import InputError
    from timex_it.formats import ReadOptions, Record
    from timex_it.formats.brat import reading as brat_reading
    from timex_it.formats.brat import writing as brat_writing
    from timex_it.formats.cat import reading as cat_reading
    from timex_it.formats.cat import writing as cat_writing

TEXT = "Venne 😀 ieri sera,\r\ndal 3 al 5\nmaggio, tre giorni fa."
OPTIONS = ReadOptions(keep_tags=True)


def check(data: bytes) -> None:
    written = data.decode("utf-8", "ignore")
    reader = cat_reading if written.startswith("<") else brat_reading
    try:
        (document,) = reader.parse(Record("file", None, written, companion=TEXT), OPTIONS)
    except InputError:
        return
    for timex in document.timexes:
        assert timex.start <= timex.end and document.text[timex.start : timex.end] == timex.text
    annotations = brat_writing.files(document)[".ann"].decode()
    (again,) = brat_reading.parse(Record("file", None, annotations, companion=document.text), OPTIONS)
    assert len(again.timexes) == len(document.timexes)
    (again,) = cat_reading.parse(Record("file", None, cat_writing.render(document).decode()), OPTIONS)
    assert again.date == document.date


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
