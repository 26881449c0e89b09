"""Each figure against values worked out by hand, or by a slow and plain reading of its definition."""

import itertools
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_scoring import TEXT, document, score, tag

from timex_it import Document, InputError, evaluate
from timex_it.scoring import assignment
from timex_it.scoring.bootstrap import middle_95, resample
from timex_it.scoring.settings import Settings

FULL = {"val": "P1D", "anchor_val": "2004", "anchor_dir": "ENDING", "mod": "APPROX", "set": "YES"}
HUNDREDTHS = {"val": 100, "anchor_val": 50, "anchor_dir": 25, "mod": 10, "set": 10}  # NIST's weights


@pytest.mark.parametrize(
    ("left_out", "value"),  # the full tag is worth 2.05
    [("val", 51.2195), ("anchor_val", 75.6098), ("anchor_dir", 87.8049), ("mod", 95.122), ("set", 95.122)],
)
def test_the_weight_of_each_attribute(left_out, value):
    assert score([tag(0, 5, **FULL)], [tag(0, 5, **FULL | {left_out: None})])["ace"]["value"] == value


def test_a_false_alarm_costs_three_quarters_of_its_own_worth():
    ace = score([tag(0, 5)], [tag(0, 5), tag(10, 15, **FULL)])["ace"]
    assert ace["value"] == -668.75  # (0.2 - 0.75 * 2.05) / 0.2


def test_equal_choices_go_to_the_larger_overlap_and_then_to_the_pair_that_agrees():
    near, far = tag(0, 9, comment="x"), tag(0, 5)
    plain, commented = tag(0, 10), tag(0, 10, comment="x")
    for order in 1, -1:
        assert score([plain], [near, far][::order])["ace"]["errors"] == 1
        assert score([plain, commented], [plain, commented][::order])["ace"]["errors"] == 0


def test_a_pair_is_chosen_for_the_cost_that_it_saves_too():
    # Pairing the first earns 0.3 and leaves a cost of 0.9; the second earns 0.2 and leaves 0.225.
    ace = score([tag(0, 10, mod="END")], [tag(0, 10, mod="END"), tag(0, 4, val="2004")])["ace"]
    assert ace["value"] == -8.3333


def percent(part, whole):
    return pytest.approx(float(100 * part / whole) if whole else 0, abs=1e-4)


def share(one, other):
    one, other = set(range(one.start, one.end)), set(range(other.start, other.end))
    return Fraction(len(one & other), max(len(one), len(other)))


def earning(one, other):
    agreed = [name for name in HUNDREDTHS if getattr(one, name) == getattr(other, name)]
    return 10 + sum(HUNDREDTHS[name] for name in agreed if getattr(one, name) or name == "set")


def best_net_earnings(gold, system):
    """By trying every pairing."""
    nets = []
    for partners in set(itertools.permutations([*range(len(system)), *[None] * len(gold)], len(gold))):
        pairs = [(g, system[s]) for g, s in zip(gold, partners, strict=True) if s is not None]
        if all(share(*pair) >= Fraction(3, 10) for pair in pairs):
            cost = sum(earning(tag, tag) for s, tag in enumerate(system) if s not in partners)
            nets.append(sum(earning(*pair) for pair in pairs) - Fraction(3, 4) * cost)
    return max(nets)


def random_tags(generator, count):
    def one():
        start = generator.randrange(12)
        attributes = {name: generator.choice([None, "2004", "2005", "P1D"]) for name in ("val", "anchor_val")}
        attributes |= {name: generator.choice([None, FULL[name]]) for name in ("anchor_dir", "mod", "set")}
        return tag(start, start + generator.randint(1, 6), **attributes)

    return [one() for _ in range(count)]


