"""Every route and socket, as every role and as every kind of outsider."""

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.db import transaction
from django.urls import reverse

from config.asgi import application
from tables.core.access import SCREENS
from tables.live.sockets import NO_ACCESS
from tests.factories import Night
from tests.processes import PATIENCE
from tests.routes import ROUTES, SOCKETS, Cast, served
from tests.who_may.roles import ANYBODY
from tournaments.models import LogEntry


def test_no_route_or_socket_is_missing_from_this_test():
    assert set(served()) == set(ROUTES)
    assert set(SCREENS) == set(SOCKETS)


def is_turned_away(response):
    away = (f"{reverse('sign-in')}?next=", reverse("tablet"))
    return response.status_code == 403 or response.headers.get("Location", "").startswith(away)


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("who", sorted(ANYBODY))
def test_each_route_lets_in_only_those_who_may_use_it(who):
    cast = Cast()
    visitor, logged, let_in = cast.visitor(who), LogEntry.objects.count(), {}
    for route in sorted(ROUTES, key=lambda route: route == "sign-out"):
        for request in (visitor.get, visitor.post):
            with transaction.atomic():
                response = request(cast.address(route))
                if response.status_code != 405:
                    let_in.setdefault(route, set()).add(not is_turned_away(response))
                    assert who in ROUTES[route][0] or LogEntry.objects.count() == logged
                transaction.set_rollback(True)
    assert let_in == {route: {who in allowed} for route, (allowed, _) in ROUTES.items()}


@pytest.mark.django_db(transaction=True)
def test_each_socket_lets_in_only_those_who_may_see_its_page():
    cast = Cast()
    cookies = {who: "; ".join(f"{c.key}={c.value}" for c in cast.visitor(who).cookies.values()) for who in ANYBODY}

    async def is_greeted(screen, key, who):
        headers = [(b"cookie", cookies[who].encode())]
        socket = WebsocketCommunicator(application, f"/live/{screen}/{cast.parts[key]}/", headers)
        await socket.connect(PATIENCE)
        first = await socket.receive_output(PATIENCE)
        await socket.disconnect(timeout=PATIENCE)
        assert "text" in first or first["code"] == NO_ACCESS
        return "text" in first

    async def walk():
        return {s: {who for who in ANYBODY if await is_greeted(s, key, who)} for s, (_, key) in SOCKETS.items()}

    assert async_to_sync(walk)() == {screen: allowed for screen, (allowed, _) in SOCKETS.items()}


@pytest.mark.django_db
def test_a_director_cannot_reach_another_organisations_rows_through_their_own_event():
    cast, theirs = Cast(), Night.playing(3, now=None)
    director, code = cast.visitor("director"), cast.night.code
    entry, before = theirs.seated()[0], theirs.state()

    assert director.get(reverse("entry-sheet", args=[code, entry.pk])).status_code == 404
    for route in ("admit", "pay", "refund", "cancel", "claim-bust", "rename", "new-phone", "seat", "lock"):
        assert "not in this event" in director.refused(route, code, entry=entry.pk, name="Renamed")
    assert "not in this event" in director.refused("bust", cast.loan.pk, entry=entry.pk)
    assert "no such player" in director.refused("add", code, player=entry.player_id)
    director.refused("undo", code, log=theirs.event.log.get(action="clock_started").pk)
    assert "not on this venue's staff" in director.refused("invite", cast.night.venue.code, staff=theirs.director.pk)
    assert not director.page("desk-find", code, q="player").context["found"].others
    assert theirs.state() == before


@pytest.mark.django_db
def test_a_post_without_the_pages_token_changes_nothing_and_says_why():
    cast = Cast()
    director, before = cast.visitor("director"), cast.night.state()
    director.handler.enforce_csrf_checks = True
    assert "Reload" in director.refused("pause", cast.night.code)
    assert cast.night.state() == before
