from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.operations import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only the database decides the status: play goes on without the rest, so no supervisor should stop it."""
    parts = health.report()
    return JsonResponse(parts, status=200 if parts["database"] == health.OK else 503)
