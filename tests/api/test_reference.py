"""The OpenAPI document, and the page that shows it."""

import json
import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
import schemathesis
from django.conf import settings
from django.test import Client
from pydantic import BaseModel

from rules_engine.errors import Code
from tables.api.reference import fields, guide
from tables.api.reference.page import with_code
from tables.api.root import api
from tables.operations.housekeeping import REQUESTS_KEPT
from tests.factories import VenueFactory
from tournaments.core import throttle
from tournaments.core.views.errors import CODES


@pytest.fixture(scope="module")
def document():
    return Client().get("/api/v1/openapi.json").json()


def operations(document):
    return [one for methods in (document["paths"] | document.get("webhooks", {})).values() for one in methods.values()]


def test_the_root_leads_to_a_page_that_has_every_operation_and_no_dead_link(client, document):
    page = client.get("/api/v1/", follow=True)
    ids = re.findall(r' id="([^"]+)"', page.text)
    assert page.redirect_chain == [("/api/v1/docs", 302)]
    assert len(ids) == len(set(ids))
    assert {one["operationId"] for one in operations(document)} <= set(ids)
    assert set(re.findall(r'href="#([^"]+)"', page.text)) <= set(ids)


def test_the_document_is_valid_and_has_only_schemas_that_it_uses_under_plain_names(document):
    schemathesis.openapi.from_dict(document).validate()
    schemas = document["components"]["schemas"]
    assert set(schemas) == set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document)))
    assert [name for name, schema in schemas.items() if name != schema["title"] or not name.isalpha()] == []


def test_no_two_shapes_have_one_name_since_the_document_would_keep_only_one():
    def below(model):
        return {model}.union(*map(below, model.__subclasses__()))

    ours = {model for model in below(BaseModel) if model.__module__.startswith("tables.api.")}
    names = Counter(model.__name__ for model in ours if not model.__pydantic_generic_metadata__["origin"])
    assert names["Entry"] == 1
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.django_db
def test_the_document_names_the_headers_that_an_answer_has(client, document, monkeypatch):
    def headers_of(path, **headers):
        response = client.get(path.format(code=venue.code), headers=headers)
        named = document["paths"][path]["get"]["responses"][str(response.status_code)]["headers"]
        return response.status_code, {name: response[name] for name in named}

    venue = VenueFactory()
    _, sent = headers_of("/api/v1/venues/{code}")
    assert headers_of("/api/v1/venues/{code}", if_none_match=sent["ETag"]) == (304, sent)
    assert headers_of("/api/v1/token") == (401, {"WWW-Authenticate": "Bearer"})
    monkeypatch.setattr(throttle.Limit, "take", lambda *_: 7)
    assert headers_of("/api/v1/venues/{code}") == (429, {"Retry-After": "7"})


def test_the_page_has_no_script_or_cookie_and_keeps_the_usual_policy(client):
    page = client.get("/api/v1/docs")
    assert "<script" not in page.text
    assert not page.cookies
    assert not any(urlsplit(address).netloc for address in re.findall(r'(?:href|src)="([^"]*)"', page.text))
    sent = {directive.split()[0] for directive in page["Content-Security-Policy"].split(";")}
    assert sent == set(settings.CONTENT_SECURITY_POLICY["DIRECTIVES"])


@pytest.mark.parametrize("path", ["/api/v1/openapi.json", "/api/v1/docs"])
def test_each_is_made_once_and_answers_304(client, monkeypatch, path):
    first = client.get(path)
    monkeypatch.setattr(api, "get_openapi_schema", None)
    again = client.get(path)
    assert (again.content, again.templates) == (first.content, [])
    assert client.get(path, headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert client.post(path).json()["code"] == "wrong_method"


def test_every_problem_code_is_listed_with_its_meaning(document):
    listed = dict(re.findall(r"^\| \d{3} \| `(\w+)` \| (.*) \|$", document["info"]["description"], re.MULTILINE))
    assert set(listed) == {*Code, *CODES.values()}
    assert [code for code, meaning in listed.items() if not meaning] == []


def test_the_description_gives_the_limits_that_hold(document, monkeypatch):
    assert f"kept for {REQUESTS_KEPT.days} days" in document["info"]["description"]
    monkeypatch.setattr(throttle, "API_TOKEN", throttle.Limit("", burst=1_500, seconds=0.25))
    assert "| Each token | 1,500 | 4 |" in guide.as_markdown()


def test_every_operation_has_a_description_and_a_tag_that_is_described(document):
    assert {tag for one in operations(document) for tag in one["tags"]} <= {tag["name"] for tag in document["tags"]}
    assert [path for path, at in document["paths"].items() if not all("description" in at[one] for one in at)] == []


def test_a_field_is_put_into_words():
    seats = {"type": "array", "items": {"$ref": "#/components/schemas/Seat"}, "maxItems": 2_000}
    said = fields.field("seats", {"anyOf": [seats, {"type": "null"}], "description": "By table."}, is_required=False)
    assert " ".join(word.text for word in said.type) == "list of Seat or null"
    assert said.about == "By table. Items: at most 2,000."
    method = fields.field("method", {"type": "string", "enum": ["cash", "card"], "default": "cash"}, is_required=False)
    assert method.about == 'One of `"cash"`, `"card"`. The default is `"cash"`.'
    assert with_code("<b> or `<i>`") == "&lt;b&gt; or <code>&lt;i&gt;</code>"