def test_random_documents_score_as_the_definitions_say():
    generator = random.Random(0)
    for _ in range(150):
        gold, system = (
            random_tags(generator, generator.randint(1, 3)),
            random_tags(generator, generator.randint(0, 4)),
        )
        report = score(gold, system, samples=0)
        assert report["ace"]["value"] == percent(
            best_net_earnings(gold, system), sum(earning(g, g) for g in gold)
        )

        pairs, free_gold, free_system = [], list(gold), list(system)
        while candidates := [(g, s) for g in free_gold for s in free_system if share(g, s)]:
            g, s = max(candidates, key=lambda pair: share(*pair))
            pairs.append((g, s))
            free_gold.remove(g)
            free_system.remove(s)
        exact, same_value = sum(share(*pair) == 1 for pair in pairs), sum(g.val == s.val for g, s in pairs)
        for name, hits in ("overlap", len(pairs)), ("exact", exact), ("value", same_value):
            assert report[name] == {
                "precision": percent(hits, len(system)),
                "recall": percent(hits, len(gold)),
                "f": percent(2 * hits, len(gold) + len(system)),
            }

        dates = [s for s in system if s.val in ("2004", "2005")]
        right = sum(any(share(g, s) and g.val == s.val for g in gold) for s in dates)
        assert report["dates"]["all"]["accuracy"] == percent(right, len(dates))


def test_dates_right_in_all_and_by_certainty():
    gold = [tag(10 * i, 10 * i + 5, val="2004-09-07") for i in range(7)]
    system = [
        tag(0, 5, val="2004-09-07", certainty="sure"),
        tag(14, 18, val=" 2004-09-07", certainty="sure"),  # one shared character is enough
        tag(20, 25, val="2004-09-08", certainty="sure"),
        tag(30, 35, val="2004-09-07", certainty="guess"),
        tag(90, 95, val="2004-09-07", certainty="guess"),  # a false alarm is a wrong date
        tag(40, 45, val="2004"),
        tag(50, 55, val="XXXX-09-07", certainty="likely"),  # these two state no year
        tag(60, 65, val="198", certainty="likely"),
    ]
    report = score(gold, system)
    assert report["dates"] == {
        "all": {"stated": 6, "share": 100, "right": 3, "accuracy": 50},
        "sure": {"stated": 3, "share": 50, "right": 2, "accuracy": 66.6667},
        "guess": {"stated": 2, "share": 33.3333, "right": 1, "accuracy": 50},
    }
    assert report["intervals"]["sure_dates_right"] == [66.6667, 66.6667]
    assert "likely_dates_right" not in report["intervals"]
    assert "dates" not in score(gold, system, "recognition")


def test_a_date_may_be_confirmed_by_a_tag_that_it_is_not_paired_with():
    report = score([tag(0, 10, val="P1D"), tag(5, 10, val="2004")], [tag(0, 10, val="2004")])
    assert (report["value"]["f"], report["dates"]["all"]["accuracy"]) == (0, 100)


def test_a_system_that_states_no_date():
    assert score([tag(0, 5, val="2004")], [])["dates"] == {
        "all": {"stated": 0, "share": 0, "right": 0, "accuracy": 0}
    }


def test_timex3_has_strict_and_relaxed_figures_for_values_and_types():
    gold = [tag(10 * i, 10 * i + 5, type="DATE", val="2004") for i in range(10)]
    kinds = [(5, "2004", "DATE")] * 2 + [(5, "2005", "DATE")] + [(5, "2005", "TIME")] * 2
    kinds += [(4, "2004", "DATE")] * 2 + [(4, "2005", "DATE"), (4, "2005", "SET"), (4, "2005", "SET")]
    system = [tag(10 * i, 10 * i + length, val=val, type=of) for i, (length, val, of) in enumerate(kinds)]
    report = evaluate(document(*gold, scheme="timex3"), document(*system, scheme="timex3"), "normalisation")
    expected = {"overlap": 100, "exact": 50, "value": 40, "exact_value": 20, "type": 60, "exact_type": 30}
    assert {name: report[name]["f"] for name in expected} == expected
    assert report["intervals"]["exact_value_f"] == [20, 20]
    assert report["attributes"]["type"] == {"pairs": 10, "right": 6, "accuracy": 60}
    assert "type" not in score([tag(0, 5)], [])


