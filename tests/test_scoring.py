"""The scores, on documents built in memory."""

import itertools
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timex_it import Document, InputError, Timex, evaluate
from timex_it.scoring.assignment import assign
from timex_it.scoring.counts import value_type

NIST_CASES = Path(__file__).parents[2] / "shared" / "ace-cases.jsonl"
TEXT = "abcdefghij" * 10


def tag(start, end, **attributes):
    return Timex(start, end, TEXT[start:end], **attributes)


def document(*timexes, id="d", scheme="timex2"):
    return Document(TEXT, id=id, timexes=list(timexes), scheme=scheme)


def score(gold, system, mode="normalisation", **options):
    return evaluate(document(*gold), document(*system), mode, **options)


@pytest.mark.skipif(not NIST_CASES.exists(), reason="needs the figures of NIST's program")
def test_agrees_with_nists_program(tmp_path):
    for line in NIST_CASES.read_text("utf-8").splitlines():
        case = json.loads(line)
        for side in ("reference", "system"):
            (tmp_path / f"{side}.jsonl").write_text("\n".join(map(json.dumps, case[side])))
        reports = evaluate(tmp_path / "reference.jsonl", tmp_path / "system.jsonl", samples=0)
        for mode, printed in case["expected"].items():  # to one decimal
            assert reports[mode]["ace"] == pytest.approx(printed, abs=0.0501), case["case"]


def test_ace_value_worked_by_hand():
    gold = [tag(0, 10, val="2004", mod="START"), tag(20, 30, val="P1D")]  # worth 1.3 and 1.2
    system = [tag(0, 10, val="2004"), tag(50, 60)]  # earns 1.2; costs 0.75 of 0.2
    assert score(gold, system)["ace"] == {
        "reference": 2,
        "false_alarms": 1,
        "misses": 1,
        "errors": 1,
        "precision": 0,
        "recall": 0,
        "f": 0,
        "value": 42.0,
        "value_precision": 82.7586,
        "value_recall": 48.0,
        "value_f": 60.7595,
    }
    assert score(gold, system, "recognition")["ace"]["value"] == 12.5


def test_value_can_be_negative():
    assert score([tag(0, 5)], [tag(10, 15), tag(20, 25)])["ace"]["value"] == -150


def test_ace_pairs_optimally_while_overlap_pairs_best_first():
    report = score([tag(0, 10), tag(8, 14)], [tag(1, 12), tag(0, 4)], "recognition")
    assert report["ace"]["misses"] == 0
    assert report["overlap"]["f"] == 50


def test_the_threshold_and_the_weights_are_parameters():
    gold = [tag(0, 10, val="2004")]
    assert score(gold, [tag(7, 10)])["ace"]["misses"] == 0
    assert score(gold, [tag(8, 10)])["ace"]["misses"] == 1
    assert score(gold, [tag(8, 10)], min_overlap=0.2)["ace"]["misses"] == 0
    report = score(gold, [tag(0, 10)], weights={"VAL": 0.2})
    assert report["ace"]["value"] == 50
    assert "val=0.2" in report["signature"]


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "both"},
        {"weights": {"colour": 1}},
        {"weights": {"val": -1}},
        {"weights": {"val": float("nan")}},
        {"weights": {"found": 0}},
        {"min_overlap": 30},
        {"samples": -1},
        {"scheme": "timex3"},
    ],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        score([tag(0, 5)], [], **options)


def test_absent_empty_and_weightless_attributes():
    assert score([tag(0, 5, set="NO", val=" ")], [tag(0, 5)])["ace"]["errors"] == 0
    ace = score([tag(0, 5, non_specific="YES")], [tag(0, 5)])["ace"]
    assert (ace["errors"], ace["value"]) == (1, 100)


