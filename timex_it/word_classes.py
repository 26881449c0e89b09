"""Shows rule authors the classes of each word, what retags and vetoes did to them, and all the names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from timex_it.compiler import released, spelling
from timex_it.compiler.grammar import Grammar
from timex_it.compiler.names import as_written
from timex_it.compiler.rule import Rule
from timex_it.parsing.scan import Scan
from timex_it.tagger import Analysis, Tagger

_NEVER = "(?!)"
_PADDING = 2  # the paragraph breaks at either end of a scan


def retaggings_that_matter(tagger: Tagger, analysis: Analysis, date: str | None) -> Iterator[str]:
    """Every veto, and each retag without which the tags would differ."""
    scan = analysis.scan

    def matters(rule: Rule) -> bool:
        with rule.matching(_NEVER):
            return tagger.tag(scan.text, date).timexes != analysis.document.timexes

    shown = {rule for rule in {done.rule for done in scan.retaggings} if rule.kind == "veto" or matters(rule)}
    for rule, start, end in sorted(scan.retaggings, key=lambda done: done.start):
        if rule in shown:
            verb = "vetoed" if rule.kind == "veto" else "retagged"
            words = " ".join(scan.excerpt(start, end).split())
            yield f'{verb} "{words}": {rule.name} ({rule.definition.file})'


def classes_of_words(scan: Scan) -> Iterator[str]:
    """A line for each token with its classes, then the named patterns that match it alone."""
    grammar = scan.grammar
    patterns = {name: grammar.symbols_of(name) for name in grammar.definitions.patterns}
    retagged = defaultdict(list)
    for rule, start, end in scan.retaggings:
        for position in range(start, end):
            retagged[position].append(rule)
    for position in range(_PADDING, len(scan.tokens) - _PADDING):
        token, symbol = scan.tokens[position], scan.symbols[position]
        classes = grammar.alphabet.classes_of(symbol)
        word = scan.excerpt(position, position + 1) or spelling.PARAGRAPH
        yield f"{word}: {_listed(classes) or 'no class'}"
        if matching := _listed(name for name, symbols in patterns.items() if symbol in symbols):
            yield f"  patterns: {matching}"
        if rules := retagged.get(position):
            before = grammar.alphabet.classes_of(grammar.lexicon.symbol_of[token])
            changes = {"lost": _listed(before - classes), "gained": _listed(classes - before)}
            what = "".join(f"; {verb} {names}" for verb, names in changes.items() if names)
            yield f"  changed by {', '.join(rule.definition.label for rule in rules)}{what}"


def all_names(grammar: Grammar) -> Iterator[str]:
    """A line for each name that a pattern can use: what it is, and the files that define it."""
    definitions = grammar.definitions
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, words in definitions.words:
        places[name, "class"].append(words.file)
    for name, pattern in definitions.patterns.items():
        places[name, "pattern"].append(pattern.file)
    for kind, key, role in (("rule", "makes", "made by rules"), ("retag", "add", "class")):
        for table in definitions.tables[kind]:
            for name in table.classes(key):
                places[name, role].append(table.file)
    for table in (*definitions.tables["shape"], *definitions.tables["ending"]):
        for name in (*table.content.get("classes", ()), *table.content.get("values", ())):
            places[name, "class"].append(table.file)
    defined = {name for name, _ in places}
    for name in grammar.alphabet.members.keys() - defined:
        if name[0].isalpha():
            places[name, "class"].append("from the form of the word")
    for (name, role), files in sorted(places.items(), key=lambda item: (as_written(item[0][0]), item[0])):
        yield f"{as_written(name):26} {role:14} {', '.join(dict.fromkeys(files))}"


def notes_on_names(grammar: Grammar) -> Iterator[str]:
    """What a user may not expect of the names in their files."""
    definitions = grammar.definitions
    for name in sorted(definitions.own_names):
        if name in grammar.alphabet.members or name in definitions.patterns:
            yield f"In your files {name!r} is your own. For the shipped one, write 'shipped.{name}'."
    tables = (table for kind in definitions.tables.values() for table in kind)
    gone = released.RULES - {table.content.get("name") for table in tables}
    for request in definitions.disabled:
        if request.content in gone:
            yield f"{request.file}: disable: the rule {request.content!r} is no longer shipped."


def _listed(names: Iterable[str]) -> str:
    return " ".join(sorted(as_written(name) for name in names if name[0].isalpha()))
