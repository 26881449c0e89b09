"""What the system got wrong, tag by tag."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from timex_it.document import Timex
from timex_it.scoring.comparison import Comparison, attributes_of, same_extent

CONTEXT = 50  # characters on each side


def mistakes(comparison: Comparison, names: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Misses, false alarms, wrong extents and wrong attributes. One pair can be both of the last two."""
    for gold, system in comparison.pairs:
        faults = _faults(gold, system, names)
        if faults and (shown := gold or system):
            details = {
                "context": _context(comparison.text, shown),
                "gold": gold and _describe(gold, names),
                "system": system and _describe(system, names),
                "rule": system and system.rule,
            }
            for fault in faults:
                yield {"document": comparison.id, **fault, **details}


def _faults(gold: Timex | None, system: Timex | None, names: Sequence[str]) -> list[dict[str, Any]]:
    if not gold or not system:
        return [{"kind": "miss" if gold else "false alarm"}]
    faults: list[dict[str, Any]] = [] if same_extent(gold, system) else [{"kind": "wrong extent"}]
    expected, given = attributes_of(gold, names), attributes_of(system, names)
    if wrong := [name for name in names if expected.get(name) != given.get(name)]:
        faults.append({"kind": "wrong attributes", "attributes": wrong})
    return faults


def _describe(timex: Timex, names: Sequence[str]) -> dict[str, Any]:
    shown = attributes_of(timex, [*names, "certainty"] if names else ())
    return {"start": timex.start, "end": timex.end, "text": timex.text, **shown}


def _context(text: str | None, timex: Timex) -> str:
    before = text[max(timex.start - CONTEXT, 0) : timex.start] if text else ""
    after = text[timex.end : timex.end + CONTEXT] if text else ""
    return " ".join(f"{before}[{timex.text}]{after}".split())
