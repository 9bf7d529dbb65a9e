"""Public reads, which programs ask for again and again. An unchanged answer costs one check of its versions."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import get_conditional_response

from tables.api.access import count_stranger
from tables.api.answers.base import Shape
from tables.api.paging import Paging
from tables.live import polled
from tables.live.store import Reader
from tournaments.tokens import fingerprint

P = ParamSpec("P")


def one(
    request: HttpRequest, project: Callable[Concatenate[Reader, P], Shape], *ids: P.args, **named: P.kwargs
) -> HttpResponse:
    count_stranger(request)
    return _respond(request, polled.current(project, *ids, **named))


def page(
    request: HttpRequest,
    paging: Paging,
    project: Callable[Concatenate[Reader, P], Sequence[Shape]],
    *ids: P.args,
    **named: P.kwargs,
) -> HttpResponse:
    count_stranger(request)
    return _respond(request, paging.of(polled.current(project, *ids, **named)))


def _respond(request: HttpRequest, answer: Shape) -> HttpResponse:
    """The ETag leaves out the seconds that pass. So a browser must not keep such an answer and show it again."""
    timeless, timed = answer.model_dump_json(), answer.at(timezone.now())
    response = HttpResponse(timeless if timed is answer else timed.model_dump_json(), "application/json")
    response["ETag"] = etag = f'W/"{fingerprint(timeless)}"'
    response["Cache-Control"] = "no-cache" if timed is answer else "no-store"
    return get_conditional_response(request, etag, response=response) or response
