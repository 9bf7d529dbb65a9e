from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def script(request: HttpRequest) -> HttpResponse:
    """A service worker may only serve pages below its own address, so this one cannot come from /static/."""
    source = Path(settings.STATICFILES_DIRS[0], "js", "reload", "worker.js")
    return HttpResponse(source.read_bytes(), content_type="text/javascript; charset=utf-8")
