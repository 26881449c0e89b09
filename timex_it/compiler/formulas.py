"""The `means` of a rule: a call of operators, written like Python but allowed nothing else."""

from __future__ import annotations

import ast
import inspect
import marshal
from collections.abc import Callable
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from typing import Any, get_type_hints

from timex_it.errors import GrammarError
from timex_it.meaning.operators import CONSTANTS, OPERATORS
from timex_it.meaning.refusal import Refused

# What an operator raises when a rule hands it the wrong kind of thing.
MISUSES = (TypeError, AttributeError, ValueError, LookupError, ArithmeticError)
_LONGEST = 500
_CACHED_MEANINGS = 2048  # of each formula
_signature, _types_of = cache(inspect.signature), cache(get_type_hints)


class Formula:
    """`evaluate` takes the values of `names` in order; None stands for a capture that did not match."""

    def __init__(self, source: str, is_checked: bool) -> None:
        """With `is_checked`, each operator first checks the types of what it is given, which is slower."""
        self._is_checked = is_checked
        self._names: dict[str, None] = {}
        if len(source) > _LONGEST:
            raise GrammarError(f"a meaning may have at most {_LONGEST} characters")
        try:
            body = self._translate(ast.parse(source.strip(), mode="eval").body)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if isinstance(error, GrammarError):
                raise
            raise GrammarError(f"cannot read the meaning {source!r}") from None
        self.names = tuple(self._names)
        self._code: str | bytes = f"lambda {','.join(self.names)}: {body}"

    @cached_property
    def evaluate(self) -> Callable[..., Any]:
        code = self._code if isinstance(self._code, str) else marshal.loads(self._code)
        # The same words then share one meaning, which the calendar's caches know by its identity.
        return lru_cache(_CACHED_MEANINGS, typed=True)(eval(code, _scope(self._is_checked)))

    def __getstate__(self) -> dict[str, Any]:
        code = (
            marshal.dumps(compile(self._code, "<means>", "eval"))
            if isinstance(self._code, str)
            else self._code
        )
        return {"names": self.names, "_is_checked": self._is_checked, "_code": code}

    def _translate(self, node: ast.expr) -> str:
        """Python source for a node, built only from what is allowed."""
        match node:
            case ast.Constant(value=int() as number):
                return repr(number)
            case ast.Constant(value=float() as number):
                return f"Decimal('{number}')"
            case ast.Name(id=name) if name in CONSTANTS:
                return name
            case ast.Name(id=name) if name.islower() and not name.startswith("_"):
                self._names[name] = None
                return name
            case ast.UnaryOp(op=ast.USub()):
                return f"(-{self._translate(node.operand)})"
            case ast.BinOp(op=ast.Add() | ast.Mult()):
                sign = "+" if isinstance(node.op, ast.Add) else "*"
                return f"({self._translate(node.left)}{sign}{self._translate(node.right)})"
            case ast.Call(func=ast.Name(id=name)):
                return self._translate_call(name, node)
        raise GrammarError(f"{ast.unparse(node)!r} is not a capture, a constant, a number or an operator")

    def _translate_call(self, name: str, call: ast.Call) -> str:
        if name not in OPERATORS:
            raise GrammarError(f"there is no operator {name!r}")
        keywords = {keyword.arg or "**": self._translate(keyword.value) for keyword in call.keywords}
        try:
            _signature(OPERATORS[name]).bind(*call.args, **keywords)
        except TypeError as error:
            raise GrammarError(f"{name}(): {error}") from None
        arguments = [*map(self._translate, call.args), *(f"{key}={value}" for key, value in keywords.items())]
        return f"_{name}({','.join(arguments)})"


@cache
def _scope(is_checked: bool) -> dict[str, object]:
    # Operators go under a prefix, so that a capture may share a name with one: date(year=year).
    operators = {f"_{name}": _checked(name) if is_checked else call for name, call in OPERATORS.items()}
    return {"__builtins__": {}, "Decimal": Decimal, **CONSTANTS, **operators}


def _checked(name: str) -> Callable[..., Any]:
    def call(*arguments: object, **keywords: object) -> Any:
        types = _types_of(OPERATORS[name])
        for parameter, value in (*zip(types, arguments, strict=False), *keywords.items()):
            if not isinstance(value, types[parameter]):
                raise TypeError(f"{name}() cannot take {value!r} as its {parameter}")
        return OPERATORS[name](*arguments, **keywords)

    return call


formula = lru_cache(maxsize=2048)(Formula)


def constant(meaning: object) -> int | Formula:
    """The meaning of a word: a whole number, or a formula with no captures that gives a value."""
    if type(meaning) is int:
        return meaning
    if not isinstance(meaning, str):
        raise GrammarError(f"the meaning {meaning!r} must be a whole number or a string")
    compiled = formula(meaning, True)
    if compiled.names:
        raise GrammarError(f"the meaning {meaning!r} names {compiled.names[0]!r}, which is no constant")
    try:
        compiled.evaluate()
    except (Refused, *MISUSES) as error:
        raise GrammarError(f"the meaning {meaning!r} is impossible: {error}") from None
    return compiled
