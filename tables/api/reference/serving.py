"""The document and its page. Each is made once in a process, and is the same for everybody."""

import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from ninja import NinjaAPI, Router

from tables.api.access import count_stranger
from tables.api.reference import document
from tables.api.reference.page import HELPERS, reference_page
from tournaments.core.addresses import API_REFERENCE
from tournaments.tokens import fingerprint

_READS = ["GET", "HEAD"]


def router_for(api: NinjaAPI) -> Router:
    router = Router()

    @cache
    def as_json() -> tuple[bytes, str]:
        return _tagged(json.dumps(document.of(api)))

    @cache
    def page() -> tuple[bytes, str]:
        return _tagged(render_to_string("api/reference.html", {**reference_page(json.loads(as_json()[0])), **HELPERS}))

    @router.api_operation(_READS, "/openapi.json", include_in_schema=False)
    def openapi(request: HttpRequest) -> HttpResponse:
        return _respond(request, *as_json(), "application/json")

    @router.api_operation(_READS, "/docs", include_in_schema=False)
    def docs(request: HttpRequest) -> HttpResponse:
        return _respond(request, *page(), "text/html; charset=utf-8")

    @router.api_operation(_READS, "/", include_in_schema=False)
    def start(request: HttpRequest) -> HttpResponse:
        return redirect(API_REFERENCE)

    return router


def _tagged(text: str) -> tuple[bytes, str]:
    return text.encode(), f'W/"{fingerprint(text)}"'


def _respond(request: HttpRequest, content: bytes, etag: str, kind: str) -> HttpResponse:
    count_stranger(request)
    response = HttpResponse(content, kind, headers={"ETag": etag, "Cache-Control": "no-cache"})
    return get_conditional_response(request, etag, response=response) or response
