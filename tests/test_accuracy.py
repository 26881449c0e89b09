"""The figures on the development sets must not fall. Raise the floors when they rise."""

import pytest

from timex_it import evaluate

FLOORS = {
    "genres-dev": {"recognition": 90.2, "normalisation": 79.2, "overlap": 94.9, "exact": 89.9, "value": 82.8},
    "news-dev": {"recognition": 94.7, "normalisation": 87.9, "overlap": 97.6, "exact": 94.6, "value": 92.0},
    "tempeval2-dev": {"overlap": 94.4, "exact": 92.3, "value": 83.3},
}


@pytest.mark.parametrize("corpus", FLOORS)
def test_development_figures(corpora, corpus):
    reports = evaluate(corpora / f"{corpus}.jsonl", samples=0)
    figures = {mode: report["ace"]["value"] for mode, report in reports.items()}
    figures |= {name: reports["normalisation"][name]["f"] for name in ("overlap", "exact", "value")}
    assert {name: figures[name] for name, floor in FLOORS[corpus].items() if figures[name] < floor} == {}
