"""The OpenAPI document: what ninja makes of the routes, with what it cannot know of them."""

import json
import re
from typing import Any

from ninja import NinjaAPI
from ninja.responses import NinjaJSONEncoder

from tables.api.reference import guide

_REFERENCE = re.compile(r'"#/components/schemas/(\w+)"')
_PAGE = re.compile(r'(?<=["/])Page_(\w+)_"')  # pydantic's name for a `Page[Entry]`


def _header(about: str, kind: str = "string") -> dict[str, Any]:
    return {"description": about, "required": True, "schema": {"type": kind}}


_ETAG = {"ETag": _header("Send it back as `If-None-Match`.")}
_WAIT = {"Retry-After": _header("The seconds to wait.", "integer")}
_HEADERS = {"304": _ETAG, "401": {"WWW-Authenticate": _header("`Bearer`.")}, "429": _WAIT, "503": _WAIT}
_IF_NONE_MATCH = {
    "in": "header",
    "name": "If-None-Match",
    "description": "The `ETag` of the last answer.",
    "required": False,
    "schema": {"type": "string"},
}
_MEANINGS = {
    304: "Nothing has changed since the answer that had this `ETag`.",
    409: "It was understood and refused, and nothing changed. `code` says why.",
    **guide.BEFORE_ANY_WORK,
}


def of(api: NinjaAPI) -> dict[str, Any]:
    text = json.dumps(api.get_openapi_schema(path_prefix="/api/v1/"), cls=NinjaJSONEncoder)
    text = _PAGE.sub(r'\1Page"', text)
    document: dict[str, Any] = json.loads(text)
    for methods in document["paths"].values():
        for operation in methods.values():
            _describe_http(operation)
    # A group of query parameters is spelt out in each operation, and ninja keeps its schema as well.
    schemas = document["components"]["schemas"]
    document["components"]["schemas"] = {name: schemas[name] for name in sorted(set(_REFERENCE.findall(text)))}
    return document


def _describe_http(operation: dict[str, Any]) -> None:
    responses = operation["responses"]
    for status, response in responses.items():
        response["description"] = _MEANINGS.get(int(status), response["description"])
        if status in _HEADERS:
            response["headers"] = _HEADERS[status]
    if "304" in responses:
        responses["200"]["headers"] = _ETAG
        operation["parameters"].append(_IF_NONE_MATCH)
