"""A league's own formula, written as in a spreadsheet. Python parses it, but nothing here ever runs it as code."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules_engine.leagues import spans
from rules_engine.leagues.spans import Span, Unsafe

MAX_LENGTH = 200
MAX_DEPTH = 20
MAX_MAGNITUDE = 10**12  # of the result
_MAX_STEP = 1e30  # of any number on the way to it

VARIABLES = {
    **dict.fromkeys(("n", "entries", "players"), "entries"),
    **dict.fromkeys(("f", "place"), "place"),
    **dict.fromkeys(("b", "buy_in", "buyin"), "buy_in"),
    **dict.fromkeys(("k", "knockouts"), "knockouts"),
}
_OPERATORS: dict[type, Callable[[Span, Span], Span]] = {
    ast.Add: spans.add,
    ast.Sub: spans.subtract,
    ast.Mult: spans.multiply,
    ast.Div: spans.divide,
    ast.Pow: spans.power,
}
_COMPARISONS: dict[type, Callable[[float, float], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_OF_ONE: dict[str, Callable[[Span], Span]] = {
    "sqrt": spans.root,
    "ln": spans.logarithm(math.log),
    "log": spans.logarithm(math.log10),
    "abs": spans.magnitude,
    "floor": spans.rounding(math.floor),
    "ceil": spans.rounding(math.ceil),
    "round": spans.rounding(lambda value: math.floor(value + 0.5)),
}
_OF_MANY: dict[str, Callable[..., Span]] = {"min": spans.least, "max": spans.greatest}
_SPELLINGS = {r"\^": "**", "×": "*", "÷": "/", "−": "-", "<>": "!=", r"(?<![<>!=])=(?!=)": "==", r"\bif ?\(": "if_("}
_HELP = "use n, f, b, k, numbers, + - * / ^, comparisons, and if, min, max, " + ", ".join(_OF_ONE)


class Cases(NamedTuple):
    """Every result within these spans whose place is in the field, and whose knockouts are fewer than it."""

    entries: Span
    place: Span
    buy_in: Span
    knockouts: Span

    @classmethod
    def one(cls, *values: float) -> "Cases":
        return cls(*(Span(value, value) for value in values))

    def corners(self) -> Iterator["Cases"]:
        low, high = max(self.entries.low, self.place.low, self.knockouts.low + 1), self.entries.high
        bends = (size for size in (self.place.high, self.knockouts.high + 1) if low < size < high)
        for size in sorted({low, high, *bends}) if low <= high else ():
            for place in {self.place.low, min(self.place.high, size)}:
                for knockouts in {self.knockouts.low, min(self.knockouts.high, size - 1)}:
                    yield from (Cases.one(size, place, buy_in, knockouts) for buy_in in set(self.buy_in))


@lru_cache(maxsize=128)
def parse(text: str) -> ast.expr:
    """Raises ValueError with the cause."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a formula can have at most {MAX_LENGTH} characters")
    source = " ".join(text.lower().split()).removeprefix("=").strip()
    for written, meant in _SPELLINGS.items():
        source = re.sub(written, meant, source)
    try:
        if not re.fullmatch(r"[a-z0-9_ .,()+*/<>=!-]+", source):
            raise SyntaxError
        tree = ast.parse(source, mode="eval").body
    except SyntaxError:
        raise ValueError(f"the formula cannot be read: {_HELP}") from None
    _check(tree, 1)
    return tree


def variables(node: ast.expr) -> set[str]:
    return {VARIABLES[name.id] for name in ast.walk(node) if isinstance(name, ast.Name) and name.id in VARIABLES}


def evaluate(node: ast.expr, cases: Cases) -> Span:
    """What the formula can give in these cases. Raises Unsafe if it may fail in one of them."""
    return _within(MAX_MAGNITUDE, _span(node, cases))


def _check(node: ast.expr, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"a formula can be at most {MAX_DEPTH} steps deep")
    parts: list[ast.expr]
    match node:
        case ast.Constant(value) if type(value) in (int, float):
            parts = []
        case ast.Name(name) if name in VARIABLES:
            parts = []
        case ast.UnaryOp(ast.USub() | ast.UAdd(), operand):
            parts = [operand]
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            parts = [left, right]
        case ast.Compare(left, [comparison], [right]) if type(comparison) in _COMPARISONS:
            parts = [left, right]
        case ast.Call(ast.Name(name), parts, []) if (
            (name in _OF_ONE and len(parts) == 1) or (name in _OF_MANY and parts) or (name == "if_" and len(parts) == 3)
        ):
            pass
        case _:
            raise ValueError(f"“{ast.unparse(node).replace('if_', 'if')[:40]}” is not understood: {_HELP}")
    for part in parts:
        _check(part, depth + 1)


def _step(node: ast.expr, cases: Cases) -> Span:
    return _within(_MAX_STEP, _span(node, cases))


def _within(limit: float, span: Span) -> Span:
    if not -limit <= span.low <= span.high <= limit:
        raise Unsafe("grows too large")
    return span


def _span(node: ast.expr, cases: Cases) -> Span:
    match node:
        case ast.Constant(int() | float() as value):
            return Span(float(value), float(value))
        case ast.Name(name):
            return cases[Cases._fields.index(VARIABLES[name])]
        case ast.UnaryOp(sign, operand):
            inner = _step(operand, cases)
            return Span(-inner.high, -inner.low) if isinstance(sign, ast.USub) else inner
        case ast.BinOp(left, sign, right):
            if any(span.low < span.high for span in cases) and _is_tied_sum(node):
                return spans.covering(*(_step(node, corner).low for corner in cases.corners()))
            return _OPERATORS[type(sign)](_step(left, cases), _step(right, cases))
        case ast.Compare(left, [comparison], [right]):
            difference = spans.subtract(_step(left, cases), _step(right, cases))
            return spans.compare(_COMPARISONS[type(comparison)], difference)
        case ast.Call(ast.Name("if_"), [condition, then, otherwise]):
            test = _step(condition, cases)
            taken = [then] * (test != (0, 0)) + [otherwise] * (test.low <= 0 <= test.high)
            return spans.covering(*(end for branch in taken for end in _step(branch, cases)))
        case ast.Call(ast.Name(name), arguments):
            return (_OF_ONE.get(name) or _OF_MANY[name])(*(_step(argument, cases) for argument in arguments))
    raise AssertionError("parse lets nothing else through")


@lru_cache(maxsize=1_024)
def _is_tied_sum(node: ast.expr) -> bool:
    """Like n - f + 1. Spans alone would forget that f never passes n, but a sum is at its ends in the corners."""
    return _is_linear(node) and "entries" in variables(node) and len(variables(node)) > 1


def _is_linear(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return _is_linear(left) and _is_linear(right)
        case ast.BinOp(ast.Constant(), ast.Mult(), other) | ast.BinOp(other, ast.Mult() | ast.Div(), ast.Constant()):
            return _is_linear(other)
    return isinstance(node, ast.Name | ast.Constant)
