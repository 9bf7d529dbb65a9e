import pytest
from django.test import RequestFactory
from django.urls import reverse

from tables.models import Tablet
from tests.factories import PASSWORD, Night, StaffFactory
from tests.web import Visitor
from tournaments.core import throttle
from tournaments.core.access import PHONE_COOKIE
from tournaments.tokens import new_token

pytestmark = pytest.mark.django_db


class Time:
    now = 0.0

    def monotonic(self):
        return self.now


@pytest.fixture(autouse=True)
def time(monkeypatch):
    """It stands still, so no allowance comes back however slow the machine is."""
    monkeypatch.setattr(throttle, "time", stopped := Time())
    return stopped


def sign_in(name, password, browser=None, address="192.0.2.1"):
    values = {"username": name, "password": password}
    return (browser or Visitor()).post(reverse("sign-in"), values, REMOTE_ADDR=address)


def test_guessing_is_held_up_for_half_a_minute_however_long_it_goes_on(time):
    name = StaffFactory().user.username
    guesses = [sign_in(spelling, "wrong").status_code for spelling in (name, f" {name.upper()}") * 15]
    assert guesses == [200] * 10 + [429] * 20
    refused = sign_in(name, PASSWORD)
    assert b"Too many wrong passwords" in refused.content
    assert b'name="password"' in refused.content
    assert (refused["Retry-After"], "Try again in 30 seconds" in refused.text) == ("30", True)
    time.now += 30
    assert sign_in(name, PASSWORD).status_code == 302


def test_a_stranger_cannot_shut_out_the_floor_even_from_the_same_address():
    floor, usual, working = StaffFactory(), Visitor(), Visitor()
    name = floor.user.username
    for browser in (usual, working):
        sign_in(name, PASSWORD, browser)
    usual.post(reverse("sign-out"))
    for guessed in [name] * 15 + [f"other{number}" for number in range(60)]:
        refused = sign_in(guessed, "wrong")
    assert refused.status_code == 429

    working.page("venue", floor.venue.code)
    assert sign_in(name, PASSWORD, usual).status_code == 302
    assert sign_in(name, PASSWORD, address="192.0.2.2").status_code == 302


def test_a_known_browser_has_a_limit_too_and_is_known_only_under_its_own_name():
    mine, theirs, browser = StaffFactory().user.username, StaffFactory().user.username, Visitor()
    assert {sign_in(mine, PASSWORD, browser).status_code for _ in range(15)} == {302}
    for _ in range(10):
        sign_in(theirs, "wrong")
    assert sign_in(theirs, "wrong", browser).status_code == 429
    assert [sign_in(mine, "wrong", browser).status_code for _ in range(11)] == [200] * 10 + [429]


def test_one_phone_is_held_up_long_before_its_room_is():
    night, phone = Night(now=None), Visitor()

    def register(visitor):
        if PHONE_COOKIE not in visitor.cookies:
            visitor.cookies.load({PHONE_COOKIE: new_token()})
        return visitor.tap("register", night.code, name="Sample phone")["message"]

    assert ["Too many" in register(phone) for _ in range(25)] == [False] * 20 + [True] * 5
    assert not any(throttle.PHONES_FROM.take("127.0.0.1") for _ in range(1_479))
    assert register(Visitor()) == "You are registered."
    assert "Try again in 1 second." in register(Visitor())
    assert night.event.entries.count() == 2


def test_pairing_codes_are_rationed_and_cannot_be_guessed():
    night, tablet = Night.playing(2, now=None), Visitor()
    floor, code = Visitor(night.director), tablet.page("tablet").context["code"]
    assert not any(throttle.PAIRING_CODES_FROM.take("127.0.0.1") for _ in range(399))
    assert (Visitor().get(reverse("tablet")).status_code, Tablet.objects.count()) == (429, 1)
    assert tablet.page("tablet").context["code"] == code

    for _ in range(10):
        assert "No tablet is showing" in floor.refused("pair", night.venue.code, code="x", table=1)
    assert "Too many wrong codes" in floor.refused("pair", night.venue.code, code=code, table=1)


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "203.0.113.9", "10.0.0.2"),
        (1, "", "10.0.0.2"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (2, "198.51.100.1, 203.0.113.9, 10.0.0.1", "203.0.113.9"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "::ffff:203.0.113.9", "203.0.113.9"),
        (1, "junk", "10.0.0.2"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_the_proxies(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    request = RequestFactory().get("/", REMOTE_ADDR="10.0.0.2", headers={"X-Forwarded-For": forwarded})
    assert throttle.address(request) == address


def test_a_limit_remembers_only_so_many_keys(monkeypatch):
    monkeypatch.setattr(throttle, "MOST_KEYS", 2)
    limit = throttle.Limit("samples", burst=1, seconds=5)
    assert [limit.take(key) for key in "abacab"] == [0, 0, 5, 0, 5, 0]
