"""What is wrong with a rulebook, in words for the director who edited it."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules_engine.rules.rulebook import Preset
from rules_engine.rules.setting import fault_words
from rules_engine.rules.toml_text import quoted

_MUST_BE = {
    "bool_type": "true or false, with no quotes",
    "int_type": "a whole number, with no quotes",
    "string_type": "text in quotes",
    "decimal_type": "a number",
    "decimal_parsing": "a number",
    "finite_number": "a number",
    "tuple_type": "a list in square brackets",
    "model_type": "a group of settings",
    "dict_type": "a group of settings",
    "literal_error": "{expected}",
    "enum": "{expected}",
    "greater_than": "more than {gt}",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
}
_OTHERS = {
    "missing": "is missing",
    "string_too_short": "is empty",
    "too_short": "is empty",
    "union_tag_invalid": "needs a kind, one of {expected_tags}",
    "union_tag_not_found": "needs a kind",
    "decimal_max_places": "has more than {decimal_places} decimal places",
}


def in_plain_words(error: ValidationError) -> str:
    """The first fault, with the setting's name."""
    # A misspelt name is also reported as a missing one, and a newer file's settings as unknown ones.
    fault = min(error.errors(), key=lambda f: (f["loc"][-1:] != ("version",), f["type"] != "extra_forbidden"))
    kind, where, limits = fault["type"], _where(fault), fault.get("ctx", {})
    if kind == "extra_forbidden":
        return f"There is no setting called {where}.{_guess(fault)}"
    if kind == "literal_error" and fault["loc"][-1] == "version" and isinstance(fault["input"], int):
        return f"{where} must be {limits['expected']}. Was this file made by a newer Floorcall?"
    if kind in _MUST_BE:
        return f"{where} must be {_MUST_BE[kind].format(**limits)}, not {quoted(fault['input'])}."
    if kind in _OTHERS:
        return f"{where} {_OTHERS[kind].format(**limits)}."
    if kind in ("too_long", "string_too_long"):
        items = "characters" if isinstance(fault["input"], str) else "rows"
        return f"{where} has more than {limits['max_length']:,} {items}."
    message = fault_words(fault)
    return f"In {where}, {message}." if where else f"{message}."


def _where(fault: ErrorDetails) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{_name(part)}" for part in fault["loc"])
    return "".join(parts).removeprefix(".").replace("].level", "]").replace("].break", "]")


def _name(key: str) -> str:
    return key if key.isidentifier() and len(key) <= 40 else quoted(key)


def _guess(fault: ErrorDetails) -> str:
    """A name that is spelt nearly the same, here or under another heading."""
    *parents, name = fault["loc"]
    here = tuple(part for part in parents if isinstance(part, str))
    paths = sorted(_paths(Preset), key=lambda path: path[:-1] != here[: len(path) - 1] or len(path) < len(here))
    for match in get_close_matches(str(name).lower()[:80], {path[-1] for path in paths}, n=1, cutoff=0.75):
        return f" Did you mean {'.'.join(next(path for path in paths if path[-1] == match))}?"
    return ""


def _paths(annotation: object) -> Iterator[tuple[str, ...]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, info in annotation.model_fields.items():
            yield (name,)
            yield from ((name, *path) for path in _paths(info.annotation))
    for inner in get_args(annotation):
        yield from _paths(inner)
