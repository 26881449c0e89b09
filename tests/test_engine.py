"""The rule language and the engine: lookaheads, retags, guards, ties, and the absence of hidden limits."""

import json
import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import timex_it.tagger
from timex_it import GrammarError, Tagger
from timex_it.cli import main
from timex_it.compiler.files import GrammarFile
from timex_it.compiler.grammar import Grammar
from timex_it.examples import examples_of, without_tags
from timex_it.guards import untested_guards
from timex_it.parsing import cascade
from timex_it.parsing.row import Row
from timex_it.parsing.scan import Scan

# The least that loads, for tests that need no Italian.
BASE = """
level = [{ name = "atoms" }, { name = "phrases", repeats = true }]
numerals = { words = { tre = 3 }, stems = { tr = 3 }, endings = ["enne"] }
shape = [{ regex = '#?[0-9]{1,12}', values = { number = "integer(text)" } }]
[words]
sentence_end = [". | ¶"]
common = ["a"]
commonest = ["b"]
ab = ["a | b | a b"]
"""


def table(kind, name, pattern, **keys):
    defaults = {"makes": "length", "means": "length(1, WEEK)"} if kind == "rule" else {}
    keys = {"name": name, "pattern": pattern, "examples": ["x"], **defaults, **keys}
    return f"[[{kind}]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def small(*own, shipped=""):
    files = (GrammarFile(f"{number}.toml", text) for number, text in enumerate(own))
    return Grammar((GrammarFile("base.toml", BASE, True), GrammarFile("more.toml", shipped, True), *files))


def tags(grammar, text):
    scan = Scan(text, grammar)
    return [(scan.excerpt(tag.start, tag.end), tag.rule.name) for tag in cascade.parse(scan).tags]


def classes(grammar, text):
    sets = map(grammar.alphabet.classes_of, Scan(text, grammar).symbols[2:-2])
    return [{name.removeprefix("own.") for name in names if name[0].isalpha()} for names in sets]


@pytest.mark.parametrize("ahead", ["='y'", "!(!'y')", "=('y' | 'w')"])
def test_a_positive_lookahead(ahead):
    assert tags(small(table("rule", "r", f"number {ahead}")), "1 x 2 y 3 z") == [("2", "r")]


def test_the_bar_can_be_quoted():
    assert tags(small(table("rule", "r", "number '|' number")), "1 | 2, 3 4") == [("1 | 2", "r")]


def test_a_retag_changes_classes_in_context():
    grammar = small(table("retag", "t", "'.'", after="'dott'", remove="sentence_end", add="dot"))
    assert classes(grammar, "dott. Neri.")[1::2] == [{"dot"}, {"sentence_end"}]


def test_rules_see_a_retag_and_the_word_keeps_its_value():
    retag = table("retag", "t", "number", after="'x'", add="chosen")
    rule = table("rule", "r", "n:(number & chosen)", means="length(n, WEEK)")
    [tag] = cascade.parse(Scan("4 x 5 6", small(retag + rule))).tags
    [plain] = cascade.parse(Scan("5", small(rule.replace(" & chosen", "")))).tags
    assert repr(tag.meaning) == repr(plain.meaning)


@pytest.mark.parametrize(("step", "expected"), [(1, {"word"}), (2, {"word", "second"})])
def test_only_a_later_step_sees_a_retag(step, expected):
    first = table("retag", "first", "'x'", add="first")
    assert (
        classes(
            small(first + table("retag", "second", "'y'", after="first", add="second", step=step)), "x y"
        )[1]
        == expected
    )


def test_the_higher_priority_retags_a_token():
    retags = table("retag", "high", "'x'", add="high", priority=1) + table(
        "retag", "low", "'x' 'y'", add="low"
    )
    assert classes(small(retags), "x y") == [{"word", "high"}, {"word", "low"}]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "needs 'add' or 'remove'"),
        ({"remove": "nothing"}, "no class 'nothing'"),
        ({"remove": "two"}, "neither"),
    ],
)
def test_faulty_retags(keys, message):
    with pytest.raises(GrammarError, match=f"0.toml: retag 't': .*{message}"):
        small('patterns.two = "ab ab"\n' + table("retag", "t", "'x'", **keys))


