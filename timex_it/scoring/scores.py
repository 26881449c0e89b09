"""A system's figures on some documents, laid out as the report has them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from timex_it.document import Scheme
from timex_it.scoring.ace import count_ace
from timex_it.scoring.bootstrap import middle_95, resample
from timex_it.scoring.comparison import COMPARED, Comparison
from timex_it.scoring.counts import VALUE_TYPES, Counts, add_up, count_tags
from timex_it.scoring.figures import (
    CERTAINTIES,
    GOLD,
    SYSTEM,
    Figure,
    dates_prefix,
    figures_of,
    headlines,
    kinds_of_hit,
)
from timex_it.scoring.settings import Mode, Settings

Report = dict[str, Any]

MEASURES = ("precision", "recall", "f")


def count_document(comparison: Comparison, modes: Sequence[Mode], settings: Settings) -> Counts:
    if not (comparison.gold or comparison.system):  # as most are, in a corpus of sentences
        return Counts(int)
    counts = count_tags(comparison)
    for mode in modes:
        counts |= count_ace(comparison, mode, settings)
    return counts


class Scores:
    """Takes a row of counts for each document. With `paired`, every figure is sampled, to be compared."""

    def __init__(
        self, rows: Sequence[Counts], modes: Sequence[Mode], scheme: Scheme, settings: Settings, paired: bool
    ) -> None:
        self._scheme, self._documents, self._total = scheme, len(rows), add_up(rows)
        self._figures = {mode: self._defined(mode) for mode in modes}
        sampled = [
            figure
            for mode in modes
            for figure in (self._figures[mode] if paired else self._headlines(mode)).values()
        ]
        names = dict.fromkeys(name for figure in sampled for name in (figure.part, *figure.wholes))
        self._samples = resample(rows, names, settings) if settings.samples else None

    def _defined(self, mode: Mode) -> dict[str, Figure]:
        """The figures that have something to divide by, and shares only if there are certainties."""
        certain = any(self._total[certainty, "dates"] for certainty in CERTAINTIES)
        return {
            name: figure
            for name, figure in figures_of(mode, self._scheme).items()
            if figure.of(self._total) is not None and (certain or not name.endswith("_share"))
        }

    def _headlines(self, mode: Mode) -> dict[str, Figure]:
        figures = self._figures[mode]
        return {name: figures[name] for name in headlines(mode, self._scheme) if name in figures}

    def report(self, mode: Mode) -> Report:
        figures = figures_of(mode, self._scheme)
        percent = {name: _rounded(figure.of(self._total) or 0) for name, figure in figures.items()}
        report: Report = {"documents": self._documents, "ace": self._ace(mode, percent)}
        report |= {hit: _measures(hit, percent) for hit in kinds_of_hit(mode, self._scheme)}
        if mode == "normalisation":
            report |= {"dates": self._dates(percent), "attributes": self._attributes(percent)}
        report["types"] = self._types(mode)
        if self._samples is not None:
            report["intervals"] = {
                name: bounds
                for name, figure in self._headlines(mode).items()
                if (bounds := _bounds(figure.in_each(self._samples)))
            }
        return report

    def differences(self, baseline: Scores, mode: Mode) -> Report:
        """This system minus another on the same documents, in each figure that both have."""
        differences = {}
        for name, figure in self._figures[mode].items():
            if name not in baseline._figures[mode]:
                continue
            old, new = figure.of(baseline._total) or 0, figure.of(self._total) or 0
            row: Report = {
                "baseline": _rounded(old),
                "system": _rounded(new),
                "difference": _rounded(new - old),
            }
            row["interval"] = None
            if self._samples and baseline._samples and self._documents > 1:
                drawn = zip(figure.in_each(baseline._samples), figure.in_each(self._samples), strict=True)
                row["interval"] = _bounds(b - a for a, b in drawn if a is not None and b is not None) or None
            differences[name] = row
        return differences

    def _count(self, subject: str, what: str) -> int:
        return int(self._total[subject, what])

    def _ace(self, mode: Mode, percent: dict[str, float]) -> Report:
        gold, system, paired = self._count(*GOLD), self._count(*SYSTEM), self._count(mode, "paired")
        return {
            "reference": gold,
            "false_alarms": system - paired,
            "misses": gold - paired,
            "errors": paired - self._count(mode, "right"),
            **_measures("ace", percent),
            "value": percent["ace_value"],
            **{f"value_{name}": figure for name, figure in _measures("ace_value", percent).items()},
        }

    def _dates(self, percent: dict[str, float]) -> Report:
        return {
            certainty: {
                "stated": stated,
                "share": percent.get(f"{dates_prefix(certainty)}_share", 100.0 if stated else 0.0),
                "right": self._count(certainty, "dates_right"),
                "accuracy": percent[f"{dates_prefix(certainty)}_right"],
            }
            for certainty in ("all", *CERTAINTIES)
            if (stated := self._count(certainty, "dates")) or certainty == "all"
        }

    def _attributes(self, percent: dict[str, float]) -> Report:
        return {
            name: {
                "pairs": pairs,
                "right": self._count(name, "agreed"),
                "accuracy": percent[f"{name}_accuracy"],
            }
            for name in COMPARED[self._scheme]
            if (pairs := self._count(name, "pairs"))
        }

    def _types(self, mode: Mode) -> Report:
        values = ["right_value"] if mode == "normalisation" else []
        columns = ("reference", "found", "exact", *values, "false_alarms")
        rows = {name: {column: self._count(name, column) for column in columns} for name in VALUE_TYPES}
        return {name: row for name, row in rows.items() if any(row.values())}


def _measures(prefix: str, percent: dict[str, float]) -> dict[str, float]:
    return {measure: percent[f"{prefix}_{measure}"] for measure in MEASURES}


def _bounds(sampled: Iterable[float | None]) -> list[float]:
    return [_rounded(bound) for bound in middle_95(value for value in sampled if value is not None)]


def _rounded(figure: float) -> float:
    return round(figure, 4) + 0.0  # adding zero turns -0.0 into 0.0
