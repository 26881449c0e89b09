"""Users' folders of words, rules and vetoes."""

import pickle
import shutil

import pytest

from timex_it import GrammarError, Tagger
from timex_it.cli import main

RULE = """
[[rule]]
name = "sprint"
makes = "length"
pattern = "number 'sprint'"
means = "length(number * 2, WEEK)"
examples = ["per [tre sprint = P6W]"]
"""


@pytest.fixture
def folder(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "own.toml").write_text(text, encoding)
        return tmp_path

    return write


def values(tagger, text):
    return [timex.val for timex in tagger.tag(text, "2004-09-07").timexes]


def test_a_new_rule_composes_with_the_shipped_ones(folder):
    assert values(Tagger(grammars=folder(RULE)), "circa due sprint fa") == ["2004-W33"]
    assert values(Tagger(), "circa due sprint fa") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_new_words_in_any_encoding(folder, encoding):
    words = '# Le festività della città\n[words.holiday_name]\n"Natività di Maria" = "date(8, 9)"'
    assert values(Tagger(grammars=[folder(words, encoding)]), "la sera della Natività di Maria") == [
        "2004-09-08TEV"
    ]


def test_a_date_with_a_plain_year(folder):
    words = '[words.holiday_name]\n"Grande Scossa" = "date(20, 5, 2012)"'
    assert values(Tagger(grammars=folder(words)), "dopo la Grande Scossa") == ["2012-05-20"]


def test_a_veto_leaves_the_tense_alone(folder):
    veto = """[[veto]]\nname = "v"\npattern = "'partirà' 'domani'"\nexamples = ["x"]"""
    assert values(Tagger(grammars=folder(veto)), "Partirà domani a luglio.") == ["2005-07"]


def test_a_veto(folder):
    veto = """[[veto]]\nname = "band"\npattern = "'primo' 'maggio' 'band'"\nexamples = ["la Primo Maggio Band"]"""
    assert values(Tagger(grammars=folder(veto)), "Suona la Primo Maggio Band.") == []


def test_switching_a_rule_off(folder):
    assert values(Tagger(grammars=folder('disable = ["reference-adjective"]')), "l'ex sindaco, ieri") == [
        "2004-09-06"
    ]


def test_a_pickle_carries_the_rules(folder):
    path = folder(RULE)
    pickled = pickle.dumps(Tagger(grammars=path))
    shutil.rmtree(path)
    assert values(pickle.loads(pickled), "per due sprint") == ["P4W"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("number 'sprint'", "numbr 'sprint'", "'numbr' is not a class"),
        ("number 'sprint'", "number ('sprint'", "not closed"),
        ("number 'sprint'", "number+ 'sprint'", "repetition is written with bounds"),
        ("number 'sprint'", "number? 'sprint'?", "at least one word"),
        ("number 'sprint'", "(" * 99 + "number" + ")" * 99, "nest more than"),
        ("length(number * 2, WEEK)", "lenght(number, WEEK)", "no operator 'lenght'"),
        ("length(number * 2, WEEK)", "length(number)", "missing a required argument"),
        ("length(number * 2, WEEK)", "length(n, WEEK)", "captures nothing under the name 'n'"),
        ("length(number * 2, WEEK)", "number.__class__", "is not a capture"),
        ('makes = "length"', "", "needs either 'makes'"),
        ('makes = "length"', 'makes = "length"\nlevel = "top"', "no level 'top'"),
        ("makes", "make", "unknown key 'make'"),
        ('examples = ["per [tre sprint = P6W]"]', "", "'examples' is missing"),
    ],
)
def test_an_error_names_the_file_and_the_rule(folder, old, new, message):
    with pytest.raises(GrammarError, match=f"own.toml: rule 'sprint': .*{message}"):
        Tagger(grammars=folder(RULE.replace(old, new)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[rule", "not valid TOML"),
        ("format = 2", "written in format 2"),
        ('disable = ["nothing"]', "no rule 'nothing'"),
        (RULE + RULE, "already used"),
        ('[words.holiday_name]\nmai = "date(31, 2)"', "impossible: no such day"),
        ('[patterns]\nloop = "loop"', "name themselves"),
        ("[[shape]]\nregex = 'x'", "only the shipped grammars"),
    ],
)
def test_other_faults(folder, text, message):
    with pytest.raises(GrammarError, match=f"own.toml: .*{message}"):
        Tagger(grammars=folder(text))


@pytest.mark.parametrize("means", ["length(number, 7)", "length(WEEK, WEEK)", "number"])
def test_a_misused_operator_is_a_grammar_error(folder, means):
    tagger = Tagger(grammars=folder(RULE.replace("length(number * 2, WEEK)", means)))
    with pytest.raises(GrammarError, match="rule 'sprint': fails on 'due sprint'"):
        tagger.tag("per due sprint")


def test_check_runs_the_examples(folder, capsys):
    assert main(["check", str(folder(RULE))]) == 0
    assert "1 passed, 0 failed" in capsys.readouterr().out
    assert main(["check", str(folder(RULE.replace("P6W", "P3W")))]) == 1
    assert "found     per [tre sprint = P6W]" in capsys.readouterr().out


def test_check_of_a_missing_folder(tmp_path, capsys):
    assert main(["check", str(tmp_path / "none")]) == 1
    assert "not a folder" in capsys.readouterr().err
