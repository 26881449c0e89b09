"""What `timex-it eval` prints, on a corpus small enough to score by hand."""

import json
import re

import pytest

from timex_it import Document, Tagger, Timex, evaluate, evaluation
from timex_it.cli import main
from timex_it.scoring.tables import render

TEXT = "Ieri e oggi,\nper un anno."
YESTERDAY, TODAY, YEAR = (
    Timex(0, 4, "Ieri", val="2004-09-06"),
    (7, 11, "oggi"),
    Timex(17, 24, "un anno", val="P1Y"),
)
GOLD = [
    Document(TEXT, id="a", timexes=[YESTERDAY, Timex(*TODAY, val="2004-09-07")], fields={"genre": "press"}),
    Document(TEXT, id="b", timexes=[YEAR], fields={"genre": "law"}),
]
SURE = Timex(0, 4, "Ieri", val="2004-09-06", certainty="sure")
SYSTEM = [
    Document(TEXT, id="a", timexes=[SURE, Timex(*TODAY, val="2004-09-08", certainty="guess", rule="today")]),
    Document(TEXT, id="b"),
]


def printed(gold, system, mode, **options):
    """The blocks before the signature."""
    return render([evaluate(gold, system, mode, **options)]).rpartition("\n\n")[0] + "\n"


def test_the_tables_of_one_system():
    # The gold is worth 3 * 1.2, and the system earns 1.2 + 0.2.
    assert (
        printed(GOLD, SYSTEM, "normalisation", errors=True, by="genre")
        == """\
a: wrong attributes (val)
  Ieri e [oggi], per un anno.
  gold   [oggi] val=2004-09-07
  system [oggi] val=2004-09-08 certainty=guess
  rule   today

b: miss
  Ieri e oggi, per [un anno].
  gold   [un anno] val=P1Y

Normalisation: 2 documents, 3 reference tags, 1 misses, 0 false alarms, 1 errors

                 Value      P     R     F  95% interval
ACE, by value     38.9   58.3  38.9  46.7   0.0 to 58.3
ACE, unweighted          50.0  33.3  40.0
overlap                 100.0  66.7  80.0  0.0 to 100.0
exact                   100.0  66.7  80.0  0.0 to 100.0
value                    50.0  33.3  40.0   0.0 to 50.0

dates right  stated  share  right  accuracy    95% interval
all               2  100.0      1      50.0    50.0 to 50.0
sure              1   50.0      1     100.0  100.0 to 100.0
guess             1   50.0      0       0.0      0.0 to 0.0

attribute  pairs  right  accuracy
val            2      1      50.0

type of value  reference  found  exact  right value  false alarms
date                   2      2      2            1             0
duration               1      0      0            0             0

genre  documents  tags  ACE Value  overlap F  exact F  value F  dates right  sure share  sure right
law            1     1        0.0        0.0      0.0      0.0
press          1     2       58.3      100.0    100.0     50.0         50.0        50.0       100.0
"""
    )


def test_a_group_with_no_tags_has_no_scores():
    gold = [GOLD[1], Document(TEXT, id="c"), Document(TEXT, id="d")]
    system = [GOLD[1], Document(TEXT, id="d", timexes=[YEAR])]
    assert printed(gold, system, "recognition", by="id", samples=0).endswith("""
id  documents  tags  ACE Value  overlap F  exact F
b           1     1      100.0      100.0    100.0
c           1     0
d           1     0                   0.0      0.0
""")


def test_the_tables_of_two_systems():
    text = printed(GOLD, GOLD, "normalisation", baseline=SYSTEM, errors=True, by="genre")
    assert text.startswith("""\
a: mended: wrong attributes (val)
  Ieri e [oggi], per un anno.
  gold   [oggi] val=2004-09-07
  A      [oggi] val=2004-09-08 certainty=guess
  A rule today
  B      [oggi] val=2004-09-07

b: mended: miss
  Ieri e oggi, per [un anno].
  gold   [un anno] val=P1Y
  B      [un anno] val=P1Y

From A to B: 2 mended, 0 broken

Normalisation: 2 documents, 3 reference tags
A: 1 misses, 0 false alarms, 1 errors
B: 0 misses, 0 false alarms, 0 errors

                  A      B  B - A     95% interval
ACE Value      38.9  100.0  +61.1  +41.7 to +100.0  *
ACE Value P    58.3  100.0  +41.7   +41.7 to +41.7  *
""")
    assert "\noverlap R      66.7  100.0  +33.3   +0.0 to +100.0\n" in text
    assert text.endswith("""
val accuracy   50.0  100.0  +50.0   +50.0 to +50.0  *

genre: law    A      B   B - A
ACE Value   0.0  100.0  +100.0
overlap F   0.0  100.0  +100.0
exact F     0.0  100.0  +100.0
value F     0.0  100.0  +100.0

genre: press      A      B  B - A
ACE Value      58.3  100.0  +41.7
overlap F     100.0  100.0   +0.0
exact F       100.0  100.0   +0.0
value F        50.0  100.0  +50.0
dates right    50.0  100.0  +50.0

* the interval leaves out zero
""")
    text = printed(GOLD, SYSTEM, "normalisation", baseline=GOLD, errors=True)
    assert "a: broken: wrong attributes (val)\n" in text
    assert "  B rule today\n" in text
    assert "-61.1  -100.0 to -41.7  *\n" in text
    assert "-33.3   -100.0 to +0.0\n" in text


def test_timex3_rows_say_whether_they_are_strict_or_relaxed():
    gold = Document(TEXT, timexes=[YEAR], scheme="timex3")
    assert re.findall(r"^(.*\))  ", printed(gold, gold, "normalisation"), re.MULTILINE) == [
        "overlap (relaxed)",
        "exact (strict)",
        "value (relaxed)",
        "exact value (strict)",
        "type (relaxed)",
        "exact type (strict)",
    ]


@pytest.fixture
def save(tmp_path):
    def write(name, documents):
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(json.dumps(document.to_dict()) + "\n" for document in documents))
        return str(path)

    return write


def test_the_command_compares_b_with_a(save, capsys):
    gold, a, b = save("gold", GOLD), save("a", SYSTEM[:1]), save("b", [*GOLD, Document(TEXT, id="c")])
    assert main(["eval", gold, a, b, "--json", "--errors", "--by", "genre", "--by", "id"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == evaluate(gold, b, baseline=a, errors=True, by=["genre", "id"])
    assert json.loads(out)["recognition"]["by"]["genre"]["law"]["differences"]["exact_f"]["difference"] == 100
    assert re.fullmatch("timex-it: A: .*missed: b\ntimex-it: B: .*not scored: c\n", err)


def test_prefer_reaches_the_tagger_and_the_signature(save, capsys, monkeypatch):
    taggers = []
    monkeypatch.setattr(
        evaluation, "Tagger", lambda **options: taggers.append(Tagger(**options)) or taggers[-1]
    )
    assert main(["eval", save("gold", GOLD), "--prefer", "future"]) == 0
    assert [tagger.prefer for tagger in taggers] == ["future"]
    assert "|genre:news|prefer:future|" in capsys.readouterr().out
