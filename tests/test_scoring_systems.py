"""Two systems against one gold: the differences, and what the second mended and broke."""

import random

import pytest
from test_scoring import TEXT, document, tag

from timex_it import evaluate


def compare(gold, a, b, mode="normalisation", **options):
    return evaluate(document(*gold), document(*b), mode, baseline=document(*a), **options)


def corpus(found):
    """A document for each number, with that many tags."""
    return [document(*(tag(j, j + 1) for j in range(count)), id=f"{i:02}") for i, count in enumerate(found)]


def test_the_report_has_both_systems_and_their_differences():
    gold, a, b = corpus([2, 2]), corpus([1]), corpus([2, 1, 1])
    report = evaluate(gold, b, "recognition", baseline=a)
    for side, system in (report, b), (report["baseline"], a):
        alone = evaluate(gold, system, "recognition")
        for key in "ace", "overlap", "types", "intervals", "missing_documents", "unscored_documents":
            assert side[key] == alone[key]
    assert report["differences"]["overlap_recall"] == {
        "baseline": 25,
        "system": 75,
        "difference": 50,
        "interval": [50, 50],
    }
    assert report["differences"]["exact_f"]["difference"] == 45.7143  # 6/7 - 2/5
    assert report["differences"]["exact_precision"]["interval"] == [0, 0]  # A has none in some samples


def test_the_interval_is_that_of_a_plain_paired_bootstrap():
    generator = random.Random(5)
    counts = [
        (size := generator.randint(1, 6), generator.randint(0, size), generator.randint(0, size))
        for _ in range(20)
    ]
    gold, a, b = (corpus(column) for column in zip(*counts, strict=True))
    generator, differences = random.Random(1), []
    for _ in range(200):
        size, old, new = map(sum, zip(*generator.choices(counts, k=20), strict=True))
        differences.append(200 * new / (size + new) - 200 * old / (size + old))
    differences.sort()
    report = evaluate(gold, b, "recognition", baseline=a, samples=200, seed=1)
    assert report["differences"]["overlap_f"]["interval"] == pytest.approx(
        [differences[5], differences[194]], abs=1e-4
    )


def test_a_system_does_not_differ_from_itself():
    gold, system = corpus([3, 4, 5]), corpus([1, 4, 2])
    for report in evaluate(gold, system, baseline=system, errors=True).values():
        assert {(row["difference"], *row["interval"]) for row in report["differences"].values()} == {
            (0, 0, 0)
        }
        assert report["mended"] == report["broken"] == []


def test_there_is_no_interval_without_samples_or_from_one_document():
    for gold, samples in (corpus([1, 1]), 0), (corpus([1]), 10):
        report = evaluate(gold, gold, "recognition", baseline=gold, samples=samples)
        assert report["differences"]["ace_value"]["interval"] is None


def test_only_figures_that_both_systems_have_are_compared():
    gold, plain = [tag(0, 5, val="2004")], [tag(0, 5, val="2005")]
    sure = [tag(0, 5, val="2004", certainty="sure", mod="END")]
    differences = compare(gold, plain, sure)["differences"]
    assert list(differences)[-2:] == ["dates_right", "val_accuracy"]
    assert differences["dates_right"]["difference"] == 100
    differences = compare(gold, [tag(0, 5, val="2004", certainty="guess")], sure)["differences"]
    assert (
        differences["sure_dates_share"]["difference"],
        differences["guess_dates_share"]["difference"],
    ) == (100, -100)


RIGHT, WRONG = tag(10, 20, val="2004"), tag(10, 20, val="2005")


@pytest.mark.parametrize(
    ("a", "b", "mended", "broken"),
    [
        ([], [RIGHT], ["miss"], []),
        ([], [WRONG], ["miss"], []),
        ([], [], [], []),
        ([WRONG], [RIGHT], ["val"], []),
        ([WRONG], [tag(10, 20, val="2006")], [], []),
        ([WRONG], [tag(12, 20, val="2004", mod="END")], ["val"], ["wrong extent", "mod"]),
        ([tag(10, 20, val="2005", mod="END")], [WRONG], ["mod"], []),
        ([RIGHT, tag(30, 35)], [RIGHT], ["false alarm"], []),
        ([tag(30, 35)], [tag(32, 38)], [], []),
        ([tag(30, 35)], [tag(0, 5), RIGHT], ["miss", "false alarm"], ["false alarm"]),
    ],
)
def test_what_is_mended_one_way_is_broken_the_other(a, b, mended, broken):
    def outcomes(report):
        return [
            [" ".join(c.get("attributes", [c["kind"]])) for c in report[key]] for key in ("mended", "broken")
        ]

    assert outcomes(compare([RIGHT], a, b, errors=True)) == [mended, broken]
    assert outcomes(compare([RIGHT], b, a, errors=True)) == [broken, mended]


def test_a_change_shows_all_three_tags():
    a, b = tag(60, 62, val="2005", rule="old", certainty="guess"), tag(60, 62, val="2004", rule="new")
    report = compare([tag(60, 62, val="2004")], [a], [b], None, errors=True)
    place = {"start": 60, "end": 62, "text": "ab"}
    assert report["recognition"]["mended"] == []
    assert report["normalisation"]["mended"] == [
        {
            "document": "d",
            "kind": "wrong attributes",
            "attributes": ["val"],
            "context": f"{TEXT[10:60]}[ab]{TEXT[62:]}",
            "gold": place | {"val": "2004"},
            "baseline": place | {"val": "2005", "certainty": "guess"},
            "system": place | {"val": "2004"},
            "rule": "new",
            "baseline_rule": "old",
        }
    ]