def test_a_vetoed_verb_or_full_stop_still_counts_for_the_resolver():
    shipped = 'words.verb = ["va"]\npatterns.outlasts_a_veto = "sentence_end | verb"'
    grammar = small(table("veto", "v", "verb number '.'"), shipped=shipped)
    assert classes(grammar, "va 3.") == [{"verb"}, set(), {"sentence_end"}]


def test_no_shipped_veto_crosses_a_full_stop():
    veto, rule = table("veto", "v", "number", after="'x' '.'?"), table("rule", "r", "number")
    assert tags(small(rule, shipped=veto), "x 1 x. 2") == [("2", "r")]
    assert tags(small(rule + veto), "x 1 x. 2") == []


def test_explain_shows_words_and_the_retags_that_matter(tmp_path, capsys):
    matters = table("retag", "no-number", "'tre'", remove="number")
    (tmp_path / "own.toml").write_text(matters + table("retag", "idle", "'zorp'", add="gadget"))
    main(["explain", "zorp per tre anni", "--grammar", str(tmp_path)])
    output = capsys.readouterr().out
    assert 'retagged "tre": no-number' in output
    assert "idle" not in output
    main(["explain", "zorp", "--words", "--grammar", str(tmp_path)])
    assert "zorp: gadget word\n" in capsys.readouterr().out


def test_guards_that_no_example_needs(monkeypatch):
    rule = table(
        "rule",
        "zorp",
        "'zorp' !'blip' !('blop' | 'blup') !(!word)",
        not_after="'x'",
        not_before="'y'",
        examples=["[zorp = P1W] z"],
        counterexamples=["zorp blip", "x zorp z"],
    )
    cue = table(
        "cue",
        "blap",
        "'blap'",
        tense="future",
        not_after="'x'",
        not_before="'y'",
        examples=["blap a [luglio = 2005-07]"],
        counterexamples=["Partì x blap a [luglio = 2004-07]"],
    )
    monkeypatch.setattr(timex_it.tagger, "read_folder", lambda folder: [GrammarFile("own.toml", rule + cue)])
    found = untested_guards(Tagger(grammars="."), Tagger(grammars=".", scheme="timex3"))
    assert [(rule.name, guard) for rule, guard in found if not rule.definition.is_shipped] == [
        ("zorp", "!('blop' | 'blup') in pattern"),
        ("zorp", "not_before"),
        ("blap", "not_before"),
    ]


def test_ties():
    one, two = table("rule", "one", "'x'"), table("rule", "two", "'x'")
    assert tags(small(one, two), "x") == tags(small(two, one), "x")
    assert tags(small(two + one), "x") == [("x", "one")]
    assert tags(small(one, shipped=one + two), "x") == [("x", "one")]
    assert tags(small(one, shipped=two + "priority = 1"), "x") == [("x", "two")]


def test_a_long_context():
    grammar = small(table("rule", "r", "'x'", after="'y' word{12,12} word{12,12}", before="word{12,12} 'z'"))
    assert tags(grammar, f"y {'w ' * 24}x {'w ' * 12}z") == [("x", "r")]


def test_a_rule_takes_the_same_words_once():
    again = table("rule", "again", "head:length", level="phrases", means="plus(head, length(1, DAY))")
    [tag] = cascade.parse(Scan("x", small(table("rule", "r", "'x'") + again))).tags
    assert [child.rule.name for child in tag.children] == ["r"]


@pytest.mark.parametrize("count", [12, 50])
def test_a_long_list_keeps_every_day(count):
    days = [number % 28 + 1 for number in range(count)]
    document = Tagger().tag(f"Chiuso il {', '.join(map(str, days[:-1]))} e {days[-1]} ottobre 2004.")
    assert [timex.val[-2:] for timex in document.timexes] == [f"{day:02}" for day in days]


def test_many_modifiers_keep_the_reading():
    [timex] = Tagger().tag(f"Accadde {'circa ' * 8}tre anni fa.", "2004-09-07").timexes
    assert (timex.text, timex.val) == (f"{'circa ' * 8}tre anni fa", "2001")


def test_a_dense_text_is_the_same_throughout():
    values = [timex.val for timex in Tagger().tag("alle 9 di ieri sera, " * 1500, "2004-09-07").timexes]
    assert values == ["2004-09-06T21:00"] * 1500


@pytest.mark.parametrize(
    "pattern",
    [
        "(word{0,12}){0,12}",
        "((word | word word){0,12}){0,3}",
        "((word word | word ab){12,12}){2,2}",
        "word? " * 40,
    ],
)
def test_a_pattern_that_could_hang_is_refused(pattern):
    with pytest.raises(GrammarError, match=r"rule 'r': .*could take very long"):
        small(table("rule", "r", f"{pattern} 'x'"))