def test_counts_by_type_of_value():
    gold = [tag(0, 5, val="2004"), tag(10, 15, val="2005"), tag(20, 25, val="2006"), tag(30, 35, val="2007")]
    gold += [tag(40, 45, val="P1D", set="YES"), tag(50, 55, val="P1D", type="SET")]
    system = [tag(0, 5, val="2004"), tag(10, 15, val="2005"), tag(20, 24, val="P1Y"), tag(60, 65, val="P1D")]
    assert score(gold, system)["types"] == {
        "date": {"reference": 4, "found": 3, "exact": 2, "right_value": 2, "false_alarms": 0},
        "duration": {"reference": 0, "found": 0, "exact": 0, "right_value": 0, "false_alarms": 1},
        "set": {"reference": 2, "found": 0, "exact": 0, "right_value": 0, "false_alarms": 0},
    }
    assert list(score(gold, system, "recognition")["types"]["date"]) == [
        "reference",
        "found",
        "exact",
        "false_alarms",
    ]


def test_a_hundred_tags_may_overlap_and_any_number_may_follow_each_other():
    assert score([tag(0, 5)] * 100, [tag(0, 5)], samples=0)["ace"]["misses"] == 99
    row = [tag(i, i + 1) for i in range(100)] * 2
    assert score(row, row, samples=0)["exact"]["f"] == 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "both"}, "^unknown mode 'both': choose recognition or normalisation$"),
        ({"weights": {"x": 1}}, "^no weight is named 'x': choose among found, val, anchor_val,"),
        ({"weights": {"val": 1e6 + 1}}, "weight of val must be between 0 and a million"),
        ({"weights": {"found": 0}}, "^the weight of found must be above zero"),
        ({"min_overlap": 1.5}, "between 0 and 1, not 1.5"),
        ({"samples": -1}, "zero or more, not -1"),
    ],
)
def test_a_bad_setting_is_named(options, message):
    with pytest.raises(InputError, match=message):
        score([tag(0, 5)], [], **options)


def test_the_signature_has_every_setting():
    options = {
        "weights": {"val": 0, "mod": 1e6},
        "min_overlap": 1,
        "empty_tags": True,
        "samples": 0,
        "seed": 7,
    }
    assert score([tag(0, 5)], [], **options)["signature"].split("|")[1:] == [
        "scheme:timex2",
        "grammar:external",
        "weights:found=0.1,val=0,anchor_val=0.5,anchor_dir=0.25,mod=1e+06,set=0.1,false_alarm=0.75",
        "overlap:1",
        "empty-tags:yes",
        "bootstrap:0",
        "seed:7",
    ]
    assert score([tag(0, 5)], [], min_overlap=0)["signature"].endswith(
        "|overlap:0|empty-tags:no|bootstrap:1000|seed:0"
    )


def with_fields(id, found, **fields):
    """A gold document of one tag, and the system's."""
    gold = Document(TEXT, id=id, timexes=[tag(0, 5, val="2004")], fields=fields)
    return gold, document(*gold.timexes[:found], id=id)


def test_figures_by_a_field_are_those_of_its_documents_alone():
    genres = ["law", "press", "law", "press", " press"]
    pairs = [with_fields(str(i), i < 3, genre=genre) for i, genre in enumerate(genres)]
    groups = evaluate(*zip(*pairs, strict=True), "normalisation", by="genre")["by"]["genre"]
    assert {name: (g["documents"], g["value"]["f"]) for name, g in groups.items()} == {
        "law": (2, 100),
        "press": (3, 50),
    }
    alone = evaluate(*zip(pairs[1], *pairs[3:], strict=True), "normalisation")
    assert groups["press"] == {key: alone[key] for key in groups["press"]}


def test_fields_of_any_type_make_groups():
    values = [2012, True, ["b", "a", "b"], "a", [], None, " ", float("nan"), {"città": 1}]
    pairs = [with_fields(f"d{i}", True, topic=value) for i, value in enumerate(values)]
    by = evaluate(*zip(*pairs, strict=True), "recognition", by=["topic", "id"], samples=0)["by"]
    assert [(name, group["documents"]) for name, group in by["topic"].items()] == [
        ("2012", 1),
        ("a", 2),
        ("b", 1),
        ("true", 1),
        ('{"città": 1}', 1),
        ("(none)", 4),
    ]
    assert list(by["id"]) == [f"d{i}" for i in range(9)]


