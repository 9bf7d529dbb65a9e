"""What the reference page shows, all of which is read from the OpenAPI document."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from django.utils.text import slugify
from markupsafe import Markup, escape

from tables.api.bodies import Write
from tables.api.reference import fields, guide
from tables.api.reference.fields import Field, Json, Word

_JSON = "application/json"


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    title: str
    paragraphs: list[str]
    needs_token: bool
    parameters: list[Field]
    body: list[Field] | None
    status: str
    answer: list[Word]
    other_statuses: list[str]


class Group(NamedTuple):
    title: str
    about: str
    operations: list[Operation]


class Shape(NamedTuple):
    name: str
    paragraphs: list[str]
    fields: list[Field]


class ReferencePage(TypedDict):
    sections: list[guide.Section]
    groups: list[Group]
    shapes: list[Shape]


def reference_page(document: Json) -> ReferencePage:
    schemas = document["components"]["schemas"]
    groups = {tag["name"]: Group(tag["name"], tag["description"], []) for tag in document["tags"]}
    for path, methods in document["paths"].items():
        for method, described in methods.items():
            [tag] = described["tags"]
            groups.setdefault(tag, Group(tag, "", [])).operations.append(_operation(method, path, described, schemas))
    used = [group for group in groups.values() if group.operations]
    return ReferencePage(sections=guide.sections(), groups=used, shapes=_shapes(used, schemas))


def with_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


HELPERS = {"with_code": with_code, "anchor": slugify}


def _operation(method: str, path: str, described: Json, schemas: Json) -> Operation:
    status, *others = sorted(described["responses"])
    answer = described["responses"][status].get("content", {}).get(_JSON)
    body = described.get("requestBody")
    return Operation(
        id=described["operationId"],
        method=method.upper(),
        path=path,
        title=described["operationId"].replace("_", " ").capitalize(),
        paragraphs=_paragraphs(described.get("description", "")),
        needs_token=bool(described.get("security")),
        parameters=[
            fields.field(one["name"], one["schema"], is_required=one["required"])
            for one in described["parameters"]
            if one["in"] == "query"
        ],
        body=_own_fields(body["content"][_JSON]["schema"], schemas) if body else None,
        status=status,
        answer=fields.type_of(answer["schema"]) if answer else [],
        other_statuses=others,
    )


def _own_fields(body: Json, schemas: Json) -> list[Field]:
    """The guide has those that every write takes."""
    usual = {name: one.description for name, one in Write.model_fields.items()}
    schema = schemas.get(fields.type_of(body)[0].text, body)
    return [
        one
        for one in fields.of_object(schema, is_sent=True)
        if one.name not in usual
        or one.is_required
        or schema["properties"][one.name].get("description") != usual[one.name]
    ]


def _shapes(groups: list[Group], schemas: Json) -> list[Shape]:
    """Those that something on the page links to."""
    operations = [one for group in groups for one in group.operations]
    sent = _reached((field.type for one in operations for field in (*one.parameters, *(one.body or ()))), schemas)
    answered = _reached([[Word("Problem", is_shape=True)], *(one.answer for one in operations)], schemas)
    return [
        Shape(
            name,
            [*_paragraphs(schemas[name].get("description", "")), *fields.limits(schemas[name])],
            fields.of_object(schemas[name], is_sent=name in sent),
        )
        for name in sorted(sent | answered)
    ]


def _reached(types: Iterable[list[Word]], schemas: Json) -> set[str]:
    found, waiting = set(), [word for words in types for word in words]
    while waiting:
        if (word := waiting.pop()).is_shape and word.text not in found:
            found.add(word.text)
            waiting += [part for one in fields.of_object(schemas[word.text], is_sent=False) for part in one.type]
    return found


def _paragraphs(text: str) -> list[str]:
    return [paragraph for paragraph in text.split("\n\n") if paragraph.strip()]
