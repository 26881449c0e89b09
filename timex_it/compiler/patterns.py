"""Compiles patterns, which are regular expressions over classes of words, into regexes over symbols."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from timex_it.compiler.alphabet import NODE, UNLISTED, Alphabet
from timex_it.compiler.files import Definition, blaming
from timex_it.compiler.fragments import Fragment, any_of, captured, looked_for, one_of, repeated, sequence
from timex_it.compiler.names import as_written
from timex_it.compiler.syntax import DEEPEST, Tree, read_pattern
from timex_it.compiler.vocabulary import Phrase
from timex_it.errors import GrammarError

_COST_OF_A_NODE, _COST_OF_A_COMMON_WORD, _COST_OF_A_COMMONEST_WORD = 40, 50, 1000
_DEEPEST_TREE = 3 * DEEPEST
_NOTHING: frozenset[str] = frozenset()
_NO_WORD_IS_LEFT = {
    "&": "no word is in the classes on both sides of a '&'. "
    "`timex-it explain --words WORD` shows a word's classes. "
    "A word that a grammar lists or quotes is 'capitalised' only if you also list it under 'proper_name'",
    "-": "a '-' takes away every word of the class before it. "
    "`timex-it explain --words WORD` shows a word's classes",
}


class NamedPatterns(dict[str, Tree]):
    def __init__(self, definitions: Mapping[str, Definition]) -> None:
        for name, definition in definitions.items():
            with blaming(definition):
                self[name] = read_pattern(definition.content, definition.own_names)
        self._counted: dict[str, Counter[str]] = {}

    def mentions(self, *trees: Tree, depth: int = 0) -> Counter[str]:
        """How often patterns name each class, named pattern and quoted word, through named patterns too."""
        leaves = (part for tree in trees for part in tree.walk() if not part.parts)
        counts = Counter(name for leaf in leaves for name in leaf.names)
        for name, times in [(name, times) for name, times in counts.items() if name in self]:
            counts.update({inner: count * times for inner, count in self.inside(name, depth).items()})
        return counts

    def inside(self, name: str, depth: int = 0) -> Counter[str]:
        if name not in self._counted:
            self._counted[name] = Counter()  # stops a pattern that names itself
            if depth < _DEEPEST_TREE:
                self._counted[name] = self.mentions(self[name], depth=depth + 1)
        return self._counted[name]

    def as_classes(self, name: str) -> set[str]:
        """A class itself, or those that a named pattern of the form `a | b | c` lists."""
        names = {name, *self.inside(name)} if name in self else {name}
        for inner in names & self.keys():
            if any(part.form not in ("name", "choice") for part in self[inner].walk()):
                raise GrammarError(f"{as_written(name)!r} is neither a class nor a list of classes")
        return names - self.keys()


class PatternCompiler:
    def __init__(
        self, alphabet: Alphabet, phrases: Mapping[str, Sequence[Phrase]], named: NamedPatterns
    ) -> None:
        self._members, self._phrases, self._named = alphabet.members, phrases, named
        self._nodes = alphabet.members.get(NODE, 0)
        unlisted = alphabet.members[UNLISTED] & alphabet.members["word"]
        self._common = alphabet.members.get("common", 0)
        self._commonest = alphabet.members.get("commonest", 0) | unlisted
        self._compiled: dict[tuple[tuple[str, ...], frozenset[str]], Fragment] = {}
        self.left_out: Tree | None = None  # a guard to do without

    def compile(self, tree: Tree, wanted: frozenset[str] = _NOTHING, depth: int = 0) -> Fragment:
        """Classes and named patterns that are in `wanted` are captured under their own name."""
        if depth > _DEEPEST_TREE:
            raise GrammarError("patterns nest too deep, or name themselves")
        form = tree.form
        if not tree.parts:
            return self._leaf(tree.names, wanted, depth)
        # What is captured under another name, or only looked for, is not captured under its own.
        if form in ("!", "=") or (form == "capture" and not tree.names[0].startswith("not_timex")):
            wanted = _NOTHING
        if form in ("-", "&"):
            item = self.compile(tree.parts[0], wanted, depth + 1)
            for other in tree.parts[1:]:
                item = self._narrowed(item, form, self.compile(other, _NOTHING, depth + 1))
            return item
        parts = [self.compile(part, wanted, depth + 1) for part in tree.parts]
        match form:
            case "sequence":
                return sequence(parts)
            case "choice":
                return any_of(parts, self._cost)
            case "repeat":
                return repeated(parts[0], *tree.bounds)
            case "capture":
                return captured(tree.names[0], parts[0])
            case "!":
                return looked_for("" if tree is self.left_out else "(?!%)", parts[0])
        ahead = looked_for("(?=%)", parts[0])
        ahead.captures = parts[0].captures.copy()
        return ahead

    def _cost(self, symbols: int) -> int:
        """Roughly how much work it makes to anchor a rule on these symbols."""
        return (
            symbols.bit_count()
            + _COST_OF_A_NODE * bool(symbols & self._nodes)
            + _COST_OF_A_COMMON_WORD * (symbols & self._common).bit_count()
            + _COST_OF_A_COMMONEST_WORD * (symbols & self._commonest).bit_count()
        )

    def _one_of(self, symbols: int, classes: tuple[str, ...] = ()) -> Fragment:
        return one_of(symbols, self._cost(symbols), classes)

    def _narrowed(self, item: Fragment, operator: str, other: Fragment) -> Fragment:
        if not item.symbols or not other.symbols or item.captures:
            raise GrammarError(f"both sides of {operator!r} must be classes or words, not captured")
        symbols = item.symbols & (other.symbols if operator == "&" else ~other.symbols)
        if not symbols:
            raise GrammarError(_NO_WORD_IS_LEFT[operator])
        return any_of(
            [*(item.phrases if operator == "-" else ()), self._one_of(symbols, item.classes)], self._cost
        )

    def _leaf(self, names: tuple[str, ...], wanted: frozenset[str], depth: int) -> Fragment:
        name = names[0]
        is_pattern = name in self._named
        key = names, wanted.intersection(self._named.inside(name)) if wanted and is_pattern else _NOTHING
        if key not in self._compiled:
            self._compiled[key] = (
                self.compile(self._named[name], wanted, depth + 1) if is_pattern else self._classes(names)
            )
        return captured(as_written(name), self._compiled[key]) if name in wanted else self._compiled[key]

    def _classes(self, names: tuple[str, ...]) -> Fragment:
        symbols = 0
        phrases: set[Phrase] = set()
        for name in names:
            if name not in self._members and name not in self._phrases:
                raise GrammarError(
                    f"{name!r} is not a class of words, a named pattern or what a rule makes; "
                    "`timex-it check --names` lists those"
                )
            symbols |= self._members.get(name, 0)
            phrases.update(self._phrases.get(name, ()))
        options = [
            sequence([self._leaf((f"'{word}'",), _NOTHING, 0) for word in phrase])
            for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
        ]
        if symbols or not options:
            options.append(self._one_of(symbols))
        fragment = any_of(options, self._cost)
        fragment.classes = names
        return fragment
