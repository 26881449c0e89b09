"""Sorts the gold's documents by one of their fields."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from timex_it.errors import InputError
from timex_it.formats.fields import look_up
from timex_it.scoring.corpus import Corpus

NO_VALUE = "(none)"


def group_by(field: str, gold: Corpus, ids: Sequence[str]) -> dict[str, list[int]]:
    """For each value, the positions in `ids` of its documents. One with a list of values is in each group."""
    records = [_fields(gold, id_) for id_ in ids]
    groups = defaultdict(list)
    for position, record in enumerate(records):
        _, found = look_up(record, field) or (None, None)
        values = found if isinstance(found, list) else [found]
        for label in {_label(value) for value in values or [None]}:
            groups[label].append(position)
    if groups.keys() == {NO_VALUE}:
        names = dict.fromkeys(name for record in records for name in record if record[name] is not None)
        listed = ", ".join(repr(name[:30]) for name in list(names)[:12])
        raise InputError(f"{gold.name}: no document has a value for the field {field!r} (found {listed})")
    return {label: groups[label] for label in sorted(groups, key=lambda label: (label == NO_VALUE, label))}


def _fields(gold: Corpus, id_: str) -> dict[str, Any]:
    copy = gold.entries[id_].copy
    return {**copy.document.fields, "id": id_, "date": copy.document.date} if copy else {"id": id_}


def _label(value: object) -> str:
    if value is None or value != value:  # NaN differs from itself
        return NO_VALUE
    written = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, bool | dict) else value
    return " ".join(str(written).split()) or NO_VALUE
