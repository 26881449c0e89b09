"""What retags and vetoes do to the classes of a token, and the symbols that this calls for."""

from __future__ import annotations

from typing import NamedTuple

from timex_it.compiler.alphabet import Alphabet, Classes
from timex_it.compiler.files import Definition
from timex_it.compiler.names import as_written
from timex_it.compiler.patterns import NamedPatterns
from timex_it.errors import GrammarError

# The named pattern whose classes a vetoed token keeps, since the resolver needs them.
OUTLASTS_A_VETO = "outlasts_a_veto"


class Change(NamedTuple):
    removed: Classes
    added: Classes

    def apply(self, classes: Classes) -> Classes:
        return classes - self.removed | self.added


def change_of_retag(retag: Definition, named: NamedPatterns, alphabet: Alphabet) -> Change:
    removed = frozenset().union(*map(named.as_classes, retag.classes("remove")))
    added = frozenset(retag.classes("add"))
    if not removed and not added:
        raise GrammarError("needs 'add' or 'remove', with the names of classes")
    if odd := [name for name in added if not as_written(name).isidentifier()]:
        raise GrammarError(f"{as_written(min(odd))!r} cannot name a class")
    if unknown := removed - alphabet.members.keys():
        raise GrammarError(f"there is no class {as_written(min(unknown))!r} to remove")
    return Change(removed, added)


def change_of_vetoes(named: NamedPatterns, alphabet: Alphabet) -> Change:
    kept = named.inside(OUTLASTS_A_VETO) if OUTLASTS_A_VETO in named else ()
    return Change(frozenset(alphabet.members).difference(kept), frozenset())
