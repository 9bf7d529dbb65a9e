"""Serving a stored picture."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tournaments.models import Picture


@require_safe
def picture(request: HttpRequest, code: str) -> HttpResponse:
    found = get_object_or_404(Picture, code=code)
    # Private, because any answer may renew a session's cookie.
    forever = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(found.content, found.content_type, headers=forever)
