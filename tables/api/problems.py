"""How the API says no: always a `Problem`, under a status that says whose turn it is."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import Field

from rules_engine.errors import Code, Refusal
from tables.api.answers.base import Shape
from tournaments.core.change import Outcome
from tournaments.core.views import errors

_FAULTS_NAMED = 5


class Problem(Shape):
    code: str = Field(json_schema_extra={"x-extensible-enum": [*sorted({*Code, *errors.CODES.values()})]})
    """The cause, for a program. A code never changes its meaning. Treat one that you do not know as `refused`."""
    message: str
    """The cause, for a person. Its wording may change."""
    rule: str
    """The house rule behind a refusal, or empty."""
    remedy: str
    """What would get a refused request through, such as `overrule` or `sure`, or empty."""


class Refused(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class TooOften(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        self.what, self.seconds = what, seconds


_OF_PUBLIC = (404, 422, 429, 503)
_OF_READS = (401, 403, *_OF_PUBLIC)
_OF_WRITES = (400, 409, 413, *_OF_READS)


def of_public(answer: object) -> dict[int, object]:
    """The answers that a public read can give, for its `response`."""
    return {200: answer, 304: None, **dict.fromkeys(sorted(_OF_PUBLIC), Problem)}


def of_read(answer: object) -> dict[int, object]:
    return {200: answer, **dict.fromkeys(sorted(_OF_READS), Problem)}


def of_write(answer: object, status: int = 200) -> dict[int, object]:
    return {status: answer, **dict.fromkeys(sorted(_OF_WRITES), Problem)}


def handle(api: NinjaAPI) -> None:
    """Anything else goes on to Django, whose handlers answer a program in the same form."""

    @api.exception_handler(Refused)
    def refused(request: HttpRequest, error: Refused) -> HttpResponse:
        said = error.outcome
        return errors.for_a_program(HTTPStatus.CONFLICT, said.message, said.code, said.rule, said.remedy)

    @api.exception_handler(Refusal)
    def refused_at_once(request: HttpRequest, error: Refusal) -> HttpResponse:
        return errors.for_a_program(HTTPStatus.CONFLICT, error.message, error.code, error.rule)

    @api.exception_handler(AuthenticationError)
    def no_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
        is_sent = "Authorization" in request.headers
        why = "That token is unknown, or has been revoked." if is_sent else "This needs a token."
        response = errors.for_a_program(HTTPStatus.UNAUTHORIZED, f"{why} Send it as: Authorization: Bearer TOKEN")
        response["WWW-Authenticate"] = "Bearer"
        return response

    @api.exception_handler(HttpError)
    def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
        return errors.for_a_program(error.status_code, f"The body is not JSON: {error.__cause__}.")

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        faults = " ".join(map(_in_words, error.errors[:_FAULTS_NAMED]))
        return errors.for_a_program(HTTPStatus.UNPROCESSABLE_ENTITY, faults)

    @api.exception_handler(Http404)
    def missing(request: HttpRequest, error: Http404) -> HttpResponse:
        return errors.for_a_program(HTTPStatus.NOT_FOUND, str(error) or errors.NO_SUCH_THING)

    @api.exception_handler(TooOften)
    def too_often(request: HttpRequest, error: TooOften) -> HttpResponse:
        return errors.too_often(request, error.what, error.seconds)


def _in_words(fault: Mapping[str, Any]) -> str:
    source, *place = fault["loc"]
    field = ".".join(map(str, place[1:] if source == "body" else place))  # a body's starts with its parameter
    return f"{field[:100] or 'The body'}: {fault['msg']}."
