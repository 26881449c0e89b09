"""Runs docs/archive.md, which needs two extras, unlike the pages that test_docs.py runs."""

import doctest
import os
import shutil
from pathlib import Path

import pytest
from test_docs import BLOCK, ROOT, run_console

pytest.importorskip("pandas")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")


def test_the_walk_through(tmp_path, monkeypatch):
    pytest.importorskip("timex_it.formats.web.page_reader", exc_type=ModuleNotFoundError)
    shutil.copytree(ROOT / "corpus_samples" / "archive", tmp_path / "corpus_samples" / "archive")
    monkeypatch.chdir(tmp_path)
    page, names = ROOT / "docs" / "archive.md", {}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "shellsession":
            run_console(block)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert test.examples and not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
    timeline = Path("archive.html").read_text("utf-8")
    assert all(url in timeline for url in names["articles"].url)
