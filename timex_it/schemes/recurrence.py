"""Sets and timetables as recurrence rules of RFC 5545, which `dateutil.rrule.rrulestr` reads."""

from __future__ import annotations

import re
from itertools import groupby

from timex_it.document import Timex
from timex_it.meaning import units
from timex_it.meaning.types import Clock, Date, DayPart, Every, Length, Meaning, Nth, Of
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.periods import Period
from timex_it.resolving.prose.text import Text
from timex_it.resolving.values import Value

Parts = dict[str, str]  # of a rule: {"FREQ": "WEEKLY", "BYDAY": "MO"}

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_FREQUENCIES = {
    units.YEAR: "YEARLY",
    units.MONTH: "MONTHLY",
    units.WEEK: "WEEKLY",
    units.DAY: "DAILY",
    units.HOUR: "HOURLY",
    units.MINUTE: "MINUTELY",
    units.SECOND: "SECONDLY",
}
_MOST_PERIODS = 10_000  # between two occurrences


def add_recurrences(text: Text, timexes: dict[Node, Timex], values: dict[Node, Value]) -> None:
    """Gives a rule to each set, to each habitual range of weekdays, and to the hours that go with them."""
    habits = [node for node, value in values.items() if value.is_generic]
    if not any(type(node.meaning) is Every or _is_weekday(values[node]) for node in habits):
        return
    runs: list[list[Node]] = []
    for node in habits:
        if runs and text.same_clause(runs[-1][-1], node):
            runs[-1].append(node)
        else:
            runs.append([node])
    for run in runs:
        groups = [list(nodes) for _, nodes in groupby(run, lambda node: _is_hour(values[node]))]
        if _is_hour(values[run[0]]):  # "at 9 every Monday"
            groups = [*groups[1:2], groups[0], *groups[2:]] if len(groups) > 1 else []
        for days, hours in zip(groups[::2], [*groups[1::2], []], strict=False):
            for node, parts in _timetable(days, hours, values).items():
                timexes[node].recurrence = _written(parts, values[days[0]].frame)


def _timetable(days: list[Node], hours: list[Node], values: dict[Node, Value]) -> dict[Node, Parts]:
    """The rule of each tag, where some days come with some hours. A range of hours counts by its start."""
    rules = _rules_of_days(days, values)
    # The hours go with the last of the days, and with those that recur in the same way.
    days = [
        node for node in days if node in rules and _merged([rules[node], rules.get(days[-1], {})], "BYDAY")
    ]
    of_all_days = _merged([rules[node] for node in days], "BYDAY")
    if of_all_days is None or of_all_days["FREQ"] not in ("YEARLY", "MONTHLY", "WEEKLY", "DAILY"):
        return rules
    starts: list[Parts] = []
    for node in hours:
        if not (starts and node.link and node.link.is_range):
            starts.append(_time_parts(values[node].period))
        rules[node] = of_all_days | starts[-1]
    at_all_hours = _merged(starts, "BYHOUR") or {}
    return rules | {node: rules[node] | at_all_hours | rules[node] for node in days}


def _rules_of_days(nodes: list[Node], values: dict[Node, Value]) -> dict[Node, Parts]:
    rules: dict[Node, Parts] = {}
    for before, node in zip([None, *nodes], nodes, strict=False):
        period = values[node].period
        first = before and values[before].period
        if before and first and first.weekday and period and period.weekday and _ends_range(node):
            span = range(first.weekday - 1, first.weekday + (period.weekday - first.weekday) % 7)
            rules[before] = rules[node] = {
                "FREQ": "WEEKLY",
                "BYDAY": ",".join(_WEEKDAYS[n % 7] for n in span),
            }
        elif type(node.meaning) is Every:
            if parts := _parts_of_set(node.meaning):
                rules[node] = parts | _time_parts(period)
                if before and node.start <= before.end + 2 and _narrows(parts, rules.get(before, {})):
                    rules[before] = rules[node] = rules[before] | rules[node]  # every other week, on Monday
        elif period and period.weekday:
            rules[node] = {"FREQ": "WEEKLY", "BYDAY": _WEEKDAYS[period.weekday - 1]} | _time_parts(period)
    return rules


def _parts_of_set(every: Every) -> Parts | None:
    """None where the words do not say which days: a rate, "twice a week", "some Thursdays"."""
    if every.is_rate or every.is_vague or (every.times or 1) > 1:
        return None
    if type(every.what) is not Length:
        return _parts_of_position(every.what)
    parts = _parts_of_length(every.what)
    edge = {"START": "1", "END": "-1"}.get(every.mod or "")
    by_day = parts and {"MONTHLY": "BYMONTHDAY", "YEARLY": "BYYEARDAY"}.get(parts["FREQ"])
    return parts | {by_day: edge} if parts and by_day and edge else parts


