"""The reports as text, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from timex_it.scoring.figures import dates_prefix, headlines, kinds_of_hit
from timex_it.scoring.scores import MEASURES, Report

_WORDS = {"ace": "ACE", "f": "F", "precision": "P", "recall": "R"}


def render(reports: Sequence[Report]) -> str:
    """The tables of each mode, after the mistakes of the fullest mode if they were asked for."""
    blocks = _two_systems(reports) if "baseline" in reports[-1] else _one_system(reports)
    return "\n\n".join([*blocks, reports[-1]["signature"]])


def _one_system(reports: Sequence[Report]) -> Iterator[str]:
    fullest = reports[-1]
    for mistake in fullest.get("mistakes", ()):
        yield _mistake(mistake, "", {"gold": "gold", "system": "system", "rule": "rule"})
    for report in reports:
        yield f"{_scored(report)}, {_faults(report)}"
        yield _scores(report)
    if dates := fullest.get("dates"):
        rows = {
            name: row | _interval_cell(fullest, f"{dates_prefix(name)}_right") for name, row in dates.items()
        }
        yield _table_of("dates right", rows)
    if attributes := fullest.get("attributes"):
        yield _table_of("attribute", attributes)
    yield _table_of("type of value", fullest["types"])
    for field, groups in fullest.get("by", {}).items():
        yield _table_of(field, {value: _group_row(group, fullest) for value, group in groups.items()})


def _two_systems(reports: Sequence[Report]) -> Iterator[str]:
    fullest = reports[-1]
    labels = {"gold": "gold", "baseline": "A", "baseline_rule": "A rule", "system": "B", "rule": "B rule"}
    if "mended" in fullest:
        for outcome in "mended", "broken":
            yield from (_mistake(change, f"{outcome}: ", labels) for change in fullest[outcome])
        yield f"From A to B: {len(fullest['mended'])} mended, {len(fullest['broken'])} broken"
    for report in reports:
        yield f"{_scored(report)}\nA: {_faults(report['baseline'])}\nB: {_faults(report)}"
        yield _differences("", report["differences"])
    shown = headlines(fullest["mode"], fullest["scheme"])
    for field, groups in fullest.get("by", {}).items():
        for value, group in groups.items():
            rows = {name: row for name, row in group["differences"].items() if name in shown}
            yield _differences(f"{field}: {value}", rows)
    if any(row["interval"] for row in fullest["differences"].values()):
        yield "* the interval leaves out zero"


def _scored(report: Report) -> str:
    tags = report["ace"]["reference"]
    return f"{report['mode'].capitalize()}: {report['documents']} documents, {tags} reference tags"


def _faults(report: Report) -> str:
    return "{misses} misses, {false_alarms} false alarms, {errors} errors".format_map(report["ace"])


def _scores(report: Report) -> str:
    def measures(scores: Report, prefix: str = "") -> Report:
        return {_WORDS[measure]: scores[prefix + measure] for measure in MEASURES}

    ace = report["ace"]
    by_value = {"Value": ace["value"]} | measures(ace, "value_") | _interval_cell(report, "ace_value")
    rows = {"ACE, by value": by_value, "ACE, unweighted": measures(ace)}
    for hit in kinds_of_hit(report["mode"], report["scheme"]):
        matching = "strict" if hit.startswith("exact") else "relaxed"  # as EVENTI and TempEval call it
        note = f" ({matching})" if report["scheme"] == "timex3" else ""
        rows[_title(hit) + note] = measures(report[hit]) | _interval_cell(report, f"{hit}_f")
    return _table_of("", rows)


def _interval_cell(report: Report, figure: str) -> Report:
    bounds = report.get("intervals", {}).get(figure)
    return {"95% interval": "{:.1f} to {:.1f}".format(*bounds)} if bounds else {}


def _group_row(group: Report, report: Report) -> Report:
    ace, dates = group["ace"], group.get("dates", {})
    row = {"documents": group["documents"], "tags": ace["reference"]}
    row["ACE Value"] = ace["value"] if ace["reference"] else ""
    for hit in kinds_of_hit(report["mode"], report["scheme"]):
        row[f"{hit} F"] = group[hit]["f"] if ace["reference"] or ace["false_alarms"] else ""
    if dates:
        row["dates right"] = dates["all"]["accuracy"] if dates["all"]["stated"] else ""
    if "sure" in dates:
        row |= {"sure share": dates["sure"]["share"], "sure right": dates["sure"]["accuracy"]}
    return row


def _differences(title: str, differences: Report) -> str:
    rows = {}
    for name, row in differences.items():
        cells = {"A": row["baseline"], "B": row["system"], "B - A": f"{row['difference']:+.1f}"}
        if row["interval"]:
            low, high = row["interval"]
            cells |= {"95% interval": f"{low:+.1f} to {high:+.1f}", "": "*" if low > 0 or high < 0 else ""}
        rows[_title(name)] = cells
    return _table_of(title, rows)


def _title(name: str) -> str:
    if name.endswith("_accuracy"):  # of an attribute, whose name stays as it is
        return f"{name.removesuffix('_accuracy')} accuracy"
    return " ".join(_WORDS.get(word, word) for word in name.split("_")).replace("ACE value", "ACE Value")


def _table_of(title: str, rows: dict[str, Report]) -> str:
    """A row may lack some of the columns."""
    columns = dict.fromkeys(column for row in rows.values() for column in row)
    cells = [[title, *(column.replace("_", " ") for column in columns)]]
    cells += [[name, *(_cell(row.get(column, "")) for column in columns)] for name, row in rows.items()]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells)
    return "\n".join(line.rstrip() for line in lines)


def _cell(content: object) -> str:
    return f"{content:.1f}" if isinstance(content, float) else str(content)


def _mistake(mistake: Report, outcome: str, labels: dict[str, str]) -> str:
    wrong = ", ".join(mistake.get("attributes", ()))
    lines = [f"{mistake['document']}: {outcome}{mistake['kind']}" + (f" ({wrong})" if wrong else "")]
    lines.append(f"  {mistake['context']}")
    for key, label in labels.items():
        if shown := mistake[key]:
            lines.append(f"  {label:6} {shown if isinstance(shown, str) else _tag(shown)}")
    return "\n".join(lines)


def _tag(tag: Report) -> str:
    attributes = (f"{name}={tag[name]}" for name in tag if name not in ("start", "end", "text"))
    return " ".join([f"[{' '.join(tag['text'].split())}]", *attributes])
