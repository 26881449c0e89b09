"""Everything that the `means` of a rule may name. Each public function of these modules is an operator."""

from collections.abc import Callable
from inspect import isfunction
from typing import Any

from timex_it.meaning import lengths, numbers, points, times
from timex_it.meaning.types import Origin
from timex_it.meaning.units import UNITS

OPERATORS: dict[str, Callable[..., Any]] = {
    name: function
    for module in (numbers, points, times, lengths)
    for name, function in vars(module).items()
    if isfunction(function) and function.__module__ == module.__name__ and not name.startswith("_")
}
CONSTANTS: dict[str, object] = {
    **UNITS,
    **{label: label for label in (*lengths.MODS, *lengths.ANCHOR_DIRS, "EVERY")},
    "NOW": Origin.NOW,
    "THEN": Origin.THEN,
    "SOME": None,
    "YES": True,
}
