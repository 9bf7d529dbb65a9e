"""The pages that other websites frame. Each is drawn once for all its visitors, and asks its own address for news."""

import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from rules_engine.errors import Refusal
from tables.embeds import rescue
from tables.embeds.inputs import Options, Poll, Theme
from tables.embeds.pace import Pace
from tables.live import polled
from tables.live.edition import edition
from tables.live.store import Reader
from tournaments.core.filters import now_ms
from tournaments.core.kinds import WrongKind
from tournaments.core.views.declaring import reads
from tournaments.tokens import fingerprint

FILES = "/embed/files/"  # then the edition, and a static file's path
VERSION, NOW, WAIT = "Floorcall-Version", "Floorcall-Now", "Floorcall-Wait"  # headers, for the page's script

Project = Callable[[Reader, str, Options], object]


class Kind(NamedTuple):
    template: str
    seconds: int  # between polls
    is_on_air: bool = False  # so it is transparent, and does not slow down for a website's crowd


class Drawn(NamedTuple):
    html: str
    version: str


STANDINGS = Kind("embeds/standings.html", 30)
SCHEDULE = Kind("embeds/schedule.html", 30)
RESULTS = Kind("embeds/results.html", 15)
CLOCK = Kind("embeds/clock.html", 1)
STREAM = Kind("embeds/stream.html", 1, is_on_air=True)
_PROBLEM = Kind("embeds/problem.html", 15)
_pace = Pace()


def embed(kind: Kind, project: Project) -> Callable[[HttpRequest, str], HttpResponse]:
    @reads(Options, Poll)
    @require_safe
    def view(request: HttpRequest, code: str) -> HttpResponse:
        try:
            drawn = polled.current(_draw, kind, project, code, Options.read(request.GET))
        except Refusal as refusal:
            return problem(request, HTTPStatus.BAD_REQUEST, f"{refusal} Correct it in this frame’s address.")
        except WrongKind as objection:
            return problem(request, HTTPStatus.NOT_FOUND, str(objection))
        # Not If-None-Match: a sandboxed frame would have to ask leave to send that, before every poll.
        if Poll.read(request.GET).seen == drawn.version:
            return _stamped(HttpResponse(status=HTTPStatus.NO_CONTENT), kind, drawn)
        response = HttpResponse(drawn.html, headers={"ETag": (etag := f'"{drawn.version}"')})
        return _stamped(get_conditional_response(request, etag, response=response) or response, kind, drawn)

    return view


def problem(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """It goes on asking, so a frame that was opened while the database was away recovers."""
    kind = _PROBLEM._replace(is_on_air=request.path.endswith("/stream/"))  # where it must not cover the picture
    if kind.is_on_air and status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        message = ""  # it will pass, and is nothing for viewers to read
    drawn = _page(kind, message, next((one for one in Theme if one == request.GET.get("theme")), None))
    return _stamped(HttpResponse(drawn.html, status=status), kind, drawn)


def _draw(read: Reader, kind: Kind, project: Project, code: str, options: Options) -> Drawn:
    return _page(kind, project(read, code, options), options.theme)


def _page(kind: Kind, view: object, theme: Theme | None) -> Drawn:
    style = "stream " * kind.is_on_air + (theme or Theme.LIGHT)
    context = {"view": view, "style": style, "files": f"{FILES}{edition()}/", "rescue": rescue.script()}
    html = render_to_string(kind.template, context)
    return Drawn(html, fingerprint(html))


def _stamped(response: HttpResponse, kind: Kind, drawn: Drawn) -> HttpResponse:
    wait = kind.seconds if kind.is_on_air else _pace.wait(time.monotonic(), kind.seconds)
    response[VERSION], response[NOW], response[WAIT] = drawn.version, now_ms(), round(wait * 1000)
    response["Cache-Control"] = "no-cache"
    # A sandboxed frame has no origin, so even its own address is another's.
    response["Access-Control-Allow-Origin"] = "*"
    response["Access-Control-Expose-Headers"] = f"{VERSION}, {NOW}, {WAIT}"
    return response
