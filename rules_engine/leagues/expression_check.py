"""Shows that a formula has a result for every field, or finds a case in which it has none."""

import ast
from functools import lru_cache

from rules_engine.leagues.expression import Cases, evaluate, parse, variables
from rules_engine.leagues.spans import Span, Unsafe

MAX_ENTRIES = 10_000
MAX_BUY_IN = 1_000_000  # in whole units of the currency

_EVERY_CASE = Cases(Span(2, MAX_ENTRIES), Span(1, MAX_ENTRIES), Span(0, MAX_BUY_IN), Span(0, MAX_ENTRIES - 1))
_WORK = 6_000  # doubtful sets of cases looked at, times the parts of the formula
_WORDS = {"entries": "n", "place": "f", "buy_in": "b", "knockouts": "k"}


@lru_cache(maxsize=128)
def check(text: str) -> None:
    """Raises ValueError with the cause. Spans overstate, so doubtful cases are halved until the doubt is settled."""
    tree = parse(text)
    used = [name for name in Cases._fields if name in variables(tree)]
    # Formulas make their exceptions for a free game, no knockouts or first place, so those are set apart at once.
    apart = [_EVERY_CASE]
    for name in used:
        apart = [part for cases in apart for part in _parts(cases, name, 0)]
    doubtful = [cases for cases in reversed(apart) if _fault(tree, cases)]
    for _ in range(_WORK // sum(isinstance(node, ast.expr) for node in ast.walk(tree))):
        if not doubtful:
            return
        cases = doubtful.pop()
        for corner in cases.corners():
            if fault := _fault(tree, corner):
                values = ", ".join(f"{_WORDS[name]} = {getattr(corner, name).low:.12g}" for name in used)
                raise ValueError(f"the formula {fault}{' when ' if used else ''}{values}")
        # The variable whose halving clears the most, and of those the widest.
        names = sorted(used, key=lambda name: getattr(cases, name).low - getattr(cases, name).high)
        options = [
            [half for half in halves if _fault(tree, half)] for name in names if (halves := _parts(cases, name, 0.5))
        ]
        doubtful += reversed(min(options, key=len, default=[]))
    if doubtful:
        raise ValueError(f"the formula cannot be shown to be safe: it perhaps {_fault(tree, doubtful[-1])}. Use max()")


def _fault(tree: ast.expr, cases: Cases) -> str:
    try:
        if any(cases.corners()):
            evaluate(tree, cases)
    except Unsafe as unsafe:
        return str(unsafe)
    return ""


def _parts(cases: Cases, name: str, share: float) -> list[Cases]:
    """Cut in two, that far along one variable. Nothing if it has only one value."""
    steps = 1_000 if name == "buy_in" else 1  # no currency is finer than thousandths
    low, high = (round(end * steps) for end in getattr(cases, name))
    middle = low + int((high - low) * share)
    halves = [(low, middle), (middle + 1, high)] if low < high else []
    return [cases._replace(**{name: Span(start / steps, end / steps)}) for start, end in halves]
