"""Keeps users' grammars working when a name that they use has changed since it was released."""

from __future__ import annotations

import re
from dataclasses import replace

from timex_it.compiler.files import Definitions


def honour_former_names(definitions: Definitions, own_text: str) -> None:
    """`own_text` is that of all the users' files."""
    patterns, words = definitions.patterns, definitions.words
    used = (definitions.former.keys() - patterns.keys()) & set(re.findall(r"\w+", own_text))
    patterns |= {name: definitions.former[name] for name in sorted(used)}
    extended = set()
    for number, (name, definition) in enumerate(words):
        if definition.is_shipped or name not in patterns or not patterns[name].is_shipped:
            continue
        if name in used and patterns[name].content.isidentifier():
            name = patterns[name].content
        if name in patterns:  # a class then, a pattern now: the user's words become one more alternative
            extended.add(name)
            name = _additions_to(name)
        words[number] = name, definition
    for name in extended:
        patterns[name] = replace(patterns[name], content=f"{patterns[name].content} | {_additions_to(name)}")


def _additions_to(pattern: str) -> str:
    return f"added_to_{pattern}"