def _parts_of_length(length: Length) -> Parts | None:
    if length.is_vague:
        return None
    if length.unit is units.WEEKEND:
        return (
            _parts_of_position(Nth(1, units.WEEKEND, cycle=units.WEEK)) if length.parts[0][0] == 1 else None
        )
    seconds = sum((amount or 0) * unit.seconds for amount, unit in length.parts)
    smallest = length.parts[-1][1]
    unit = next(unit for unit in _FREQUENCIES if unit.seconds <= smallest.seconds)
    count, rest = divmod(seconds, unit.seconds)
    if rest or not 0 < count <= _MOST_PERIODS:
        return None
    return {"FREQ": _FREQUENCIES[unit]} | ({"INTERVAL": str(int(count))} if count > 1 else {})


def _parts_of_position(position: Meaning) -> Parts | None:
    if position.cycle not in _FREQUENCIES:
        return None
    frequency = {"FREQ": _FREQUENCIES[position.cycle]}
    match position:
        case Clock() | DayPart():
            return frequency
        case Date(month=None, day=None, weekday=int(weekday)):
            return frequency | {"BYDAY": _WEEKDAYS[weekday - 1]}
        case Date(month=month, day=day):
            return frequency | ({"BYMONTH": str(month)} if month else {}) | {"BYMONTHDAY": str(day or 1)}
        case Nth(number=number, weekday=int(weekday)):
            return frequency | {"BYDAY": f"{number}{_WEEKDAYS[weekday - 1]}"}
        case Nth(number=number, unit=units.DAY, cycle=units.MONTH):
            return frequency | {"BYMONTHDAY": str(number)}
        case Nth(number=number, unit=units.DAY, cycle=units.YEAR):
            return frequency | {"BYYEARDAY": str(number)}
        case Nth(unit=units.WEEKEND, cycle=units.WEEK):
            return frequency | {"BYDAY": "SA,SU"}
        case Nth(number=number, unit=units.SEASON):
            return frequency | {"BYMONTH": str((number * 3 - 4) % 12 + 1), "BYMONTHDAY": "1"}
        case Of(inner=Clock() | DayPart(), frame=frame):
            return _parts_of_position(frame)
        case Of(inner=inner, frame=Date(month=int(month), day=None)) if inner.cycle is units.MONTH:
            parts = _parts_of_position(inner)
            return parts and parts | frequency | {"BYMONTH": str(month)}
    return None


def _narrows(days: Parts, interval: Parts) -> bool:
    return interval.keys() == {"FREQ", "INTERVAL"} and days["FREQ"] == interval["FREQ"] and "BYDAY" in days


def _time_parts(period: Period | None) -> Parts:
    time = period and period.time
    if time is None or time.hour is None:
        return {}
    return {
        "BYHOUR": str(time.hour),
        "BYMINUTE": str(time.minute or 0),
        "BYSECOND": str(time.second or 0),
    }


def _merged(rules: list[Parts], key: str) -> Parts | None:
    """One rule for several that differ in nothing but `key`."""
    if not rules or any(rule | {key: ""} != rules[0] | {key: ""} for rule in rules):
        return None
    listed = dict.fromkeys(item for rule in rules if key in rule for item in rule[key].split(","))
    return rules[0] | ({key: ",".join(listed)} if listed else {})


def _written(parts: Parts, frame: Period | None) -> str:
    if parts.get("BYHOUR") == "24" and parts["FREQ"] == "WEEKLY" and "BYDAY" in parts:
        # The midnight that ends a Monday is the Tuesday's first hour.
        days = (_WEEKDAYS[(_WEEKDAYS.index(day) + 1) % 7] for day in parts["BYDAY"].split(","))
        parts = parts | {"BYDAY": ",".join(days)}
    rule = ";".join(f"{name}={value}" for name, value in parts.items())
    rule = re.sub(r"(BYHOUR=[\d,]*)24", r"\g<1>0", rule)
    first, last = (frame.first_day, frame.last_day) if frame else (None, None)
    if first is None or last is None:
        return rule
    start, end = (day.isoformat().replace("-", "") for day in (first, last))
    return f"DTSTART:{start}T000000\nRRULE:{rule};UNTIL={end}T235959"


def _is_weekday(value: Value) -> bool:
    return value.period is not None and value.period.weekday is not None


def _is_hour(value: Value) -> bool:
    return value.period is not None and value.period.is_dayless


def _ends_range(node: Node) -> bool:
    return node.link is not None and node.link.is_range
