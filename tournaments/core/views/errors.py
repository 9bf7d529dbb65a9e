"""Saying why a request got nowhere: as a page, or as JSON for a tap."""

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import Resolver404

from rules_engine.errors import Code
from tournaments.core.access import SignInNeeded
from tournaments.core.addresses import API_REFERENCE
from tournaments.core.kinds import WrongKind
from tournaments.core.two_step_rule import TwoStepNeeded, loads_a_page
from tournaments.core.views.taps import wants_json

NO_SUCH_THING = "There is nothing at this address. Check its codes and ids, and which venues the token is for."
# The API's code for whatever stops a request before a service sees it. They are published, so they never change.
CODES = {
    400: "malformed",
    401: "no_token",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    409: Code.REFUSED,
    413: "too_large",
    422: "invalid",
    429: "too_often",
    500: "server_error",
    503: "unavailable",
}


def is_for_api(path: str) -> bool:
    return f"{path}/".startswith("/api/v1/")


def for_a_program(status: int, message: str, code: str = "", rule: str = "", remedy: str = "") -> HttpResponse:
    said = {"code": code or CODES[status], "message": message, "rule": rule or None, "remedy": remedy or None}
    return JsonResponse(said, status=status)


def why_missing(path: str, exception: Exception) -> str:
    """It goes only by the form of the address, so it gives away nothing of what exists."""
    if path.endswith("/"):
        return "No address of the API ends in a slash."
    if path != path.lower():
        return "The API's addresses, and the codes in them, are in lower case."
    if not isinstance(exception, Resolver404):
        return NO_SUCH_THING
    if path.endswith("/live"):
        return "This address is for a WebSocket. If one was asked for, a proxy has not passed on its Upgrade header."
    return f"No operation has an address of this form. {API_REFERENCE} lists them all."


def problem(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if is_for_api(request.path):
        return for_a_program(status, message)
    if wants_json(request):
        return JsonResponse({"ok": False, "message": message}, status=status)
    template = "parts/problem.html" if "HX-Request" in request.headers else "account/problem.html"
    return HttpResponse(render_to_string(template, {"message": message}), status=status)


def try_again(what: str, seconds: int) -> str:
    return f"{what}. Try again in {seconds} second{'s' * (seconds != 1)}."


def too_often(request: HttpRequest, what: str, seconds: int) -> HttpResponse:
    response = problem(request, 429, try_again(what, seconds))
    response["Retry-After"] = str(seconds)
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        status = 413 if is_for_api(request.path) else 400
        return problem(request, status, "That is more than Floorcall takes in one request (2.5 MB).")
    return problem(request, 400, str(exception) if isinstance(exception, BadRequest) else "That request is malformed.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SignInNeeded) and request.method == "GET" and "HX-Request" not in request.headers:
        return redirect_to_login(request.get_full_path())
    if isinstance(exception, TwoStepNeeded) and loads_a_page(request):
        return redirect_to_login(request.get_full_path(), "set-up-two-step")
    return problem(request, 403, str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, WrongKind):
        return problem(request, 404, str(exception))
    if is_for_api(request.path):
        return for_a_program(404, why_missing(request.path, exception))
    return problem(request, 404, "There is nothing at this address. Check the link, or scan the code again.")


def server_error(request: HttpRequest) -> HttpResponse:
    if is_for_api(request.path):  # a write's answer is read after its commit, and that can fail too
        return for_a_program(500, "Floorcall had a fault. A write may have been done, so repeat it with the same key.")
    return problem(request, 500, "Floorcall could not do that, and nothing was changed. Try again.")


def stale_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, 403, "This page is out of date, or its cookies are blocked. Reload it and try again.")
