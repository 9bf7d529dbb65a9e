"""The OpenAPI document keeps the promises of every one that is stored."""

import gzip
import json
import re
from copy import deepcopy
from pathlib import Path

import pytest

from tests.api import breaks
from tests.api.program import Program

STORED = Path(__file__).parents[1] / "stored"
ENTRIES = ("paths", "/api/v1/events/{code}/entries")
BUSTED = ("webhooks", "entry.busted", "post")
DRAW = ("paths", "/api/v1/events/{code}/draw", "post", "requestBody")
SCHEMAS = ("components", "schemas")
GONE = object()


@pytest.fixture(scope="module")
def document():
    return Program().read("/openapi.json")


def test_nothing_in_a_stored_document_is_broken(document):
    paths = STORED.glob("*/openapi.json.gz")
    stored = {path.parent.name: json.loads(gzip.decompress(path.read_bytes())) for path in paths}
    assert stored
    assert {name: breaks.between(old, document) for name, old in stored.items()} == {name: [] for name in stored}


def altered(document, place, value):
    part = copy = deepcopy(document)
    for key in place[:-1]:
        part = part[key]
    if value is GONE:
        del part[place[-1]]
    else:
        part[place[-1]] = value
    return copy


@pytest.mark.parametrize(
    ("place", "value", "found"),
    [
        ((*ENTRIES, "post"), GONE, "entries: is gone"),
        ((*ENTRIES, "post", "operationId"), "other", "has another id"),
        ((*ENTRIES, "post", "responses", "201"), GONE, "never answers 201"),
        ((*ENTRIES, "post", "requestBody"), GONE, "reads no body"),
        ((*ENTRIES, "get", "parameters"), [], "query limit is gone"),
        (("paths", "/api/v1/events/{code}", "get", "security"), [{"Token": []}], "needs other credentials"),
        ((*SCHEMAS, "Clock", "properties", "seconds_left"), GONE, "200.clock.seconds_left is gone"),
        ((*SCHEMAS, "Clock", "properties", "seconds_left", "type"), "string", "seconds_left may be string"),
        ((*SCHEMAS, "Clock", "required"), [], "clock.running may be missing"),
        ((*SCHEMAS, "Entry", "properties", "name"), {"anyOf": [{"type": "string"}, {"type": "null"}]}, "may be null"),
        ((*SCHEMAS, "Event", "properties", "starts_at", "format"), "date", "starts_at has other values"),
        ((*SCHEMAS, "NewEntry", "required"), ["paid"], "body.paid is needed"),
        ((*SCHEMAS, "NewEntry", "properties", "paid", "default"), True, "body.paid has another default"),
        ((*SCHEMAS, "NewEntry", "properties", "paid", "type"), "integer", "body.paid takes no boolean"),
        ((*SCHEMAS, "NewEntry", "properties", "reason", "maxLength"), 10, "body.reason takes fewer values"),
        ((*SCHEMAS, "NewEntry", "properties", "reason", "enum"), ["late"], "body.reason takes fewer values"),
        ((*SCHEMAS, "Problem", "properties", "code", breaks.KNOWN_VALUES), [], "code is never key_reused"),
        (("paths", "/api/v1/events/{code}", "get", "responses", "200", "headers"), {}, "200 has no ETag"),
        (BUSTED, GONE, "entry.busted: is gone"),
        ((*BUSTED, "parameters"), [], "header webhook-id is gone"),
        ((*SCHEMAS, "WebhookEntry", "properties", "id", "type"), "string", "payload.data.entry.id may be string"),
        ((*DRAW, "required"), True, "draw: needs a body"),
        ((*SCHEMAS, "Draw", "properties", "everyone", "default"), False, "body.everyone has another default"),
        ((*SCHEMAS, "Game", "enum"), ["holdem"], "body.game takes fewer values"),
        ((*SCHEMAS, "PublicSeat", "properties", "seat"), GONE, "200.items[].seat is gone"),
        ((*SCHEMAS, "NewBust", "properties", "out", "maxItems"), 1, "body.out takes fewer values"),
        ((*SCHEMAS, "PlayerOut", "required"), ["entry", "stack"], "body.out[].stack is needed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_of_break_is_found(document, place, value, found):
    assert any(found in fault for fault in breaks.between(document, altered(document, place, value)))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("paths", "/api/v1/more"), {"get": {}}),
        ((*SCHEMAS, "Clock", "properties", "more"), {"type": "string"}),
        ((*SCHEMAS, "NewEntry", "properties", "more"), {"type": "string"}),
        ((*SCHEMAS, "NewEntry", "properties", "reason", "maxLength"), GONE),
        ((*SCHEMAS, "Clock", "properties", "running", "description"), "In other words."),
        (("webhooks", "more"), {"post": {}}),
        ((*DRAW, "content", "application/json", "schema", "default", "more"), False),
        ((*ENTRIES, "post", "requestBody", "required"), False),
        ((*ENTRIES, "post", "responses", "418"), {}),
        ((*SCHEMAS, "ChipCount", "properties", "chips", "type"), "number"),
    ],
)
def test_an_addition_breaks_nothing(document, place, value):
    assert breaks.between(document, altered(document, place, value)) == []


def test_every_schema_that_is_used_is_compared(document):
    """Whatever form the reference to it takes. Each gains a field, which breaks nothing until it goes again."""
    wider = deepcopy(document)
    objects = {name: schema for name, schema in wider["components"]["schemas"].items() if "properties" in schema}
    for name, schema in objects.items():
        schema["properties"][f"<{name}>"] = {"type": "string"}
    used = set(re.findall(r"#/components/schemas/(\w+)", json.dumps(document))) & set(objects)
    assert breaks.between(document, wider) == []
    assert set(re.findall(r"<(\w+)> is gone", " ".join(breaks.between(wider, document)))) == used
