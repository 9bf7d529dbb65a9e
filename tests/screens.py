"""All that a visitor can be shown, found from tests/routes.py, so that a new screen is covered once it has a route."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from tables.core.access import SCREENS
from tables.live import fragments
from tests.routes import ROUTES, SOCKETS
from tests.televisions import every_topic


def everything_shown(cast, who, **query):
    """Each route's answer to a GET, and each topic that the visitor's sockets would carry, by name."""
    visitor, shown = cast.visitor(who), {}
    for route, (allowed, _) in ROUTES.items():
        if who in allowed:
            with transaction.atomic():
                answer = visitor.get(cast.address(route), query)
                transaction.set_rollback(True)
            assert answer.status_code < 500
            shown[route] = answer
    request, topics = shown["sign-in"].wsgi_request, {}
    for screen, (allowed, key) in SOCKETS.items():
        try:
            names = SCREENS[screen](request, str(cast.parts[key]))
        except PermissionDenied:
            assert who not in allowed
            continue
        if screen == "television":
            names += every_topic(cast.night.event_id, cast.night.venue.pk, cast.parts["league_id"])
        topics |= {name: fragments.render(name, timezone.now()) for name in names if not fragments.is_guard(name)}
    return shown, topics
