"""The compiled grammar that the package keeps between runs."""

import pytest

from timex_it import Tagger
from timex_it.compiler import grammar, store
from timex_it.compiler.files import GrammarFile, read_folder
from timex_it.examples import examples_of, without_tags
from timex_it.locations import GRAMMARS
from timex_it.parsing.cascade import parse
from timex_it.parsing.scan import Scan

SHIPPED = tuple(read_folder(GRAMMARS))
compile_grammar = grammar.compile_grammar.__wrapped__


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "STORE", tmp_path / "__pycache__" / "grammar.pickle")
    return store.STORE


def meanings(compiled, text):
    return [
        (tag.rule.name, tag.start, tag.end, repr(tag.meaning)) for tag in parse(Scan(text, compiled)).tags
    ]


def test_the_stored_grammar_parses_like_a_fresh_one(path, monkeypatch):
    texts = [without_tags(example.annotated) for example in examples_of(Tagger())]
    fresh = compile_grammar(SHIPPED)
    monkeypatch.setattr(grammar, "read_definitions", None)  # so it cannot be compiled again
    stored = compile_grammar(SHIPPED)
    assert [meanings(stored, text) for text in texts] == [meanings(fresh, text) for text in texts]


def test_a_changed_file_is_compiled_again(path):
    assert not meanings(compile_grammar(SHIPPED), "a Zorp")
    added = GrammarFile("new.toml", 'words.holiday_name = { Zorp = "date(1, 2)" }', True)
    assert meanings(compile_grammar((*SHIPPED, added)), "a Zorp")


def test_a_damaged_store_is_replaced(path):
    compile_grammar(SHIPPED)
    path.write_bytes(path.read_bytes()[:-1000])
    assert meanings(compile_grammar(SHIPPED), "ieri")
    assert store.load(store.stamp_of(SHIPPED)) is not None
    assert list(path.parent.iterdir()) == [path]


def test_nowhere_to_write(path):
    path.parent.touch()
    assert meanings(compile_grammar(SHIPPED), "ieri")


def test_users_rules_are_never_stored(path):
    compile_grammar((*SHIPPED, GrammarFile("own.toml", "")))
    assert not path.exists()
