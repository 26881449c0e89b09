"""Fuzzes the readers of pages, feeds and Markdown. Give it a copy of corpus_samples/archive to start from."""

import io
import sys

import atheris

with atheris.instrument_imports(include=["timex_it.formats.web", "timex_it.dates"]):
    from timex_it import InputError
    from timex_it.formats import ReadOptions, Record
    from timex_it.formats.web import feed_reader, markdown_reader, page_reader


def check(data: bytes) -> None:
    for reader in page_reader, feed_reader, markdown_reader:
        try:
            documents = [
                document
                for line, content in reader.split(io.BufferedReader(io.BytesIO(data)), ReadOptions())
                for document in reader.parse(Record("file", line, content), ReadOptions())
            ]
        except InputError:
            continue
        for document in documents:
            assert document.text == document.text.strip() and "\n\n\n" not in document.text
            assert document.text.startswith(document.fields.get("title", ""))
            assert document.date or not document.time


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
