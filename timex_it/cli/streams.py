"""Standard streams that are closed, or that fail."""

from __future__ import annotations

import os
import sys
from typing import TextIO


def fill_closed_streams() -> None:
    """Or the next file to be opened would take a closed stream's number, and get what is meant for it.

    Input and output are opened the wrong way round, so that using them is still an error.
    """
    for name, flags in ("stdin", os.O_WRONLY), ("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY):
        if getattr(sys, name) is None:
            lowest_free = os.open(os.devnull, flags)
            setattr(
                sys, name, os.fdopen(lowest_free, "r" if name == "stdin" else "w", errors="backslashreplace")
            )


def write_or_drop(stream: TextIO, text: str = "") -> None:
    """Flushes. A stream that fails is sent to the null device, or Python would complain of it at exit."""
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
