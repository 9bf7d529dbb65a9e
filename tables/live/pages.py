"""What a page needs in order to be live."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from tables.core.access import SCREENS
from tables.live import fragments


def live(request: HttpRequest, screen: str, key: str) -> dict[str, Any]:
    """Checks access, and gives a page its socket's address and its fragments, by kind."""
    now = timezone.now()
    parts = {
        topic.partition(":")[0]: format_html('<div data-topic="{}">{}</div>', topic, fragments.render(topic, now))
        for topic in SCREENS[screen](request, key)
        if not fragments.is_guard(topic)
    }
    return {"socket": f"/live/{screen}/{key}/", "live": parts}
