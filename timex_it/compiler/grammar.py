"""Puts the grammar files together into what the scan, the cascade and the resolver use."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from timex_it.compiler import released, store
from timex_it.compiler.alphabet import NODE, Alphabet, node_classes
from timex_it.compiler.files import Definition, Definitions, GrammarFile, blaming, read_definitions
from timex_it.compiler.former import honour_former_names
from timex_it.compiler.index import RuleIndex
from timex_it.compiler.lexicon import Lexicon
from timex_it.compiler.names import SHIPPED
from timex_it.compiler.patterns import NamedPatterns, PatternCompiler
from timex_it.compiler.retags import Change, change_of_retag, change_of_vetoes
from timex_it.compiler.rule import Draft, Rule
from timex_it.compiler.syntax import Tree
from timex_it.compiler.vocabulary import Vocabulary
from timex_it.errors import GrammarError

TENSES = ("past", "future", "open", "habitual", "present", "story", "background", "earlier", "hypothetical")
_DEFAULT_LEVEL = "atoms"
_KINDS = ("retag", "veto", "rule", "link", "cue")


class Level(NamedTuple):
    name: str
    stage: int  # of the index
    repeats: bool


class Grammar:
    def __init__(self, files: tuple[GrammarFile, ...]) -> None:
        self.definitions = definitions = read_definitions(files)
        honour_former_names(definitions, "\n".join(file.text for file in files if not file.is_shipped))
        drafts = [Draft.read(kind, definition) for kind, definition in _enabled_tables(definitions)]
        named = NamedPatterns(definitions.patterns)
        uses = named.mentions(*named.values(), *(tree for draft in drafts for tree in draft.trees.values()))
        vocabulary = Vocabulary(definitions, uses)
        self._phrases = vocabulary.phrases
        self.changes: dict[Definition, Change] = {}  # what each retag and veto does to a token's classes
        self.alphabet = self._make_alphabet(vocabulary, drafts, named, uses)
        self.lexicon = Lexicon(vocabulary, self.alphabet)

        compiler = PatternCompiler(self.alphabet, self._phrases, named)
        self._symbols = self.alphabet.members.copy()
        for name, definition in definitions.patterns.items():
            with blaming(definition):
                if name in self._symbols or name in self._phrases:
                    raise GrammarError("is also the name of a class")
                self._symbols[name] = compiler.compile(Tree("name", names=(name,))).symbols
        self.sentence_ends = self.symbols_of("sentence_end")

        # The shipped rules are tested together. Users' rules may hand them, or the operators, anything.
        is_checked = not all(file.is_shipped for file in files)
        by_kind: dict[str, list[Rule]] = {kind: [] for kind in _KINDS}
        for draft in drafts:
            with blaming(draft.definition):
                by_kind[draft.kind].append(Rule(draft, compiler, self.alphabet, is_checked))
        retags, vetoes, rules, links, self.cues = by_kind.values()
        self.rules = [*retags, *vetoes, *rules, *links, *self.cues]
        steps = [[retag for retag in retags if _step(retag.definition) == step] for step in _steps(drafts)]
        levels = _in_levels(rules, definitions.tables["level"])
        self.index = RuleIndex([*steps, vetoes, *levels.values(), links], self.alphabet)
        self.retagging_stages = range(len(steps) + 1)
        self.levels = [
            Level(level.content["name"], stage, level.content.get("repeats", False))
            for stage, level in enumerate(definitions.tables["level"], len(self.retagging_stages))
        ]
        self.link_stage = len(self.index.stages) - 1
        for cue in self.cues:
            if cue.definition.content["tense"] not in TENSES:
                with blaming(cue.definition):
                    raise GrammarError(f"'tense' must be one of {', '.join(TENSES)}")

    def symbols_of(self, name: str) -> frozenset[str]:
        """All the symbols of a shipped class, or of a shipped named pattern that is one word long."""
        if name not in self._symbols:
            raise GrammarError(f"the grammars must define {name!r}")
        return self.alphabet.symbols_in(self._symbols[name])

    def compiler(self) -> PatternCompiler:
        return PatternCompiler(self.alphabet, self._phrases, NamedPatterns(self.definitions.patterns))

    def _make_alphabet(
        self, vocabulary: Vocabulary, drafts: list[Draft], named: NamedPatterns, uses: Counter[str]
    ) -> Alphabet:
        """The sets of classes of words and of expressions, then those that each step of retagging makes."""
        tables = self.definitions.tables
        made = [rule.classes("makes") for rule in tables["rule"]]
        sets = vocabulary.class_sets() | {node_classes(names) for names in made if names}
        declared = [name for name, _ in self.definitions.words]
        declared += [name for retag in tables["retag"] for name in retag.classes("add")]
        alphabet = Alphabet(sets, declared, uses)
        for step in _steps(drafts):
            compiler = PatternCompiler(alphabet, self._phrases, named)
            for draft in drafts:
                if draft.kind == "retag" and _step(draft.definition) == step:
                    with blaming(draft.definition):
                        change = change_of_retag(draft.definition, named, alphabet)
                        targets = compiler.compile(draft.trees["pattern"]).anywhere
                    self.changes[draft.definition] = change
                    sets.update(change.apply(old) for old in alphabet.sets_in(targets) if NODE not in old)
            alphabet = Alphabet(sets, declared, uses)
        change = change_of_vetoes(named, alphabet)
        self.changes |= dict.fromkeys(tables["veto"], change)
        return Alphabet(sets | set(map(change.apply, sets)), declared, uses)


def _in_levels(rules: list[Rule], levels: list[Definition]) -> dict[str, list[Rule]]:
    grouped: dict[str, list[Rule]] = {level.content["name"]: [] for level in levels}
    for rule in rules:
        name = rule.definition.content.get("level", _DEFAULT_LEVEL)
        if name not in grouped:
            with blaming(rule.definition):
                raise GrammarError(f"there is no level {name!r}; the levels are {', '.join(grouped)}")
        grouped[name].append(rule)
    return grouped


def _step(retag: Definition) -> int:
    return int(retag.content.get("step", 1))


def _steps(drafts: list[Draft]) -> list[int]:
    return sorted({_step(draft.definition) for draft in drafts if draft.kind == "retag"})


def _enabled_tables(definitions: Definitions) -> list[tuple[str, Definition]]:
    """In `disable`, a name is that of the user's own rule if there is one."""
    tables = [(kind, definition) for kind in _KINDS for definition in definitions.tables[kind]]
    shipped: dict[str, Definition] = {}
    own: dict[str, Definition] = {}
    for _, table in tables:
        earlier = (shipped if table.is_shipped else own).setdefault(table.content["name"], table)
        if earlier is not table:
            with blaming(table):
                raise GrammarError(f"the name is already used in {earlier.file}")
    disabled = set()
    for request in definitions.disabled:
        name = request.content.removeprefix(SHIPPED)
        if found := own.get(request.content) or shipped.get(name):
            disabled.add(found)
        elif name not in released.RULES:
            with blaming(request):
                raise GrammarError(f"there is no rule {request.content!r}")
    return [(kind, table) for kind, table in tables if table not in disabled]


@lru_cache(maxsize=4)
def compile_grammar(files: tuple[GrammarFile, ...]) -> Grammar:
    if not all(file.is_shipped for file in files):
        return Grammar(files)
    stamp = store.stamp_of(files)
    grammar: Grammar | None = store.load(stamp)
    if grammar is None:
        grammar = Grammar(files)
        store.save(stamp, grammar)
    return grammar