def test_a_field_that_no_document_has_is_an_error():
    with pytest.raises(InputError, match=r"^gold: .* the field 'gnere' \(found 'genre', 'id'\)$"):
        evaluate(*with_fields("d", True, genre="law"), by="gnere")


@given(st.lists(st.tuples(st.integers(0, 500), st.floats(-1e6, 1e6)), min_size=2, max_size=9))
@settings(max_examples=30)
def test_each_sample_is_the_sum_of_the_documents_drawn(counts):
    rows = [{"tags": tags, "net": net} if tags else {"net": net} for tags, net in counts]
    samples = resample(rows, ["net", "tags"], Settings(samples=5, seed=3))
    generator = random.Random(3)
    draws = [generator.choices(counts, k=len(counts)) for _ in range(5)]
    assert samples["tags"] == [sum(tags for tags, _ in draw) for draw in draws]
    assert samples["net"] == pytest.approx([sum(net for _, net in draw) for draw in draws], abs=1e-4)


def test_the_interval_leaves_out_a_fortieth_at_each_end():
    assert middle_95(reversed(range(1000))) == [25, 974]
    assert middle_95(range(39)) == [0, 38]


@pytest.mark.parametrize("documents", [400, 2500])
def test_the_spread_is_the_binomial_one_with_and_without_bundles(documents):
    rows = [{"all": 1, "hits": i < documents / 2, "sign": -1 if i else 1} for i in range(documents)]
    samples = resample(rows, ["sign", "hits", "all"], Settings(samples=400))
    low, high = middle_95(hits / drawn for hits, drawn in zip(samples["hits"], samples["all"], strict=True))
    margin = 1.96 * 0.5 / documents**0.5
    assert (0.5 - low, high - 0.5) == pytest.approx((margin, margin), rel=0.2)
    assert sum(samples["all"]) / 400 == pytest.approx(documents, rel=0.01)


def test_the_assignment_is_optimal_on_crowded_graphs():
    generator = random.Random(0)
    for _ in range(100):
        gains = {
            pair: generator.randrange(50)
            for pair in itertools.product(range(5), repeat=2)
            if generator.random() < 0.7
        }
        partners = assignment.assign(list(gains), lambda *pair, gains=gains: gains[pair])
        best = max(sum(gains.get(pair, 0) for pair in enumerate(p)) for p in itertools.permutations(range(5)))
        assert sum(gains[pair] for pair in partners.items()) == best


def test_the_assignment_finds_a_planted_optimum_in_a_large_graph():
    generator, size = random.Random(0), 40
    rows, columns = ([generator.randrange(100) for _ in range(size)] for _ in range(2))
    # Any full pairing earns the sum of both lists, less a penalty for each pair off the diagonal.
    gains = {
        (r, c): 50 + rows[r] + columns[c] - (r != c) * generator.randint(1, 9)
        for r, c in itertools.product(range(size), repeat=2)
    }
    assert assignment.assign(list(gains), lambda *pair: gains[pair]) == {i: i for i in range(size)}


@pytest.mark.parametrize("shape", ["chain", "star"])
def test_pairing_many_overlapping_tags_takes_few_steps(shape, monkeypatch):
    size, steps = 512, []
    if shape == "chain":  # each row prefers the column of the row before
        gains = {(row, row - back): 10**6 + back for row in range(size) for back in (1, 0) if row >= back}
    else:  # the first row could take any column
        gains = {(0, column): 1 for column in range(size)} | {(row, row - 1): 9 for row in range(1, size)}
    push = assignment.heappush
    monkeypatch.setattr(assignment, "heappush", lambda *arguments: steps.append(push(*arguments)))
    assert len(assignment.assign(list(gains), lambda *pair: gains[pair])) == size
    assert len(steps) < 30 * size
