"""A television's code, its pairing, and the staff's page."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from config.server.capacity import Capacity
from config.server.connection_limits import has_room
from tables.core.access import TELEVISION_COOKIE
from tables.core.services.roll_call import RollCall
from tables.live import fragments
from tables.models import Pulse, Speaker, Television
from tables.operations import housekeeping
from tables.operations.services import outages
from tables.televisions.services import contact
from tests.factories import Night, StaffFactory, VenueFactory
from tests.televisions import Screen, slide
from tests.watching import Watcher
from tests.web import Visitor
from tournaments.core import throttle, topics
from tournaments.entries import door_codes
from tournaments.models import Role

pytestmark = pytest.mark.django_db


class Unpaired(Visitor):
    def __init__(self):
        super().__init__()
        self.pk = int(re.search(r"/live/television/(\d+)/", self.page("television").text)[1])

    def part(self):
        return self.page("television-code", self.pk)

    @property
    def code(self):
        return self.part().context["code"]


@pytest.fixture
def night():
    return Night(now=None)


@pytest.fixture
def floor(night):
    return Visitor(StaffFactory(venue=night.venue, role=Role.FLOOR), can_confirm=True)


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_the_short_address_opens_however_a_remote_control_types_it():
    browser = Visitor()
    assert [browser.get(path).status_code for path in ("/tv", "/tv/", "/TV", "/Tv/")] == [200] * 4
    assert Television.objects.count() == 1


@pytest.mark.parametrize("between", ["", " ", "-"])
def test_a_paired_television_follows_whatever_is_running(night, floor, between):
    television = Unpaired()
    typed = f" {television.code[:3]}{between}{television.code[3:]} "
    floor.do("television-pair", night.venue.code, code=typed, name=" Over  the bar ")

    assert f'data-topic="lobby:{night.event_id}"' in television.page("television").text
    assert television.part().text.strip() == ""
    assert "Over the bar" in floor.page("televisions", night.venue.code).text


def test_a_code_runs_out_and_the_same_page_shows_another(night, floor):
    television = Unpaired()
    first = television.code
    with later(minutes=11):
        assert "No television is showing" in floor.refused("television-pair", night.venue.code, code=first)
        assert television.code != first
        assert "Television 1" in floor.do("television-pair", night.venue.code, code=television.code)["message"]
    assert Television.objects.get().pk == television.pk


def test_one_that_was_never_paired_is_forgotten_and_starts_again(night):
    television, paired = Unpaired(), Screen(night)
    housekeeping.tidy(timezone.now() + timedelta(minutes=15))
    assert Television.objects.count() == 2
    housekeeping.tidy(timezone.now() + timedelta(minutes=21))

    assert list(Television.objects.all()) == [paired.row]
    assert "data-forgotten" in television.part().text


def test_a_browser_that_keeps_no_cookies_is_told_so_and_does_not_start_again():
    television = Unpaired()
    television.cookies.clear()
    part = television.part().text
    assert "Allow cookies" in part and "data-forgotten" not in part


def test_nobody_else_is_told_a_televisions_code():
    television, other = Unpaired(), Unpaired()
    assert [who.page("television-code", television.pk).context["code"] for who in (other, Visitor())] == [None, None]


def test_guesses_and_new_codes_are_limited(night, floor):
    known = Unpaired()
    reasons = [floor.refused("television-pair", night.venue.code, code="none") for _ in range(11)]
    assert ["Too many wrong codes" in reason for reason in reasons] == [False] * 10 + [True]

    while not throttle.PAIRING_CODES_FROM.take("127.0.0.1"):
        pass
    refused = Visitor().get("/tv")
    assert (refused.status_code, refused["Refresh"], Television.objects.count()) == (429, refused["Retry-After"], 1)
    assert known.get("/tv").status_code == 200


def test_its_qr_code_leads_staff_to_their_own_form(night, floor):
    television = Unpaired()
    link, code = television.part().context["form"], television.code
    assert f'value="{code}"' in floor.get(link, follow=True).text
    assert Visitor().get(link).url.startswith(reverse("sign-in"))

    StaffFactory(venue=VenueFactory(organisation=night.venue.organisation), user=night.director.user)
    assert Visitor(night.director).get(link).text.count(f"/televisions/?code={code}") == 2


def test_pairing_twice_pairs_once(night, floor):
    sent = {"code": Unpaired().code, "name": "Bar"}
    for _ in range(2):
        floor.do("television-pair", night.venue.code, key="k" * 16, **sent)
    assert "Bar has just been paired" in floor.refused("television-pair", night.venue.code, **sent)
    assert night.venue.televisions.count() == 1


def test_a_television_that_lost_its_cookie_gets_its_settings_back_by_its_name(night, floor):
    old, new = Screen(night, "Bar").show("prizes"), Unpaired()
    Speaker.objects.create(television=old.row, volume=40)
    sent = {"code": new.code, "name": "bar"}
    assert "will take its place" in floor.refused("television-pair", night.venue.code, **sent)
    floor.do("television-pair", night.venue.code, sure=1, **sent)

    assert f'data-topic="prizes:{night.event_id}"' in new.page("television").text
    assert "slide-code" in old.browser().page("television").text
    assert list(night.venue.televisions.values_list("pk", "name")) == [(new.pk, "Bar")]  # so its page carries on
    assert list(Speaker.objects.values_list("television", "volume")) == [(new.pk, 40)]


def test_unpairing_asks_first_and_sends_it_back_to_a_code(night, floor):
    screen = Screen(night)
    assert "go back to showing a code" in floor.refused("television-unpair", night.venue.code, television=screen.pk)
    floor.do("television-unpair", night.venue.code, television=screen.pk, sure=1)

    assert screen.browser().get(reverse("television-door-code", args=[screen.pk])).status_code == 403
    assert "slide-code" in screen.browser().page("television").text
    assert "not paired here" in floor.refused("television-unpair", night.venue.code, television=screen.pk, sure=1)


def test_another_venues_staff_cannot_reach_it(night, floor):
    theirs = Screen(Night(now=None))
    for route in ("show", "rotate", "rename", "show-name", "unpair"):
        sent = {"television": theirs.pk, "view": "board", "seconds": 9, "name": "Ours", "sure": 1}
        assert "not paired here" in floor.refused(f"television-{route}", night.venue.code, **sent)
    assert floor.get(reverse("television-show-sheet", args=[night.venue.code, theirs.pk])).status_code == 404


def test_renaming_keeps_names_apart_and_asks_before_replacing_an_unseen_one(night, floor):
    screen, _ = Screen(night, "Bar"), Screen(night, "Door")

    def rename(name, seen="Bar"):
        return floor.tap("television-rename", night.venue.code, television=screen.pk, name=name, seen=seen)["message"]

    assert rename("DOOR") == "Another television is called Door."
    assert "Type a name" in rename(" ")
    assert "at most 40" in rename("x" * 41)
    assert rename("Stage") == rename("Stage") == "It is called Stage."
    assert "Somebody else has just renamed it Stage" in rename("Garden")
    assert screen.row.name == "Stage"


def test_it_shows_the_door_codes_of_its_own_events_and_renews_its_cookie():
    first = Night(now=None, rules={"entries.in_person": True})
    second = Night(now=None, venue=first.venue, name="Second", rules={"entries.in_person": True})
    screen = Screen(first)

    def shown(*slides):
        answer = screen.show(*slides).browser().page("television-door-code", screen.pk)
        assert answer.cookies[TELEVISION_COOKIE]["max-age"] > 365 * 24 * 60 * 60
        return answer.context["door_codes"]

    with time_machine.travel(now := timezone.now(), tick=False):
        one, other = (door_codes.current(night.event, now) for night in (first, second))
        assert shown("board") == []
        assert shown(slide("waitlist", second)) == [("", other)]
        assert shown(slide("clocks", first, second)) == [("Sample night", one), ("Second", other)]
        assert other[3:] not in fragments.render(topics.television_banners(screen.pk), now)


def test_staff_are_told_only_when_one_goes_silent_or_comes_back():
    night, watcher = Night(), Watcher()
    screen, topic = Screen(night), topics.televisions(night.venue.pk)
    contact.ROLL.heard.clear()
    roll_call = RollCall(contact.ROLL, night.now)

    def run(seconds, *, is_on):
        """How often the staff's list was drawn again, and whether it now says that all is well."""
        drawn = 0
        for _ in range(seconds // 5):
            night.wait(seconds=5)
            outages.beat(Pulse.Part.SERVER, night.now)
            if is_on:
                contact.hear(screen.pk)
            roll_call(night.now)
            drawn += len(watcher.catch_up([topic], night.now))
        return drawn, "In touch" in watcher.shown[topic].html

    assert run(45, is_on=True) == (1, True)
    assert run(45, is_on=False) == (1, False)
    assert run(15, is_on=True) == (1, True)


def test_a_server_that_is_full_of_phones_still_has_room_for_a_television():
    capacity = Capacity(40)
    capacity.screens.update(range(capacity.most_screens))
    asked = [(b"/live/play/code/", True), (b"/tv", False), (b"/live/television/1/", True)]
    assert [has_room(capacity, path, is_socket=is_socket) for path, is_socket in asked] == [False, True, True]
