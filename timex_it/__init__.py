"""Find and normalise the temporal expressions of Italian text."""

from typing import TYPE_CHECKING, Any

from timex_it.document import Document, Range, Timex
from timex_it.errors import GrammarError, InputError, TimexError
from timex_it.intervals import Interval
from timex_it.selection import Selection
from timex_it.tagger import Tagger, tag
from timex_it.version import VERSION as __version__

if TYPE_CHECKING:
    from timex_it.evaluation import evaluate

__all__ = [
    "Document",
    "GrammarError",
    "InputError",
    "Interval",
    "Range",
    "Selection",
    "Tagger",
    "Timex",
    "TimexError",
    "__version__",
    "evaluate",
    "tag",
]


def __getattr__(name: str) -> Any:
    if name == "evaluate":  # imported on first use, so that tagging starts quickly
        from timex_it.evaluation import evaluate

        return evaluate
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
