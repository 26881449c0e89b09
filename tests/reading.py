"""For the tests of the readers."""

import os

from timex_it.formats.loading import read_file
from timex_it.formats.walking import list_files


def read_documents(path, options):
    for file in list_files([os.fspath(path)]).with_text:
        yield from read_file(file, options)
