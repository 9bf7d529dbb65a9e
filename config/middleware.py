"""What every request passes: a limit on its size, and an answer if the database fails."""

import logging
import re
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from tournaments.core.views.errors import problem
from tournaments.looks.pictures import limits as pictures

logger = logging.getLogger(__name__)
_TAKES_A_PICTURE = re.compile(r"/venue/[^/]+/televisions/(look/picture|messages/sponsors/add)/")
_FORM_BYTES = 1_000_000  # around a picture
_TOO_LARGE = "That is too large. A file can have at most 5 MB, and a form 2.5 MB."


class Guards:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return _too_large(request) or self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """The commit may have got through. A 503 has the page send the tap again under its key, which settles it."""
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        logger.error("%s %s failed in the database: %s", request.method, request.path, " ".join(str(exception).split()))
        response = problem(request, 503, "The database is away, or its disk is full. Try again in a moment.")
        response["Retry-After"] = "1"
        return response


def takes_a_picture(path: str) -> bool:
    return bool(_TAKES_A_PICTURE.fullmatch(path))


def most_request_bytes(path: str) -> int:
    most: int = settings.MOST_REQUEST_BYTES
    return settings.MOST_PICTURE_BYTES + _FORM_BYTES if takes_a_picture(path) else most


def _too_large(request: HttpRequest) -> HttpResponse | None:
    length = request.META.get("CONTENT_LENGTH") or ""
    if str(length).isdecimal() and (len(str(length)) > 18 or int(length) > most_request_bytes(request.path)):
        return problem(request, 413, pictures.TOO_LARGE if takes_a_picture(request.path) else _TOO_LARGE)
    return None
