"""Public reads, which programs ask for again and again. An unchanged answer costs one check of its versions.

Answers are kept as JSON, which takes a sixth of the memory of their shapes.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import get_conditional_response

from tables.api.access import count_stranger
from tables.api.answers.base import Shape
from tables.api.paging import Paging
from tables.live import polled
from tables.live.store import Reader
from tournaments.tokens import fingerprint


class _One(NamedTuple):
    timeless: str
    ticking: Shape | None  # if it has seconds that pass


def one(request: HttpRequest, project: Callable[[Reader, str], Shape], code: str) -> HttpResponse:
    count_stranger(request)
    return _respond(request, *polled.current(_one, project, code))


def page(request: HttpRequest, paging: Paging, project: Callable[..., Sequence[Shape]], *codes: str) -> HttpResponse:
    """`project` takes a reader and the codes."""
    count_stranger(request)
    return _respond(request, paging.of_json(polled.current(_items, project, *codes)))


def _one(read: Reader, project: Callable[[Reader, str], Shape], code: str) -> _One:
    answer = project(read, code)
    return _One(answer.model_dump_json(), None if answer.at(read.now) is answer else answer)


def _items(read: Reader, project: Callable[..., Sequence[Shape]], *codes: str) -> tuple[str, ...]:
    return tuple(item.model_dump_json() for item in project(read, *codes))


def _respond(request: HttpRequest, timeless: str, ticking: Shape | None = None) -> HttpResponse:
    """The ETag leaves out the seconds that pass. So a browser must not keep such an answer and show it again."""
    response = HttpResponse(ticking.at(timezone.now()).model_dump_json() if ticking else timeless, "application/json")
    response["ETag"] = etag = f'W/"{fingerprint(timeless)}"'
    response["Cache-Control"] = "no-store" if ticking else "no-cache"
    return get_conditional_response(request, etag, response=response) or response
