"""Find and normalise the temporal expressions of Italian text."""

from timex_it.document import Document, Range, Timex
from timex_it.errors import GrammarError, InputError, TimexError
from timex_it.tagger import Tagger, tag
from timex_it.version import VERSION as __version__

__all__ = [
    "Document",
    "GrammarError",
    "InputError",
    "Range",
    "Tagger",
    "Timex",
    "TimexError",
    "__version__",
    "tag",
]