def test_overlap_exact_and_value():
    gold = [tag(0, 10, val="A"), tag(20, 30), tag(40, 50, val="C"), tag(60, 70)]
    system = [tag(9, 15, val="A"), tag(20, 30), tag(40, 50, val="D"), tag(70, 75), tag(80, 85), tag(90, 95)]
    report = score(gold, system)
    assert report["overlap"] == {"precision": 50, "recall": 75, "f": 60}
    assert (report["exact"]["f"], report["value"]["f"]) == (40, 40)
    assert report["attributes"] == {"val": {"pairs": 2, "right": 1, "accuracy": 50}}
    assert report["types"]["none"] == {
        "reference": 2,
        "found": 1,
        "exact": 1,
        "right_value": 1,
        "false_alarms": 3,
    }


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("2004 2004-W36-WE XXXX-SU 198 BC0044", "date"),
        ("2004-09-07T21:00 T09:00 XXXX-XX-XXTNI 2004-09-06TXX:XX", "time"),
        ("P3Y PT2H PXD", "duration"),
        ("PAST_REF PRESENT_REF", "reference"),
    ],
)
def test_types_of_value(values, expected):
    assert {value_type(tag(0, 1, val=value)) for value in values.split()} == {expected}


def test_both_modes_and_both_spellings():
    reports = evaluate(document(tag(0, 5)), document())
    assert list(reports) == ["recognition", "normalisation"]
    assert score([tag(0, 5)], [], "Normalization") == reports["normalisation"]


def test_missing_documents_are_misses_and_extra_ones_are_not_scored():
    gold = [document(tag(0, 5), id="a"), document(tag(0, 5), id="b")]
    report = evaluate(gold, [gold[0], document(tag(0, 5), id="c")], "recognition")
    assert (report["ace"]["misses"], report["ace"]["false_alarms"]) == (1, 0)
    assert (report["missing_documents"], report["unscored_documents"]) == (["b"], ["c"])


def test_the_bootstrap_is_seeded_and_surrounds_the_score():
    gold = [document(*(tag(j, j + 1) for j in range(i + 1)), id=str(i)) for i in range(30)]
    first, again, other = (evaluate(gold, gold[::2], "recognition", seed=seed) for seed in (1, 1, 2))
    low, high = first["intervals"]["ace_value"]
    assert low < first["ace"]["value"] < high
    assert first["intervals"] == again["intervals"] != other["intervals"]


def test_timex3_leaves_out_empty_tags_and_timex2_anchors():
    duration = {"type": "DURATION", "val": "P3Y"}
    gold = document(tag(0, 5, **duration), tag(5, 5, type="DATE", val="2001"), scheme="timex3")
    system = document(tag(0, 5, **duration, anchor_val="2004", anchor_dir="ENDING"), scheme="timex3")
    assert evaluate(gold, system, "normalisation")["ace"]["f"] == 100
    assert evaluate(gold, system, "normalisation", empty_tags=True)["ace"]["misses"] == 1
    assert evaluate(gold, gold, "normalisation", empty_tags=True)["value"]["f"] == 100


def test_mistakes_come_in_text_order_with_their_rule():
    gold = [tag(0, 3), tag(20, 30, val="A")]
    system = [tag(10, 12, rule="noise"), tag(22, 30, val="B", rule="day")]
    found = score(gold, system, errors=True)["mistakes"]
    assert [(mistake["kind"], mistake["rule"]) for mistake in found] == [
        ("miss", None),
        ("false alarm", "noise"),
        ("wrong extent", "day"),
        ("wrong attributes", "day"),
    ]
    assert found[0]["context"].startswith("[abc]def")
    assert found[3]["attributes"] == ["val"]


def test_a_heap_of_tags_on_one_spot_is_refused():
    with pytest.raises(InputError, match="more than 100 tags overlap"):
        score([tag(0, 5)] * 101, [])


def test_the_scorer_is_loaded_on_first_use():
    program = "import sys, timex_it; sys.exit(any('scoring' in name for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 3)), st.integers(1, 9), min_size=5))
def test_the_assignment_is_optimal(gains):
    partners = assign(list(gains), lambda *pair: gains[pair])
    best = max(sum(gains.get(pair, 0) for pair in enumerate(p)) for p in itertools.permutations(range(4)))
    assert len(set(partners.values())) == len(partners)
    assert sum(gains[pair] for pair in partners.items()) == best


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(1, 6), st.sampled_from([None, "A", "B"])), min_size=1)
)
def test_gold_against_itself_scores_100(spans):
    gold = [tag(start, start + length, val=val) for start, length, val in spans]
    report = score(gold, gold, samples=0)
    assert {report[measure]["f"] for measure in ("ace", "overlap", "exact", "value")} == {100}
    assert report["ace"]["value"] == 100
