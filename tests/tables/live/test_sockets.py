"""The hub and its sockets, on an event loop in a thread of its own, as under daphne."""

import re
import threading
import time
from datetime import timedelta

import pytest
import time_machine
from django.conf import settings as django_settings
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from tables.core.access import TABLET_COOKIE, TELEVISION_COOKIE
from tables.core.services.roll_call import RollCall
from tables.dealer.services import contact
from tables.desk.services import desk
from tables.live import fragments, hub, lanes
from tables.live.sockets import NO_ACCESS, TRY_AGAIN
from tables.models import Tablet
from tables.televisions.services import contact as television_contact
from tables.televisions.services import pairing
from tests import watching
from tests.factories import Night, StaffFactory
from tests.processes import PATIENCE, wait_for
from tests.tables.live.sockets import add_a_minute
from tests.tablets import pair
from tests.televisions import Screen
from tournaments.accounts.services import links, roles
from tournaments.core import access, live, topics
from tournaments.core.change import change_venue
from tournaments.models import Link, Role
from tournaments.tokens import new_token

pytestmark = pytest.mark.django_db(transaction=True)


def signed_in(member):
    client = Client()
    client.force_login(member.user)
    name = django_settings.SESSION_COOKIE_NAME
    return client, f"{name}={client.cookies[name].value}"


def version(topic):
    return watching.versions([topic])[topic]


def test_a_new_socket_gets_the_time_and_each_of_its_topics_as_it_stands(connect, night):
    snapshot = connect("floor", night.code, cookie=signed_in(night.director)[1]).snapshot()
    names = [topics.clock(night.event_id), *topics.whole_floor(night.event_id)]
    assert {name: message["version"] for name, message in snapshot.items()} == watching.versions(names)
    assert "Player 3" in snapshot[topics.room(night.event_id)]["html"]


def test_a_ping_is_answered_with_the_servers_time(connect, night):
    socket = connect("lobby", night.code)
    socket.snapshot()
    before = time.time() * 1000
    socket.say("receive", text="ping")
    assert before - 1 <= socket.next()["now"] <= time.time() * 1000 + 1


def test_a_tablet_is_heard_by_its_ping_at_its_own_table_and_nowhere_else(connect, night):
    token = new_token()
    pair(night, 1, token)
    cookie = f"{TABLET_COOKIE}={token}; {signed_in(night.director)[1]}"
    screens = ("dealer", night.table(1).table_id), ("dealer", night.table(2).table_id), ("floor", night.code)
    sockets, heard = [connect(*screen, cookie=cookie) for screen in screens], []
    for socket in sockets:
        socket.snapshot()
    for socket in sockets:
        RollCall(contact.ROLL, timezone.now())(timezone.now())
        socket.say("receive", text="ping")
        socket.until(lambda message: "now" in message)
        RollCall(contact.ROLL, now := timezone.now())(now)
        heard.append(Tablet.objects.get().heard_at == now)
    assert heard == [True, False, False]


def test_a_change_is_rendered_once_for_all_of_its_sockets(connect, night, monkeypatch):
    topic, sockets = topics.clock(night.event_id), [connect("lobby", night.code) for _ in range(5)]
    for socket in sockets:
        socket.snapshot()
    rendered, render = [], fragments.draw
    monkeypatch.setattr(fragments, "draw", lambda name, *rest: rendered.append(name) or render(name, *rest))
    add_a_minute(night)
    versions = {socket.about(topic)["version"] for socket in sockets}
    assert rendered.count(topic) == 1
    assert versions == {version(topic)}


def test_a_version_that_looks_like_the_last_goes_only_to_sockets_that_joined_since(connect, night):
    topic, old = topics.clock(night.event_id), connect("lobby", night.code)
    old.snapshot()
    new = connect("lobby", night.code)
    new.snapshot()
    live.publish([topic])
    assert new.about(topic)["version"] == version(topic)
    add_a_minute(night)
    assert old.about(topic)["version"] == version(topic)


def test_a_stalled_socket_holds_nobody_up_and_then_skips_to_the_newest_version(connect, night):
    topic = topics.clock(night.event_id)
    stalled, quick = connect("lobby", night.code), connect("lobby", night.code)
    stalled.snapshot()
    quick.snapshot()
    stalled.loop.call_soon_threadsafe(stalled.flowing.clear)
    for _ in range(6):
        add_a_minute(night)
        assert quick.about(topic)["version"] == version(topic)

    stalled.loop.call_soon_threadsafe(stalled.flowing.set)
    newest = (topic, version(topic))
    messages = stalled.until(lambda message: (message["topic"], message["version"]) == newest)
    assert [message["topic"] for message in messages].count(topic) <= 2  # the one on its way, and the newest


