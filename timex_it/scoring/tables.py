"""The reports as text, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

Report = dict[str, Any]


def render(reports: Sequence[Report]) -> str:
    """The tables of each mode, after the mistakes of the fullest mode if they were asked for."""
    fullest = reports[-1]
    blocks = [_mistake(mistake) for mistake in fullest.get("mistakes", ())]
    for report in reports:
        blocks += _scores(report)
    if dates := fullest.get("dates"):
        blocks.append(_table_of("dates right", dates))
    if attributes := fullest.get("attributes"):
        blocks.append(_table_of("attribute", attributes))
    blocks += [_table_of("type of value", fullest["types"])]
    for field, groups in fullest.get("by", {}).items():
        blocks.append(_table_of(field, {name: _headline(group) for name, group in groups.items()}))
    blocks.append(fullest["signature"])
    return "\n\n".join(blocks)


def _scores(report: Report) -> Iterator[str]:
    ace = report["ace"]
    yield (
        f"{report['mode'].capitalize()}: {report['documents']} documents, {ace['reference']} reference tags, "
        f"{ace['misses']} misses, {ace['false_alarms']} false alarms, {ace['errors']} errors"
    )

    def row(
        title: str, scores: Report, prefix: str = "", value: object = "", interval: str = ""
    ) -> list[Any]:
        bounds = report.get("intervals", {}).get(interval)
        measures = (scores[prefix + name] for name in ("precision", "recall", "f"))
        return [title, value, *measures, "{:.1f} to {:.1f}".format(*bounds) if bounds else ""]

    yield _table(
        ["", "Value", "P", "R", "F", "95% interval" if "intervals" in report else ""],
        row("ACE, by value", ace, "value_", ace["value"], "ace_value"),
        row("ACE, unweighted", ace),
        *(row(m, report[m], interval=f"{m}_f") for m in ("overlap", "exact", "value") if m in report),
    )


def _headline(group: Report) -> Report:
    row = {
        "documents": group["documents"],
        "tags": group["ace"]["reference"],
        "ACE Value": group["ace"]["value"],
    }
    row |= {f"{m} F": group[m]["f"] for m in ("overlap", "exact", "value") if m in group}
    return row | ({"dates right": group["dates"]["all"]["accuracy"]} if "dates" in group else {})


def _table_of(title: str, rows: dict[str, Report]) -> str:
    headings = [name.replace("_", " ") for name in next(iter(rows.values()))]
    return _table([title, *headings], *([name, *row.values()] for name, row in rows.items()))


def _table(*rows: Sequence[object]) -> str:
    cells = [[f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(f"{cell:{'>' if i else '<'}{widths[i]}}" for i, cell in enumerate(row)) for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)


def _mistake(mistake: Report) -> str:
    wrong = ", ".join(mistake.get("attributes", ()))
    lines = [f"{mistake['document']}: {mistake['kind']}" + (f" ({wrong})" if wrong else "")]
    lines.append(f"  {mistake['context']}")
    for side in ("gold", "system"):
        if tag := mistake[side]:
            attributes = (f"{name}={tag[name]}" for name in tag if name not in ("start", "end", "text"))
            lines.append(" ".join([f"  {side:6} [{' '.join(tag['text'].split())}]", *attributes]))
    if mistake["rule"]:
        lines.append(f"  rule   {mistake['rule']}")
    return "\n".join(lines)
