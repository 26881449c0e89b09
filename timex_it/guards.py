"""Finds the guards that no example needs, by running a rule's examples without each guard in turn."""

from __future__ import annotations

from collections.abc import Iterator

from timex_it.compiler.rule import Draft, Rule
from timex_it.examples import examples_in, fault_in
from timex_it.tagger import Tagger


def untested_guards(timex2: Tagger, timex3: Tagger) -> Iterator[tuple[Rule, str]]:
    """Each `not_after`, `not_before` and `!a` that its rule's examples and counterexamples pass without."""
    grammar = timex2.grammar
    compiler = grammar.compiler()
    for rule in grammar.rules:
        draft = Draft.read(rule.kind, rule.definition)
        for label, guard in draft.guards():
            compiler.left_out = guard
            with rule.matching(draft.compile(compiler, rule.needed_captures)[1].regex):
                is_needed = any(fault_in(example, timex2, timex3) for example in examples_in(rule))
            if not is_needed:
                yield rule, label
