"""An entity's note, as in `val=P3D anchor_val=2004-09-07`. Other words in it are a comment."""

from __future__ import annotations

import json
import re
from collections.abc import Container, Mapping

from timex_it.errors import InputError

_PAIR = re.compile(r"""(?<![^\s;,])(\w++)\ *+=(?:\ *+(?!\w++=))?+(?:("(?:[^"\\]|\\.)*+")|([^\s;"]*+))[;,]?""")
_PLAIN = re.compile(r'[^\s;"=\x00-\x1f\ud800-\udfff]++(?<!,)')
_BARE_VALUE = re.compile(r"[0-9X]{2}[0-9A-Z:.+-]*|(?:PT?|T|BC)[0-9X][0-9A-Z:.+-]*|[A-Z]+_REF")


def write_note(values: Mapping[str, str | None]) -> str:
    return " ".join(
        [
            f"{name}={value if _PLAIN.fullmatch(value) else _quoted(value)}"
            for name, value in values.items()
            if value
        ]
    )


def _quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=not value.isprintable())


def read_note(note: str, names: Container[str]) -> dict[str, str]:
    """By their lower-case names. TIMEX3's `value` is `val`, and so is a value that stands alone."""
    if _BARE_VALUE.fullmatch(note.strip()):
        return {"val": note.strip()}
    values, unknown = {}, []

    def take(pair: re.Match[str]) -> str:
        name = "val" if pair[1].lower() == "value" else pair[1].lower()
        if name not in names:
            unknown.append(pair[1])
            return pair[0]
        try:
            values[name] = json.loads(pair[2], strict=False) if pair[2] else pair[3].rstrip(",")
        except ValueError:
            values[name] = pair[2][1:-1]
        return ""

    rest = _PAIR.sub(take, note).strip()
    if unknown and not values:
        raise InputError(
            f"the note has {unknown[0][:30]}=, which is no attribute: write val=..., or drop the ="
        )
    if rest:
        values["comment"] = f"{values.get('comment', '')} {rest}".strip()
    return values
