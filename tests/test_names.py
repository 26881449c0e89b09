"""Users' names beside the shipped ones, today's and those of any other release."""

import pytest

from timex_it import GrammarError, Tagger
from timex_it.cli import main
from timex_it.compiler import released
from timex_it.compiler.files import GrammarFile, read_folder
from timex_it.compiler.grammar import Grammar
from timex_it.locations import GRAMMARS
from timex_it.parsing.cascade import parse
from timex_it.parsing.scan import Scan

SHIPPED = tuple(read_folder(GRAMMARS))
# What docs/rules.md of 0.1.0 names.
DOCUMENTED_CLASSES = """holiday_name street number ordinal full_year digital_time month_name weekday_name day month year
season period clock part day_and_part length offset stretch age set reference cultural vague""".split()
DOCUMENTED_PATTERNS = "unit the of noun name verb punctuation".split()
DOCUMENTED_LEVELS = "numbers atoms phrases leftovers composition context conjuncts complements".split()


def rule(name, pattern, makes="length", means="length(1, WEEK)"):
    return f'[[rule]]\nname = "{name}"\nmakes = "{makes}"\npattern = "{pattern}"\nmeans = "{means}"\nexamples = ["x"]\n'


def found(text, own="", later=""):
    """The words and rules of the tags, with a user's file, in a release that also ships `later`."""
    scan = Scan(
        text, Grammar((*SHIPPED, GrammarFile("later.toml", later, True), GrammarFile("own.toml", own)))
    )
    return [(scan.excerpt(tag.start, tag.end), tag.rule.definition.file) for tag in parse(scan).tags]


def test_the_documented_names_are_still_shipped():
    grammar = Tagger().grammar
    assert set(DOCUMENTED_CLASSES) <= grammar.alphabet.members.keys() & released.OPEN_CLASSES
    assert all(map(grammar.symbols_of, DOCUMENTED_PATTERNS))
    assert [level.name for level in grammar.levels if level.name in DOCUMENTED_LEVELS] == DOCUMENTED_LEVELS
    assert "generic-adjective" in {rule.name for rule in grammar.rules}


def test_every_released_name_can_still_be_used():
    """If this fails after a name was changed, add the old one to grammars/former_names.toml."""
    names = sorted(released.OPEN_CLASSES | released.PATTERNS)
    own = "".join(rule(name, f"'zorp' {name}") for name in names) + rule("alone", "'blip'")
    assert found("blip", own) == [("blip", "own.toml")]


def test_every_released_class_can_still_be_extended():
    own = "".join(f'words.{name} = ["zorp"]\n' for name in released.OPEN_CLASSES)
    own += "".join(f'patterns.my_{name} = "{name}"\n' for name in released.OPEN_CLASSES)
    grammar = Grammar((*SHIPPED, GrammarFile("own.toml", own)))
    symbol = grammar.lexicon.symbol_of["zorp"]
    assert [
        name for name in released.OPEN_CLASSES if symbol not in grammar.symbols_of(f"own.my_{name}")
    ] == []


def test_words_added_to_a_renamed_class_reach_the_shipped_rules():
    assert found("Lo dice il zorp Natale.")
    assert not found("Lo dice il zorp Natale.", 'words.title = ["zorp"]')


@pytest.mark.parametrize(
    "later",
    [
        """words.cycle = ["zorp"]\n""" + rule("cycles", "'un' cycle"),
        """patterns.cycle = "'zorp'"\n""" + rule("cycles", "'un' cycle"),
        rule("cycles", "'un' 'zorp'", makes="cycle"),
    ],
)
@pytest.mark.parametrize("own", ['words.cycle = ["sprint"]\n', """patterns.cycle = "'sprint'"\n"""])
def test_a_later_release_may_ship_a_users_names(own, later):
    assert found("un zorp, due zorp, un sprint, due sprint", own + rule("cycles", "'due' cycle"), later) == [
        ("un zorp", "later.toml"),
        ("due sprint", "own.toml"),
    ]


def test_what_a_user_makes_stays_out_of_a_class_shipped_later():
    later = rule("a", "'zorp'", makes="cycle") + rule("b", "'mega' cycle") + 'level = "phrases"'
    assert found("mega sprint", rule("a", "'sprint'", makes="cycle"), later) == [("sprint", "own.toml")]


def test_the_prefix_reaches_a_shipped_name():
    later = 'words.cycle = ["zorp"]\n' + rule("cycles", "'un' cycle")
    own = 'words = { "shipped.cycle" = ["blip"], cycle = ["sprint"] }\n' + rule("a", "cycle shipped.cycle")
    assert found("un blip; sprint zorp", own, later) == [
        ("un blip", "later.toml"),
        ("sprint zorp", "own.toml"),
    ]


def test_a_users_pattern_leaves_the_shipped_rules_alone():
    assert found("tre anni", """patterns = { unit = "'sprint'", number = "'x'" }""") == found("tre anni")


def test_a_users_class_is_captured_under_its_own_name(tmp_path):
    own = "words.cycle = { sprint = 2 }\n" + rule("a", "'uno' cycle", means="length(cycle, WEEK)")
    (tmp_path / "own.toml").write_text(own)
    assert [timex.val for timex in Tagger(grammars=tmp_path).tag("per uno sprint").timexes] == ["P2W"]


@pytest.mark.parametrize(("name", "left"), [("zorp", "later.toml"), ("shipped.zorp", "own.toml")])
def test_disable_takes_the_users_rule_first(name, left):
    own = f'disable = ["{name}"]\n' + rule("zorp", "'blip'")
    assert [file for _, file in found("zorp blip", own, rule("zorp", "'zorp'"))] == [left]


def test_a_released_rule_may_be_disabled_once_it_is_gone(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(released, "RULES", released.RULES | {"gone"})
    (tmp_path / "own.toml").write_text('disable = ["gone"]')
    assert main(["check", str(tmp_path)]) == 0
    assert "'gone' is no longer shipped" in capsys.readouterr().out
    with pytest.raises(GrammarError, match="no rule 'never-shipped'"):
        found("", 'disable = ["never-shipped"]')


def test_check_says_when_a_name_hides_a_shipped_one(tmp_path, capsys):
    (tmp_path / "own.toml").write_text('words.noun = ["sprint"]')
    assert main(["check", str(tmp_path)]) == 0
    assert "write 'shipped.noun'" in capsys.readouterr().out


def test_check_lists_the_names(tmp_path, capsys):
    (tmp_path / "own.toml").write_text('words.cycle = ["sprint"]')
    assert main(["check", "--names", str(tmp_path)]) == 0
    lines = {tuple(line.split()[:2]): line for line in capsys.readouterr().out.splitlines()}
    assert lines["cycle", "class"].endswith("own.toml")
    assert "grammars/" in lines["noun", "pattern"]
    assert {("day", "made"), ("number", "class"), ("capitalised", "class")} <= lines.keys()
