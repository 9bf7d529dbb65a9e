"""A JSON schema, as the rows of a table."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tournaments.core.whole_numbers import MAX_ID

Json = Mapping[str, Any]
_LIMITS = {
    "minimum": "At least {:,}.",
    "exclusiveMinimum": "More than {:,}.",
    "maximum": "At most {:,}.",
    "exclusiveMaximum": "Less than {:,}.",
    "minLength": "Length at least {:,}.",
    "maxLength": "Length at most {:,}.",
    "minItems": "Items: at least {:,}.",
    "maxItems": "Items: at most {:,}.",
    "pattern": "Matches `{}`.",
}


class Word(NamedTuple):
    """Part of a type, such as "list of" or the name of a shape."""

    text: str
    is_shape: bool = False


class Field(NamedTuple):
    name: str
    type: list[Word]
    about: str
    is_required: bool = False


def of_object(schema: Json, *, is_sent: bool) -> list[Field]:
    """An answer has all its fields, so only what is sent says which are required, and what the others default to."""
    required = schema.get("required", ())
    return [
        field(name, one, is_required=is_sent and name in required, is_sent=is_sent)
        for name, one in schema.get("properties", {}).items()
    ]


def field(name: str, schema: Json, *, is_required: bool, is_sent: bool = True) -> Field:
    notes = [schema.get("description", ""), *limits(schema)]
    if is_sent and schema.get("default") not in (None, "", []):
        notes.append(f"The default is `{json.dumps(schema['default'])}`.")
    return Field(name, type_of(schema), " ".join(filter(None, notes)), is_required)


def type_of(schema: Json) -> list[Word]:
    if "$ref" in schema:
        return [Word(schema["$ref"].rpartition("/")[2], is_shape=True)]
    if options := _options(schema):
        return [word for option in options for word in (Word("or"), *type_of(option))][1:]
    if "items" in schema:
        return [Word("list of"), *type_of(schema["items"])]
    if isinstance(values := schema.get("additionalProperties"), Mapping):
        return [Word("object of"), *type_of(values)]
    return [Word(schema.get("format") or schema.get("type", "any"))]


def limits(schema: Json) -> Iterator[str]:
    for one in (schema, *_options(schema)):
        if values := [one["const"]] if "const" in one else one.get("enum"):
            yield f"One of {', '.join(f'`{json.dumps(value)}`' for value in values)}."
        # Every id has that limit, and nobody meets it.
        yield from (words.format(one[key]) for key, words in _LIMITS.items() if one.get(key, MAX_ID) != MAX_ID)


def _options(schema: Json) -> list[Json]:
    return [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())]
