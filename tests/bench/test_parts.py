"""The benchmark's own pieces, which would otherwise break unseen when a screen or a model changes."""

import json
from random import Random

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client, RequestFactory
from django.utils import timezone
from websockets.frames import Frame, Opcode

from tables.core.access import TABLET_COOKIE, allowed
from tables.live import fragments
from tests.bench import dealers
from tests.bench.devices import Screen, timeline
from tests.bench.rooms import Room
from tests.bench.sockets import take_frame
from tournaments.core import topics
from tournaments.events.services import clock


@pytest.mark.parametrize("size", [0, 125, 126, 70_000])
def test_a_frame_is_taken_only_when_it_is_whole(size):
    frame = Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
    assert not any(take_frame(bytearray(frame[:cut])) for cut in (1, 2, 3, len(frame) - 1) if cut < len(frame))
    buffer = bytearray(frame + b"next")
    assert (take_frame(buffer), buffer) == ((True, Opcode.TEXT, b"x" * size), b"next")


def test_a_screen_shows_the_newest_of_each_topic():
    screen = Screen(None, "dealer", 1)
    screen.receive(json.dumps({"now": 1, "topics": ["table:1", "hand:1"]}).encode(), 0)
    for topic, html in (("table:1", "a"), ("hand:1", "b"), ("table:1", '"topic": "c"')):
        screen.receive(json.dumps({"topic": topic, "version": 1, "html": html}).encode(), 0)
        assert screen.fragments[topic] == html
    screen.receive(json.dumps({"now": 2}).encode(), 0)
    assert (screen.topics, screen.html) == (["table:1", "hand:1"], '"topic": "c"b')


def tablet_html(table_id, token):
    request = RequestFactory().get("/")
    request.COOKIES[TABLET_COOKIE], request.session, request.user = token, {}, AnonymousUser()
    shown = [topic for topic in allowed(request, "dealer", str(table_id)).topics if not fragments.is_guard(topic)]
    return "".join(fragments.render(topic, timezone.now()) for topic in shown)


def play(room, number, dealer, taps):
    table_id, token = room.tablet_tokens[number]
    tablet = Client(headers={"Accept": "application/json"})
    tablet.cookies[TABLET_COOKIE] = token
    html = tablet_html(table_id, token)
    for _ in range(taps):
        tap = dealer.next_tap(html)
        assert not tap.has_shown(html)
        [answer] = tablet.post(tap.path, tap.form).json()["answers"]
        assert answer["ok"], answer["message"]
        html = tablet_html(table_id, token)
        assert tap.has_shown(html)
        yield tap.does


@pytest.mark.django_db
def test_the_dealers_send_facts_from_what_the_tablet_shows():
    room, dealer = Room(30, table_size=10).start().track_hands(but=[3]), dealers.InActionMode(Random(2))
    room.bring_to_a_bust(1)
    room.play_hands(2, dealer, 1)
    room.stagger({2: dealer})
    assert set(play(room, 2, dealer, 70)) == {"deal", "bet", "end"}
    assert set(room.night.table(2).facts.values_list("kind", flat=True)) == {
        *("bet", "called", "street", "all-fold", "lost", "won")
    }
    assert list(play(room, 3, dealers.InSeatsMode(), 2)) == ["next-hand"] * 2
    for does in play(room, 1, dealers.AtABust(), 3):
        floor = fragments.render(topics.floor(room.night.event_id), timezone.now())
        assert ('id="suggestion-' in floor) == (does == "bust")


@pytest.mark.django_db
def test_a_pause_is_read_from_the_clocks_fragment():
    night = Room(9).start().night
    for service, state in ((clock.pause, "paused"), (clock.resume, "running")):
        night.do(service)
        assert timeline(fragments.render(topics.clock(night.event_id), timezone.now()))["state"] == state


def test_the_product_has_no_bare_view(client):
    assert client.post("/bare/").status_code == 404
