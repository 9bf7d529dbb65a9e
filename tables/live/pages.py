"""What a page needs in order to be live."""

from typing import TypedDict

from django.http import HttpRequest
from django.utils import timezone
from markupsafe import Markup

from tables.core.access import SCREENS
from tables.live import fragments
from tables.live.store import Reader, for_one_use


class Live(TypedDict):
    socket: str
    live: dict[str, Markup]  # by kind of topic


def live(request: HttpRequest, screen: str, key: str) -> Live:
    """Checks access, and gives a page its socket's address and its fragments."""
    store, now = for_one_use(), timezone.now()
    parts = {
        topic.partition(":")[0]: holder(topic, Reader(store, now))
        for topic in SCREENS[screen](request, key)
        if not fragments.is_guard(topic)
    }
    return {"socket": f"/live/{screen}/{key}/", "live": parts}


def holder(topic: str, read: Reader) -> Markup:
    """A fragment, in the element that the page's socket keeps current."""
    return Markup('<div data-topic="{}">{}</div>').format(topic, Markup(fragments.draw(topic, read).html))