def test_the_hub_forgets_a_topic_when_its_last_socket_leaves(connect, night):
    socket = connect("lobby", night.code)
    socket.snapshot()
    assert hub._hub.latest
    socket.say("disconnect", code=1001)
    socket.served.result(PATIENCE)
    assert (hub._hub.listeners, hub._hub.latest) == ({}, {})


def test_a_change_that_cannot_be_announced_commits_and_the_sweep_finds_it(
    connect, night, settings, monkeypatch, caplog
):
    async def fail(*message):
        raise ConnectionError

    settings.LIVE_SWEEP_SECONDS = 0.05
    topic, socket = topics.clock(night.event_id), connect("lobby", night.code)
    socket.snapshot()
    monkeypatch.setattr(live.layer(), "group_send", fail)
    add_a_minute(night)
    assert socket.about(topic)["version"] == version(topic)
    wait_for(lambda: "Could not announce a change" in caplog.text, "the warning")


def test_a_topic_that_time_alone_changes_is_drawn_again(connect, night, settings, time_machine):
    settings.LIVE_SWEEP_SECONDS = 0.05
    starts_at = timezone.now() + timedelta(hours=20)
    Night(venue=night.venue, now=None, name="Tomorrow's game", starts_at=starts_at)
    topic, socket = topics.board(night.venue.pk), connect("board", night.venue.code)
    assert "Tomorrow" not in socket.snapshot()[topic]["html"]
    time_machine.move_to(starts_at - timedelta(hours=17))
    assert "Tomorrow" in socket.about(topic)["html"]


def test_a_topic_that_fails_to_render_is_tried_again(connect, night, settings, monkeypatch):
    faults, render = [OperationalError()], fragments.draw

    def fail_once(topic, *rest):
        if faults:
            raise faults.pop()
        return render(topic, *rest)

    settings.LIVE_SWEEP_SECONDS = 0.05
    monkeypatch.setattr(fragments, "draw", fail_once)
    expected = {topics.board(night.venue.pk), *topics.on_every_television(night.venue.pk)}
    assert set(connect("board", night.venue.code).snapshot()) == expected
    assert not faults


@pytest.mark.parametrize(
    ("origin", "accepted"),
    [
        ("http://club:8000", True),
        ("https://poker.example.org", True),
        ("http://club:9000", False),
        ("https://other.example.org", False),
        ("null", False),
        ("http://[", False),
    ],
)
def test_only_a_page_of_this_server_may_open_a_socket(connect, settings, origin, accepted):
    settings.PUBLIC_URL = "https://poker.example.org"
    assert connect("lobby", "any", origin=origin).accepted == accepted


def test_a_socket_with_no_access_or_no_such_address_is_told_nothing(connect, night):
    for screen, key in [("floor", night.code), ("lobby", "missing"), ("kitchen", night.code), ("a/b", "c")]:
        assert connect(screen, key).next() == {"closed": NO_ACCESS}


def test_a_socket_is_told_to_try_again_while_the_database_is_away(connect, monkeypatch):
    def fail(code):
        raise OperationalError

    monkeypatch.setattr(access, "public_event", fail)
    assert connect("lobby", "any").next() == {"closed": TRY_AGAIN}


def test_taking_somebody_off_the_staff_closes_their_socket_and_no_other(connect, night):
    member = StaffFactory(venue=night.venue, role=Role.FLOOR)
    theirs, directors = (connect("floor", night.code, cookie=signed_in(who)[1]) for who in (member, night.director))
    theirs.snapshot()
    directors.snapshot()
    assert change_venue(night.ask(), night.venue.pk, lambda change: roles.set_role(change, member, None)).ok
    assert theirs.close_code() == NO_ACCESS
    add_a_minute(night)
    assert directors.about(topics.clock(night.event_id))["version"] == version(topics.clock(night.event_id))


