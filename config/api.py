"""Gives a program the API's routes. They load only then, so a house that has none spends no memory on them."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from tournaments.core.views.errors import is_for_api, problem

# Any page may read what is public. None may send a token, which has no business in a page.
ANY_PAGE = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag, Retry-After"}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD",
    # Scripts send the last four out of habit. Some browsers would take "*" to include Authorization.
    "Access-Control-Allow-Headers": "If-None-Match, Content-Type, Cache-Control, Pragma, X-Requested-With",
    "Access-Control-Max-Age": "86400",
}


def names_a_token(authorization: bytes) -> bool:
    """It decides only which line a request waits in. The token is checked when its turn comes."""
    return authorization.lower().startswith(b"bearer ")


class Api:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_for_api(request.path):
            return self.get_response(request)
        if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
            return HttpResponse(status=HTTPStatus.NO_CONTENT, headers=ANY_PAGE | _PREFLIGHT)
        request.urlconf = "config.api_urls"  # type: ignore[attr-defined]
        method = request.method
        request.method = "GET" if method == "HEAD" else method  # ninja has no HEAD. The server leaves out the body.
        response = self.get_response(request)
        request.method = method
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            allowed = response["Allow"].replace("GET", "GET, HEAD")
            response = problem(request, response.status_code, f"This address takes only {allowed}.")
            response["Allow"] = allowed
        for name, value in {"Cache-Control": "no-store", **ANY_PAGE}.items():
            response.headers.setdefault(name, value)
        return response
