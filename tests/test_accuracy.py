"""The figures on the development sets must not fall. Raise the floors when they rise."""

from pathlib import Path

import pytest

from timex_it import evaluate

SAMPLES = Path(__file__).parents[1] / "corpus_samples"
MEASURES = (
    "recognition",
    "normalisation",
    "overlap",
    "exact",
    "value",
    "dates",
    "sure dates",
    "share of sure",
)
SHARED_FLOORS = {
    "genres-dev": (97.55, 93.21, 98.75, 97.06, 93.89, 92.88, 97.44, 70.89),
    "news-dev": (98.35, 92.88, 99.35, 97.29, 93.56, 92.94, 98.15, 68.02),
    "tempeval2-dev": (92.69, 82.63, 95.5, 94.17, 83.59, 86.66, 93.71, 72.91),
}
SAMPLE_FLOORS = {
    "gold": (98.84, 97.09, 99.23, 99.23, 97.32, 95.37, 99.15, 68.78),
    "genres": (98.74, 91.14, 99.37, 98.18, 94.08, 93.91, 99.41, 53.27),
}


def below_the_floor(path, floors):
    reports = evaluate(path, samples=0)
    full = reports["normalisation"]
    figures = (
        *(report["ace"]["value"] for report in reports.values()),
        *(full[name]["f"] for name in ("overlap", "exact", "value")),
        *(full["dates"][name]["accuracy"] for name in ("all", "sure")),
        full["dates"]["sure"]["share"],
    )
    return {
        name: figure for name, figure, floor in zip(MEASURES, figures, floors, strict=True) if figure < floor
    }


@pytest.mark.parametrize("corpus", SHARED_FLOORS)
def test_development_figures(corpora, corpus):
    assert below_the_floor(corpora / f"{corpus}.jsonl", SHARED_FLOORS[corpus]) == {}


@pytest.mark.parametrize("corpus", SAMPLE_FLOORS)
def test_figures_on_the_samples(corpus):
    assert below_the_floor(SAMPLES / f"{corpus}.jsonl", SAMPLE_FLOORS[corpus]) == {}