@pytest.mark.parametrize(("was", "role"), [(Role.FLOOR, Role.OBSERVER), (Role.OBSERVER, Role.DESK)])
def test_a_change_of_role_closes_the_sockets_of_pages_that_the_person_may_still_see(connect, night, was, role):
    member = StaffFactory(venue=night.venue, role=was)
    cookie = signed_in(member)[1]
    sockets = [connect("floor", night.code, cookie=cookie), connect("staff", night.venue.code, cookie=cookie)]
    for socket in sockets:
        assert socket.next()["may"] == sorted(power.name.lower() for power in member.powers)
    assert change_venue(night.ask(), night.venue.pk, lambda change: roles.set_role(change, member, role)).ok
    assert [socket.close_code() for socket in sockets] == [NO_ACCESS] * 2


def test_signing_out_closes_the_socket(connect, night):
    client, cookie = signed_in(night.director)
    socket = connect("desk", night.code, cookie=cookie)
    socket.snapshot()
    client.post("/sign-out/")
    assert socket.close_code() == NO_ACCESS


def test_a_lost_phones_socket_closes_when_the_desk_connects_a_new_one(connect, night):
    token = new_token()
    night.do(lambda change: desk.sign_up(change, token, "Ada Quill"))
    entry = night.event.entries.latest("number")
    socket = connect("play", night.code, cookie=f"{access.PHONE_COOKIE}={token}")
    assert topics.player(night.event_id, entry.player_id) in socket.snapshot()
    issued = night.do(lambda change: desk.phone_link(change, entry)).message
    link = links.find(Link.Kind.PHONE, issued, timezone.now())
    night.do(lambda change: desk.connect_phone(change, link, new_token()))
    assert socket.close_code() == NO_ACCESS


@pytest.mark.parametrize(("give_way", "order"), [(PATIENCE, ["clock", "lobby"]), (0, ["lobby", "clock"])])
def test_a_summary_gives_way_to_the_clock_but_not_for_good(connect, night, monkeypatch, give_way, order):
    rendered, render, summarised = [], fragments.draw, threading.Event()

    def with_a_slow_clock(topic, *rest):
        if topic.startswith("clock:"):
            summarised.wait(0.3 if give_way else PATIENCE)
        html = render(topic, *rest)
        rendered.append(topic.partition(":")[0])
        summarised.set()
        return html

    monkeypatch.setattr(lanes, "GIVE_WAY_SECONDS", give_way)
    monkeypatch.setattr(fragments, "draw", with_a_slow_clock)
    connect("lobby", night.code).snapshot()
    assert [kind for kind in rendered if kind in order] == order


def television(connect, screen):
    return connect("television", screen.pk, cookie=f"{TELEVISION_COOKIE}={screen.token}")


def until_it_shows(socket, topic):
    """Checks each message as a television would. Returns the topics that it ends up following."""
    following = []
    for message in socket.until(lambda message: message.get("topic") == topic):
        following = message.get("topics", following)
        held = re.findall(r'data-topic="(.+?)"', message.get("html", ""))
        assert not following or {message.get("topic", following[0]), *held} <= set(following)
    return following


def test_a_television_follows_just_what_it_was_last_told_to_show_however_far_behind_it_is(connect, night):
    screen = Screen(night)
    socket = television(connect, screen)
    until_it_shows(socket, topics.lobby(night.event_id))
    assert screen.pk in television_contact.ROLL.heard
    socket.loop.call_soon_threadsafe(socket.flowing.clear)
    for view in ("board", "clock", "seat_list", "board", "prizes"):
        screen.show(view)
        html = screen.fragment().html
        wait_for(lambda html=html: hub._hub.latest[screen.topic].fragment.html == html, "the hub to draw it")
    socket.loop.call_soon_threadsafe(socket.flowing.set)

    following = until_it_shows(socket, topics.prizes(night.event_id))
    assert not {topics.lobby(night.event_id), topics.board(night.venue.pk)} & set(following)
    assert {topic for topic in hub._hub.listeners if not fragments.is_guard(topic)} == set(following)
    screen.do(pairing.unpair, screen.pk)
    assert socket.close_code() == television(connect, screen).close_code() == NO_ACCESS


def test_a_television_moves_on_by_time_alone(connect, night, settings):
    settings.LIVE_SWEEP_SECONDS = 0.05
    socket = television(connect, Screen(night))
    until_it_shows(socket, topics.lobby(night.event_id))
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert topics.lobby(night.event_id) not in until_it_shows(socket, topics.board(night.venue.pk))
