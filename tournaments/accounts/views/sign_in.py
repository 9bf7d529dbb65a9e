"""Signing in, throttled so that a stranger's guesses cannot shut the staff out.

A browser that has signed in under a name before carries a cookie that says so, and has an allowance of its own.
"""

import logging
import unicodedata
from typing import Any

from django.conf import settings
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse

from tournaments.accounts.forms.accounts import SignInForm
from tournaments.core import throttle
from tournaments.core.views.errors import try_again
from tournaments.tokens import fingerprint, new_token

KNOWN_COOKIE = "floorcall_known"
_KNOWN_SECONDS = 400 * 24 * 60 * 60
_MOST_NAMES = 10  # a desk's laptop is shared
logger = logging.getLogger(__name__)


class SignIn(LoginView):
    template_name = "account/sign_in.html"
    authentication_form = SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        typed, address = request.POST.get("username", ""), throttle.address(request)
        name, (browser, names) = _name(typed), _known(request)
        counted: list[throttle.Counted] = [(throttle.SIGN_IN_AS, (browser if name in names else address, name))]
        if name not in names:
            counted.append((throttle.SIGN_IN_FROM, address))
        if wait := throttle.take(*counted):
            again = SignInForm(request, initial={"username": typed[:150]})
            page = self.get_context_data(form=again, throttled=try_again("Too many wrong passwords", wait))
            return self.render_to_response(page, status=429, headers={"Retry-After": str(wait)})
        form = self.get_form()
        if not form.is_valid():
            logger.info("A sign-in from %s failed", address)  # not the name, where people type their password
            return self.form_invalid(form)
        throttle.give_back(*counted)
        return remember(request, self.form_valid(form), typed)


def remember(request: HttpRequest, response: HttpResponse, username: str) -> HttpResponse:
    browser, names = _known(request)
    kept = list(dict.fromkeys([_name(username), *names]))[:_MOST_NAMES]
    response.set_signed_cookie(
        KNOWN_COOKIE,
        ".".join([browser or new_token(), *kept]),
        max_age=_KNOWN_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _known(request: HttpRequest) -> tuple[str, list[str]]:
    browser, *names = (request.get_signed_cookie(KNOWN_COOKIE, default="") or "").split(".")
    return browser, names


def _name(typed: str) -> str:
    """The same for every spelling that the form takes as one name."""
    return fingerprint(unicodedata.normalize("NFKC", typed.strip()[:200]).lower())
