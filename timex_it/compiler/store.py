"""Keeps the compiled shipped grammar in the package's `__pycache__`, as Python keeps its compiled code."""

from __future__ import annotations

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import regex

from timex_it.compiler.files import GrammarFile

_COMPILER = Path(__file__).parent
_PICKLED_CODE = ("compiler/*.py", "meaning/*.py", "caching.py")
STORE = _COMPILER / "__pycache__" / f"grammar.{sys.implementation.cache_tag}.pickle"


def stamp_of(files: tuple[GrammarFile, ...]) -> tuple[object, ...]:
    """All that a compiled grammar depends on."""
    modules = (path for pattern in _PICKLED_CODE for path in _COMPILER.parent.glob(pattern))
    code = sorted((path.name, (status := path.stat()).st_mtime_ns, status.st_size) for path in modules)
    return files, code, sys.version, regex.__version__


def load(stamp: tuple[object, ...]) -> Any:
    """The stored grammar, or None if there is none with this stamp."""
    # A damaged pickle can raise anything, and compiling afresh is always right.
    with suppress(Exception), STORE.open("rb") as stream:
        if pickle.load(stream) == stamp:
            return pickle.load(stream)
    return None


def save(stamp: tuple[object, ...], grammar: object) -> None:
    """Does nothing where the package is read-only."""
    unfinished = STORE.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        STORE.parent.mkdir(exist_ok=True)
        stream = unfinished.open("xb")
        try:
            with stream:
                pickle.dump(stamp, stream, pickle.HIGHEST_PROTOCOL)
                pickle.dump(grammar, stream, pickle.HIGHEST_PROTOCOL)
            unfinished.replace(STORE)
        finally:
            unfinished.unlink(missing_ok=True)
