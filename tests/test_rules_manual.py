"""docs/rules.md keeps up with the code."""

import ast
import re
from pathlib import Path

from timex_it import Tagger
from timex_it.compiler.grammar import TENSES
from timex_it.meaning.operators import OPERATORS

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs" / "rules.md").read_text("utf-8")
# The functions that take the name of a class or of a pattern.
LOOK_UP = re.compile(
    r"_?symbols_of|is_at|has|has_before|has_in_sentence|is_introduced_by|symbols|regex|text\.(find|count)"
)


def names_in_python():
    for path in (ROOT / "timex_it").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call | ast.Subscript):
                target, arguments = (
                    (node.func, node.args) if isinstance(node, ast.Call) else (node.value, [node.slice])
                )
                parts = ast.unparse(target).split(".")
                if LOOK_UP.fullmatch(parts[-1]) or LOOK_UP.fullmatch(".".join(parts[-2:])):
                    values = (argument.value for argument in arguments if isinstance(argument, ast.Constant))
                    yield from (value for value in values if isinstance(value, str) and value.isidentifier())


def test_the_names_that_python_relies_on_exist_and_are_listed():
    grammar = Tagger().grammar
    names = set(names_in_python())
    assert "sentence_end" in names
    assert all(map(grammar.symbols_of, names))
    definitions = (*grammar.definitions.words, *grammar.definitions.patterns.items())
    of_the_resolver = {
        name for name, definition in definitions if definition.file.startswith("grammars/context/")
    }
    listed = set(re.findall(r"`(\w+)`", MANUAL.partition("## Names that Python relies on")[2]))
    assert names - of_the_resolver - listed == set()


def test_every_operator_is_listed():
    assert OPERATORS.keys() - set(re.findall(r"`(\w+)\(", MANUAL)) == set()


def test_every_level_and_tense_is_listed():
    names = (*TENSES, *(level.name for level in Tagger().grammar.levels))
    assert [name for name in names if f"`{name}`" not in MANUAL] == []
