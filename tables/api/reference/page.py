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


class Paragraph(NamedTuple):
    text: str
    bullets: list[str]


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    title: str
    paragraphs: list[Paragraph]
    needs_token: bool
    parameters: list[Field]
    body: list[Field] | None
    status: str
    answer: list[Word]
    other_statuses: list[str]


class Webhook(NamedTuple):
    id: str
    name: str
    title: str
    headers: list[Field]
    body: list[Word]


class Group(NamedTuple):
    title: str
    paragraphs: list[Paragraph]
    operations: list[Operation]
    webhooks: list[Webhook]


class Shape(NamedTuple):
    name: str
    paragraphs: list[Paragraph]
    fields: list[Field]


class ReferencePage(TypedDict):
    sections: list[guide.Section]
    groups: list[Group]
    shapes: list[Shape]


def reference_page(document: Json) -> ReferencePage:
    schemas = document["components"]["schemas"]
    groups = {tag["name"]: Group(tag["name"], _paragraphs(tag["description"]), [], []) for tag in document["tags"]}

    def group_of(described: Json) -> Group:
        tag = described["tags"][0]
        return groups.setdefault(tag, Group(tag, [], [], []))

    for path, methods in document["paths"].items():
        for method, described in methods.items():
            group_of(described).operations.append(_operation(method, path, described, schemas))
    for name, methods in document.get("webhooks", {}).items():
        group_of(methods["post"]).webhooks.append(_webhook(name, methods["post"]))
    listed = list(groups.values())
    return ReferencePage(sections=guide.sections(), groups=listed, shapes=_shapes(listed, schemas))


def with_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


HELPERS = {"with_code": with_code, "anchor": slugify}


def _operation(method: str, path: str, described: Json, schemas: Json) -> Operation:
    status, *others = sorted(described["responses"])
    answer = described["responses"][status].get("content", {}).get(_JSON)
    body = schemas[_body_of(described)[0].text] if "requestBody" in described else {}
    about_body = "" if body.get("title") == Write.__name__ else body.get("description", "")
    return Operation(
        id=described["operationId"],
        method=method.upper(),
        path=path,
        title=described["operationId"].replace("_", " ").capitalize(),
        paragraphs=_paragraphs(described.get("description", ""), about_body),
        needs_token=bool(described.get("security")),
        parameters=_parameters(described, "query"),
        body=_own_fields(body) if body else None,
        status=status,
        answer=fields.type_of(answer["schema"]) if answer else [],
        other_statuses=others,
    )


def _webhook(name: str, described: Json) -> Webhook:
    headers = _parameters(described, "header")
    return Webhook(described["operationId"], name, described["summary"], headers, _body_of(described))


def _body_of(described: Json) -> list[Word]:
    return fields.type_of(described["requestBody"]["content"][_JSON]["schema"])


def _parameters(described: Json, where: str) -> list[Field]:
    return [
        fields.field(one["name"], {"description": one.get("description")} | one["schema"], is_required=one["required"])
        for one in described.get("parameters", ())
        if one["in"] == where
    ]


def _own_fields(schema: Json) -> list[Field]:
    """The guide has those that every write takes."""
    usual = {name: one.description for name, one in Write.model_fields.items()}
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
    posted = [one.body for group in groups for one in group.webhooks]
    answered = _reached([[Word("Problem", is_shape=True)], *(one.answer for one in operations), *posted], schemas)
    return [
        Shape(
            name,
            _paragraphs(schemas[name].get("description", ""), *fields.limits(schemas[name])),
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


def _paragraphs(*texts: str) -> list[Paragraph]:
    """A description is Markdown, of which it uses paragraphs, lists and `code`."""
    blocks = [re.split(r"^- ", block, flags=re.MULTILINE) for text in texts if text for block in text.split("\n\n")]
    return [Paragraph(text, bullets) for text, *bullets in blocks]
