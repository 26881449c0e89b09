"""What a system got wrong, tag by tag, and what it mended and broke against another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from timex_it.document import Timex
from timex_it.scoring.comparison import Comparison, attributes_of, same_extent

CONTEXT = 50  # characters on each side

Mistake = dict[str, Any]
# A gold tag, then each system's tag for it. A false alarm has no gold tag.
Lineup = tuple[Timex | None, ...]


def mistakes(comparison: Comparison, names: Sequence[str]) -> Iterator[Mistake]:
    """Misses, false alarms, wrong extents and wrong attributes. One pair can be both of the last two."""
    lineups: list[Lineup] = [(tag, comparison.partner_of(g)) for g, tag in enumerate(comparison.gold)]
    lineups += [(None, tag) for tag in comparison.false_alarms]
    for gold, system in sorted(lineups, key=_start):
        for kind in _kinds(_faults(gold, system, names)):
            yield _mistake(comparison, kind, gold or system, names, gold=gold, system=system)


def changes(old: Comparison, new: Comparison, names: Sequence[str]) -> Iterator[tuple[str, Mistake]]:
    """The mistakes that only `old` makes, as "mended", and those that only `new` makes, as "broken"."""
    lineups: list[Lineup] = [(tag, old.partner_of(g), new.partner_of(g)) for g, tag in enumerate(new.gold)]
    # Two false alarms that overlap are the same mistake.
    alarms = Comparison(new.id, new.text, old.false_alarms, new.false_alarms, ())
    lineups += [(None, tag, None) for g, tag in enumerate(alarms.gold) if g not in alarms.partners]
    lineups += [(None, None, tag) for tag in alarms.false_alarms]
    for gold, baseline, system in sorted(lineups, key=_start):
        before, after = _faults(gold, baseline, names), _faults(gold, system, names)
        for outcome, own, other in ("mended", before, after), ("broken", after, before):
            if "miss" in other:  # it has nothing right that the other system could have lost
                continue
            for kind in _kinds([fault for fault in own if fault not in other]):
                shown = gold or baseline or system
                yield outcome, _mistake(new, kind, shown, names, gold=gold, baseline=baseline, system=system)


def _start(lineup: Lineup) -> int:
    return min(tag.start for tag in lineup if tag)


def _faults(gold: Timex | None, system: Timex | None, names: Sequence[str]) -> list[str]:
    """Kinds of mistake, and the names of wrong attributes."""
    if not gold or not system:
        return ["miss"] if gold else ["false alarm"] if system else []
    expected, given = attributes_of(gold, names), attributes_of(system, names)
    extent = [] if same_extent(gold, system) else ["wrong extent"]
    return extent + [name for name in names if expected.get(name) != given.get(name)]


def _kinds(faults: list[str]) -> Iterator[Mistake]:
    wrong = []
    for fault in faults:
        if fault in ("miss", "false alarm", "wrong extent"):
            yield {"kind": fault}
        else:
            wrong.append(fault)
    if wrong:
        yield {"kind": "wrong attributes", "attributes": wrong}


def _mistake(
    comparison: Comparison, kind: Mistake, shown: Timex | None, names: Sequence[str], **tags: Timex | None
) -> Mistake:
    assert shown, "a lineup has a tag"
    mistake = {"document": comparison.id, **kind, "context": _context(comparison.text, shown)}
    mistake |= {side: tag and _describe(tag, names) for side, tag in tags.items()}
    for side, key in ("system", "rule"), ("baseline", "baseline_rule"):
        if side in tags:
            mistake[key] = (tag := tags[side]) and tag.rule
    return mistake


def _describe(timex: Timex, names: Sequence[str]) -> dict[str, Any]:
    shown = attributes_of(timex, [*names, "certainty"] if names else ())
    return {"start": timex.start, "end": timex.end, "text": timex.text, **shown}


def _context(text: str | None, timex: Timex) -> str:
    before = text[max(timex.start - CONTEXT, 0) : timex.start] if text else ""
    after = text[timex.end : timex.end + CONTEXT] if text else ""
    return " ".join(f"{before}[{timex.text}]{after}".split())