@pytest.mark.parametrize(
    "pattern", ["word{0,12} word{0,12}", "(number word{0,3}){0,12}", "(ab number){0,12}"]
)
def test_a_harmless_repetition_loads(pattern):
    assert tags(small(table("rule", "r", f"{pattern} 'x'")), "a x")


def test_an_empty_intersection_says_what_to_do():
    with pytest.raises(GrammarError, match=r"explain --words.*proper_name"):
        small(table("rule", "r", "'x' & capitalised"))


def assert_the_index_hides_nothing(grammar, texts):
    ranks = {rule: rank for rank, rule in enumerate(grammar.index.rules)}

    def every_reading(row, stage, sites):
        return [
            (match.start() - match.end(), match.start(), ranks[rule])
            for rule in grammar.index.stages[stage]
            for match in rule.regex.finditer(row.symbols, overlapped=True)
        ]

    def shape(node):
        return node.rule, node.start, node.end, node.link, [shape(child) for child in node.children]

    def found():
        scans = [Scan(text, grammar) for text in texts]
        return [(scan.symbols, [shape(tag) for tag in cascade.parse(scan).tags]) for scan in scans]

    indexed = found()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grammar.index, "sites", lambda *symbols: {0: ()})  # so that no text is passed over
        patch.setattr(Row, "readings", every_reading)
        assert found() == indexed


def test_the_index_hides_no_shipped_rule():
    chance = random.Random(1)
    examples = [without_tags(example.annotated) for example in examples_of(Tagger())]
    pieces = [example.split() for example in examples]
    mixed = [
        " ".join(word for words in chance.sample(pieces, 12) for word in words[chance.randrange(3) :])
        for _ in range(60)
    ]
    assert_the_index_hides_nothing(Tagger().grammar, examples + mixed)


patterns = st.recursive(
    st.sampled_from(["'a'", "'b'", "'c'", "'c a'", "ab", "word", "number", "length", "marked"]),
    lambda inner: st.one_of(
        st.builds(str.format, st.sampled_from(["{} {}", "{} {}", "({} | {})"]), inner, inner),
        st.builds(
            str.format, st.sampled_from(["({})?", "({}){{1,3}}", "({}){{0,2}}", "!({})", "=({})"]), inner
        ),
    ),
    max_leaves=5,
)
contexts = st.dictionaries(
    st.sampled_from(["after", "not_after", "before", "not_before"]), patterns, max_size=3
)


@cache
def random_texts():
    chance = random.Random(2)
    return [" ".join(chance.choices("aabbcd1", k=60)) for _ in range(6)]


@settings(max_examples=200)
@given(patterns, contexts, patterns, contexts)
def test_the_index_hides_no_rule_of_any_shape(pattern, keys, retag_pattern, retag_keys):
    rules = table("rule", "r", "'d'") + table("rule", "any", f"{pattern}", level="phrases", **keys)
    try:
        grammar = small(rules + table("retag", "t", f"{retag_pattern} word", add="marked", **retag_keys))
    except GrammarError as error:
        assert "at least one word" in str(error) or "very long" in str(error)
    else:
        assert_the_index_hides_nothing(grammar, random_texts())


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 3)), max_size=8), st.sampled_from([0, 10_000]))
def test_a_row_that_shrinks_is_like_one_made_afresh(gaps_and_widths, padding):
    grammar = Tagger().grammar
    row = Scan("il 3 maggio alle 9 di due anni fa " * 6 + "e " * padding, grammar).take_row()
    symbol = next(rule.symbol for rule in grammar.rules if rule.name == "length")
    expected, starts, replacements, end = list(row.symbols), list(row.starts), [], 2
    for gap, width in gaps_and_widths:
        replacements.append((end + gap, end := end + gap + width, symbol))
    for start, end, _ in reversed(replacements):
        expected[start:end], starts[start + 1 : end] = [symbol], []

    positions = row.replace(replacements)
    assert (list(row.symbols), list(row.starts)) == (expected, starts)
    assert [starts[position] for position in positions] == [start for start, _, _ in replacements]
    assert row.sites == {starts[at]: site for at, site in Row(expected, grammar.index).sites.items()}
