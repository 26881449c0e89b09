"""Fuzzes the grammar loader, and the tagger under whatever loads. docs/architecture.md has the command."""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["timex_it"]):
    import timex_it.tagger
    from timex_it import GrammarError, Tagger
    from timex_it.compiler.files import GrammarFile
    from timex_it.compiler.grammar import Grammar
    from timex_it.meaning.operators import CONSTANTS, OPERATORS

# A small stand-in for the shipped grammars, which would take a hundred times longer to load.
BASE = """
level = [{ name = "atoms" }, { name = "phrases", repeats = true }]
numerals = { words = { tre = 3 }, stems = { tr = 3 }, endings = ["enne"] }
shape = [{ regex = '#?[0-9]{1,12}', values = { number = "integer(text)" } }]
ending = [{ endings = ["e"] }]
words = { unit = { anni = "YEAR", ore = "HOUR", sere = "EVENING" }, mark = [". | ¶"], article = ["il"] }
rule = [
  { name = "a", makes = "time", pattern = "number unit", means = "length(number, unit)", examples = ["x"] },
  { name = "b", makes = "time", pattern = "'maggio'", means = "date(month=5)", examples = ["x"] },
  { name = "c", makes = "time", level = "phrases", pattern = "time 'fa'", means = "offset(time, -1)", examples = ["x"] },
]
"""
symbols_of = Grammar.symbols_of
Grammar.symbols_of = lambda grammar, name: symbols_of(grammar, "article" if "article" in name else "mark")
timex_it.tagger._shipped_sources = lambda: (GrammarFile("base.toml", BASE, is_shipped=True),)

TEXT = "Il 7 maggio, tre anni fa, 0 ore, 99999999999 sere fa. Poi 31 sprint fa e maggio sprint."
PATTERN = "number unit time word head: n: first: not_timex3: not_timex2: 'sprint' 'e|poi' '' ( ) | ? ! = - & {0,2} {1,12} {3,1} * mine shipped.unit"
LEAVES = [*CONSTANTS, *"n n n head head 0 1 -1 5 31 2.5 2004 99999999999".split()]


def grammar_from(data: bytes) -> str:
    """Raw text for the TOML checks, or a rule made of pieces, to get as far as the patterns and meanings."""
    provider = atheris.FuzzedDataProvider(data)
    pick = provider.PickValueInList
    mode = provider.ConsumeIntInRange(0, 4)
    if mode == 0:
        return provider.ConsumeUnicodeNoSurrogates(len(data))

    def call(depth: int) -> str:
        count = provider.ConsumeIntInRange(0, 3)
        arguments = (
            call(depth - 1) if depth and provider.ConsumeBool() else pick(LEAVES) for _ in range(count)
        )
        return f"{pick(list(OPERATORS))}({', '.join(arguments)})"

    def pieces() -> str:
        return " ".join(pick(PATTERN.split()) for _ in range(provider.ConsumeIntInRange(1, 9)))

    def classes() -> str:
        return pick(["", "mine", "number", "unit time", "shipped.mark", "shipped.", "own.x", "<node>", "'e'"])

    context = pick(["after", "not_after", "before", "not_before"])
    if mode == 3:
        kind = pick(["retag", "veto"])
        changes = f'add = "{classes()}"\nremove = "{classes()}"' if kind == "retag" else ""
        return f"""words.mine = ["sprint"]
            [[{kind}]]
            name = "fuzzed"
            pattern = "{pieces()}"
            {context} = "{pieces()}"
            {changes}
            examples = ["x"]"""
    if mode == 1:
        pattern, means = pieces(), "no_value()"
    else:
        pattern, means = "n:number 'sprint' | n:number? head:time", call(2)
    return f"""[[rule]]
        name = "fuzzed"
        level = "phrases"
        makes = "{pick(["time", "number", "other", " "])}"
        nested = {pick(["[]", "[]", '["head"]'])}
        pattern = "{pattern}"
        means = "{means}"
        examples = ["x"]"""


def check(data: bytes) -> None:
    tagger = Tagger.__new__(Tagger)
    with contextlib.suppress(GrammarError):
        for scheme in ("timex2", "timex3"):
            tagger.__setstate__((scheme, "news", None, (GrammarFile("fuzzed.toml", grammar_from(data)),)))
            tagger.tag(TEXT, "2004-09-07").to_xml()


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
