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
from tournaments.core.change import Outcome, Remedy
from tournaments.core.views import errors

_FAULTS_NAMED = 5
_NO_OBJECT = "Input should be a JSON object"
# Where pydantic's words are about Python.
_PLAINER = {"extra_forbidden": "There is no such field", "model_type": _NO_OBJECT, "model_attributes_type": _NO_OBJECT}
# What to add to the request.
REMEDIES = {
    Remedy.SURE: '`"sure": true`',
    Remedy.OVERRULE: '`"overrule": true` and a `reason`',
    Remedy.CHECK: '`"checked": true`',
    Remedy.MEMBER: '`"checked": true`, and `"member": true` or their `host`',
    Remedy.DEALER: '`"dealer": true`, if the player is one of the house\'s dealers',
    Remedy.APPROVAL: "`approval`, with the reference under which the change was approved",
    Remedy.STACK: "the `stack` of each player who is `out`",
}


class Problem(Shape):
    code: str = Field(json_schema_extra={"x-extensible-enum": [*sorted({*Code, *errors.CODES.values()})]})
    """The cause, for a program. A code never changes its meaning. Treat one that you do not know as `refused`."""
    message: str
    """The cause, for a person. Its wording may change."""
    rule: str | None
    """The house rule behind a refusal."""
    remedy: str | None = Field(
        description="What would get a refused request through, under a new key. "
        + " ".join(f"For `{remedy}`, add {what}." for remedy, what in REMEDIES.items())
    )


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
        response = errors.for_a_program(HTTPStatus.UNAUTHORIZED, _why_no_token(request))
        response["WWW-Authenticate"] = "Bearer"
        return response

    @api.exception_handler(HttpError)
    def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
        return errors.for_a_program(error.status_code, f"The body is not JSON in UTF-8: {error.__cause__}.")

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        faults = " ".join(map(_in_words, error.errors[:_FAULTS_NAMED]))
        return errors.for_a_program(HTTPStatus.UNPROCESSABLE_ENTITY, faults)

    @api.exception_handler(Http404)
    def missing(request: HttpRequest, error: Http404) -> HttpResponse:
        return errors.for_a_program(HTTPStatus.NOT_FOUND, str(error) or errors.why_missing(request.path, error))

    @api.exception_handler(TooOften)
    def too_often(request: HttpRequest, error: TooOften) -> HttpResponse:
        return errors.too_often(request, error.what, error.seconds)


def _why_no_token(request: HttpRequest) -> str:
    match request.headers.get("Authorization", "").split():
        case []:
            return "This needs a token. Send it in a header, as: Authorization: Bearer TOKEN"
        case [scheme, token] if scheme.lower() == "bearer" and not token.startswith(('"', "'")):
            return "That token is unknown, or has been revoked."
        case _:
            return "The header must be the word Bearer, a space and the token, with no quotes or anything else."


def _in_words(fault: Mapping[str, Any]) -> str:
    source, *place = fault["loc"]
    if source != "body":  # a list's place starts with the view's parameter, and ends with an index
        field = [part for part in place if isinstance(part, str)][-1]
    elif not (field := ".".join(map(str, place[1:]))):  # a body's starts with the view's parameter
        if fault["type"] == "missing":
            return "This needs a JSON object as its body."
        field = "The body"
    return f"{field[:100]}: {_PLAINER.get(fault['type'], fault['msg'])}."
