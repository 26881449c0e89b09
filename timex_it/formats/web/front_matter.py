"""The fields at the top of a Markdown file: YAML between "---" lines, TOML between "+++" lines, or JSON."""

from __future__ import annotations

import json
import re
import tomllib
from typing import Any

import yaml

from timex_it.errors import InputError

MAX_SIZE = 100_000  # characters
MAX_DEPTH = 100

_TOO_DEEP = f"the front matter is nested more than {MAX_DEPTH} deep"
_OPENING = re.compile(r'\s*+(?:(?P<fence>---|\+\+\+)[ \t]*+\n|(?=\{\s*+"))')
_CLOSING = {"---": r"(?m)^(?:---|\.\.\.)[ \t]*$", "+++": r"(?m)^\+\+\+[ \t]*$"}
_STARTS_WITH_FIELD = re.compile(r"""(?:\s++|#.*+)*+["']?[\w.-]++["']?[ \t]*+[:=]""")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The fields, and the rest of the text."""
    opening = _OPENING.match(text)
    if not opening:
        return {}, text
    fence, rest = opening["fence"], text[opening.end() :]
    try:
        if not fence:
            fields, end = json.JSONDecoder().raw_decode(rest)
            return fields, rest[end:]
        closing = re.search(_CLOSING[fence], rest[: MAX_SIZE + 4])
        if fence == "---" and not _STARTS_WITH_FIELD.match(rest):
            return {}, text  # a line across the page
        if not closing:
            raise InputError(f"the front matter has no closing {fence} in its first {MAX_SIZE:,} characters")
        # With the lines above it, so that a fault's line is the file's.
        written = "\n" * opening[0].count("\n") + rest[: closing.start()]
        return _read_yaml(written) if fence == "---" else _read_toml(written), rest[closing.end() :]
    except InputError:
        raise
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except yaml.MarkedYAMLError as error:
        where = f" (line {error.problem_mark.line + 1})" if error.problem_mark else ""
        raise InputError(f"the front matter is not valid YAML: {error.problem}{where}") from None
    except (ValueError, yaml.YAMLError) as error:
        raise InputError(f"the front matter cannot be read: {str(error).splitlines()[0]}") from None


def _read_yaml(written: str) -> dict[str, str | None]:
    """The plain values of the top level, as written. Nothing is built, so no tag or alias can do harm."""
    depth, items, anchors = 0, list[str | None](), dict[str | None, str]()
    for event in yaml.parse(written, _LOADER):
        if isinstance(event, yaml.ScalarEvent):
            anchors[event.anchor] = event.value
            if depth == 1:
                items.append(None if event.value in ("~", "null") else event.value)
        elif depth == 1 and isinstance(event, yaml.NodeEvent):
            items.append(anchors.get(event.anchor) if isinstance(event, yaml.AliasEvent) else None)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise InputError(_TOO_DEEP)
    return {name: value for name, value in zip(items[::2], items[1::2], strict=False) if name}


def _read_toml(written: str) -> dict[str, Any]:
    if any(line.partition("=")[0].count(".") > MAX_DEPTH for line in written.split("\n")):
        raise InputError(_TOO_DEEP)  # a dotted key takes the square of its length
    return tomllib.loads(written)
