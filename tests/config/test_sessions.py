import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from config import sessions
from config.asgi import application
from tables.live.threads import in_thread
from tests.factories import Night
from tests.web import Visitor

COOKIE = settings.SESSION_COOKIE_NAME


@pytest.fixture
def night(time_machine):
    time_machine.move_to(timezone.now())
    return Night.playing(3, now=None)


def is_signed_in(visitor, night):
    return visitor.get(reverse("venue", args=[night.venue.code])).status_code == 200


@pytest.mark.django_db
def test_a_session_in_use_goes_on_and_one_left_alone_ends(night, time_machine):
    busy, idle = Visitor(night.director), Visitor(night.director)
    for days in (13.99, 0.02, 13):
        time_machine.shift(timedelta(days=days))
        assert is_signed_in(busy, night)
    assert busy.cookies[COOKIE]["max-age"] > 365 * 24 * 60 * 60
    assert not is_signed_in(idle, night)
    busy.post(reverse("sign-out"))
    assert (busy.cookies[COOKIE].value, is_signed_in(busy, night)) == ("", False)


@pytest.mark.django_db
def test_a_tap_does_not_write_the_session_and_is_answered_when_it_cannot_be_renewed(night, time_machine, monkeypatch):
    def fail(*_, **__):
        raise OperationalError("database or disk is full")

    floor = Visitor(night.director)
    floor.do("pause", night.code)
    with CaptureQueriesContext(connection) as queries:
        floor.do("resume", night.code)
    assert [query["sql"][:6] for query in queries if "django_session" in query["sql"]] == ["SELECT"]
    time_machine.shift(timedelta(hours=2))
    monkeypatch.setattr(SessionStore, "save", fail)
    floor.do("pause", night.code)


@pytest.mark.django_db(transaction=True)
def test_an_open_screen_alone_keeps_its_session_going(night, time_machine, monkeypatch):
    monkeypatch.setattr(sessions, "LOOK_SECONDS", 0.01)
    floor = Visitor(night.director)
    key = floor.cookies[COOKIE].value

    def is_renewed():
        return Session.objects.get(pk=key).expire_date > timezone.now() + timedelta(days=13)

    @async_to_sync
    async def watch():
        screen = WebsocketCommunicator(
            application, f"/live/floor/{night.code}/", [(b"cookie", f"{COOKIE}={key}".encode())]
        )
        assert (await screen.connect(30))[0]
        for _ in range(2):
            time_machine.shift(timedelta(days=10))
            async with asyncio.timeout(30):
                while not await in_thread(is_renewed):
                    await asyncio.sleep(0.01)
        await screen.disconnect()

    watch()
    assert is_signed_in(floor, night)
