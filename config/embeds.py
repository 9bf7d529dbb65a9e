"""Sets apart the only pages that another website may frame. They see no cookie, and their errors are framed too."""

from collections.abc import Callable
from http import HTTPStatus

from csp.constants import SELF
from csp.decorators import csp_replace
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from tables.embeds import rescue
from tables.embeds.views import public
from tables.live.edition import edition

_NOT_FOUND = "There is nothing to show at this address. Copy the snippet again from Floorcall."
_REFUSED = "Floorcall cannot answer that request. Copy the snippet again from Floorcall."
_AWAY = "Floorcall cannot show this just now. It will appear by itself."
_KEPT_FOR_GOOD = "public, max-age=31536000, immutable"


def is_embed(path: str) -> bool:
    return path.startswith("/embed/")


class Embeds:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        # No ancestors are named: even `*` turns away the sandboxed frames in which website builders put pasted HTML.
        self.framed = csp_replace({"frame-ancestors": None, "script-src": [SELF, rescue.in_policy()]})(self._page)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not is_embed(request.path):
            return self.get_response(request)
        request.COOKIES = {}
        return self._file(request) if request.path.startswith(public.FILES) else self.framed(request)

    def _page(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        status = response.status_code
        if status >= HTTPStatus.BAD_REQUEST and public.VERSION not in response:
            message = _NOT_FOUND if status == HTTPStatus.NOT_FOUND else _AWAY if status >= 500 else _REFUSED
            plain, response = response, public.problem(request, status, message)
            for name in {"Allow", "Retry-After"} & set(plain.headers):
                response[name] = plain[name]
        del response["X-Frame-Options"]
        return response

    def _file(self, request: HttpRequest) -> HttpResponse:
        """A static file, at an address that keeps a website's visitors off the dealers' threads and can be cached."""
        named, _, path = request.path.removeprefix(public.FILES).partition("/")
        request.path_info = f"{settings.STATIC_URL}{path}"
        response = self.get_response(request)
        if named == edition() and response.status_code == HTTPStatus.OK:
            response["Cache-Control"] = _KEPT_FOR_GOOD
        return response
