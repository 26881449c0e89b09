"""What tags are called in brat, and the configuration that tells the editor.

brat's attributes are closed lists, so whatever is free text, such as a value, goes in the entity's note.
"""

from __future__ import annotations

from timex_it.document import Scheme
from timex_it.formats.attributes import POINTERS
from timex_it.selection import CERTAINTIES

INFO = "Document_info"  # brat has no place for a document's id and date but an entity's note
EMPTY = "_empty"  # ends the type of an entity that lies on the word which an empty tag follows
RANGE = "Range"
FUNCTION = "temporalFunction"

_MODS = "APPROX START MID END BEFORE AFTER ON_OR_BEFORE ON_OR_AFTER LESS_THAN MORE_THAN EQUAL_OR_LESS"
_SHARED = {"mod": (*_MODS.split(), "EQUAL_OR_MORE"), "certainty": CERTAINTIES}
CHOICES: dict[Scheme, dict[str, tuple[str, ...]]] = {
    "timex2": {
        "set": ("YES",),
        "anchor_dir": ("WITHIN", "STARTING", "ENDING", "AS_OF", "BEFORE", "AFTER"),
        "non_specific": ("YES",),
        **_SHARED,
    },
    "timex3": {"type": ("DATE", "TIME", "DURATION", "SET"), **_SHARED},
}
FREE: dict[Scheme, tuple[str, ...]] = {
    "timex2": ("val", "anchor_val", "comment"),
    "timex3": ("value", "quant", "freq", "comment"),
}


def annotation_conf(scheme: Scheme) -> str:
    name = scheme.upper()
    entities = [name, name + EMPTY] if scheme == "timex3" else [name]
    tags = "|".join(entities)
    relations = [RANGE, *POINTERS.values()] if scheme == "timex3" else [RANGE]
    lines = ["[entities]", *entities, INFO, "", "[relations]"]
    lines += [f"{relation}\tArg1:{tags}, Arg2:{tags}" for relation in relations]
    lines += ["<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>", "", "[events]", "", "[attributes]"]
    for attribute, values in CHOICES[scheme].items():
        lines.append(f"{attribute}\tArg:{tags}" + (f", Value:{'|'.join(values)}" if len(values) > 1 else ""))
    lines += [f"{FUNCTION}\tArg:{tags}"] if scheme == "timex3" else []
    return "\n".join([*lines, ""])


def visual_conf(scheme: Scheme) -> str:
    name = scheme.upper()
    return (
        f"[labels]\n{name} | {name} | T\n{name}{EMPTY} | Empty {name} | Empty\n"
        f"{INFO} | Id and date | Doc\n\n[drawing]\n"
        "SPAN_DEFAULT\tfgColor:black, bgColor:#ffe08a, borderColor:darken\n"
        "ARC_DEFAULT\tcolor:black, arrowHead:triangle-5\n"
        "ATTRIBUTE_DEFAULT\tglyph:*\n"
        f"{name}{EMPTY}\tbgColor:#cfe3ff\n{INFO}\tbgColor:#dddddd\n"
    )
