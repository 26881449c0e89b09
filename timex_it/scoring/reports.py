"""The report of each mode: on all the documents and on groups of them, alone or against a baseline."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from timex_it.document import Scheme
from timex_it.scoring.comparison import COMPARED, Comparison
from timex_it.scoring.mistakes import changes, mistakes
from timex_it.scoring.scores import Report, Scores, count_document
from timex_it.scoring.settings import Mode, Settings

Groups = Mapping[str, Sequence[int]]  # for each value of a field, the positions of its documents


def build_reports(
    system: Sequence[Comparison],
    baseline: Sequence[Comparison] | None,
    by: Mapping[str, Groups],
    modes: Sequence[Mode],
    scheme: Scheme,
    settings: Settings,
) -> dict[Mode, Report]:
    """`system` and `baseline` have the same documents in the same order."""
    sides = [system, baseline] if baseline else [system]
    counted = [[count_document(comparison, modes, settings) for comparison in side] for side in sides]

    def reports_on(positions: Sequence[int]) -> dict[Mode, Report]:
        scores, *others = (
            Scores([rows[i] for i in positions], modes, scheme, settings, paired=bool(baseline))
            for rows in counted
        )
        reports = {mode: scores.report(mode) for mode in modes}
        for other in others:
            for mode, report in reports.items():
                report |= {"baseline": other.report(mode), "differences": scores.differences(other, mode)}
        return reports

    reports = reports_on(range(len(system)))
    for field, groups in by.items():
        parts = {value: reports_on(positions) for value, positions in groups.items()}
        for mode, report in reports.items():
            report.setdefault("by", {})[field] = {value: part[mode] for value, part in parts.items()}
    return reports


def list_mistakes(
    system: Sequence[Comparison], baseline: Sequence[Comparison] | None, mode: Mode, scheme: Scheme
) -> Report:
    """The system's mistakes and, against a baseline, what it mended and broke."""
    names = COMPARED[scheme] if mode == "normalisation" else ()
    lists: Report = {
        "mistakes": [mistake for comparison in system for mistake in mistakes(comparison, names)]
    }
    if baseline:
        lists |= {"mended": [], "broken": []}
        for old, new in zip(baseline, system, strict=True):
            for outcome, change in changes(old, new, names):
                lists[outcome].append(change)
    return lists
