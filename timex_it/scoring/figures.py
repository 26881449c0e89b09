"""The definition of each figure, as a ratio of counts."""

from __future__ import annotations

from typing import NamedTuple, get_args

from timex_it.document import Certainty, Scheme
from timex_it.scoring.bootstrap import Samples
from timex_it.scoring.comparison import COMPARED
from timex_it.scoring.counts import CountName, Counts
from timex_it.scoring.settings import Mode

CERTAINTIES: tuple[str, ...] = get_args(Certainty)
GOLD, SYSTEM = ("tags", "gold"), ("tags", "system")


class Figure(NamedTuple):
    """A count over the mean of one or two others, in per cent. F is the hits over the mean of both sides."""

    part: CountName
    wholes: tuple[CountName, ...]

    def of(self, total: Counts) -> float | None:
        """None where there is nothing to divide by."""
        return self._percent(total[self.part], sum(total[name] for name in self.wholes))

    def in_each(self, samples: Samples) -> list[float | None]:
        wholes = map(sum, zip(*(samples[name] for name in self.wholes), strict=True))
        return list(map(self._percent, samples[self.part], wholes))

    def _percent(self, part: float, whole: float) -> float | None:
        return 100 * len(self.wholes) * part / whole if whole else None


def kinds_of_hit(mode: Mode, scheme: Scheme) -> tuple[str, ...]:
    if mode == "recognition":
        return "overlap", "exact"
    timex3_only = ("exact_value", "type", "exact_type") if scheme == "timex3" else ()
    return "overlap", "exact", "value", *timex3_only


def dates_prefix(certainty: str) -> str:
    """How the names of the figures on dates start, for a certainty or for "all"."""
    return "dates" if certainty == "all" else f"{certainty}_dates"


def figures_of(mode: Mode, scheme: Scheme) -> dict[str, Figure]:
    """Every figure of a mode, by name."""
    figures = {"ace_value": Figure((mode, "net"), ((mode, "worth"),))}
    figures |= _f_measure("ace_value", (mode, "earned"), (mode, "claimed"), (mode, "worth"))
    figures |= _f_measure("ace", (mode, "right"), SYSTEM, GOLD)
    for hit in kinds_of_hit(mode, scheme):
        figures |= _f_measure(hit, ("hits", hit), SYSTEM, GOLD)
    if mode == "normalisation":
        for certainty in ("all", *CERTAINTIES):
            prefix, stated = dates_prefix(certainty), (certainty, "dates")
            figures[f"{prefix}_right"] = Figure((certainty, "dates_right"), (stated,))
            if certainty != "all":
                figures[f"{prefix}_share"] = Figure(stated, (("all", "dates"),))
        for name in COMPARED[scheme]:
            figures[f"{name}_accuracy"] = Figure((name, "agreed"), ((name, "pairs"),))
    return figures


def headlines(mode: Mode, scheme: Scheme) -> list[str]:
    """The names of the figures that get an interval in one system's report."""
    dates = [f"{dates_prefix(certainty)}_right" for certainty in ("all", *CERTAINTIES)]
    return ["ace_value", *(f"{hit}_f" for hit in kinds_of_hit(mode, scheme)), *dates]


def _f_measure(prefix: str, hits: CountName, system: CountName, gold: CountName) -> dict[str, Figure]:
    return {
        f"{prefix}_precision": Figure(hits, (system,)),
        f"{prefix}_recall": Figure(hits, (gold,)),
        f"{prefix}_f": Figure(hits, (system, gold)),
    }
