import re

import pytest
from django.urls import reverse

from tests.factories import Night
from tests.web import Visitor

pytestmark = pytest.mark.django_db


def phone(night, name=None):
    visitor = Visitor()
    visitor.page("play", night.code)
    if name:
        visitor.do("register", night.code, name=name)
    return visitor


def test_a_phone_is_recognised_at_the_next_event_and_needs_no_name():
    night = Night(now=None)
    mine = phone(night, "Sample Ada")
    next_week = Night(venue=night.venue, now=None)
    assert "Hello, Sample Ada" in mine.page("play", next_week.code).text
    mine.do("register", next_week.code)
    assert next_week.event.entries.get().player == night.event.entries.get().player


def test_typing_somebodys_name_does_not_give_their_entry():
    night = Night(now=None)
    phone(night, "Sample Ada")
    other = phone(night, "Sample Ada")
    first = night.event.entries.get(number=1)
    assert "Sample Ada (2)" in other.page("play", night.code).text
    assert other.refused("withdraw", night.code, entry=first.pk) == "That entry is not yours."


def test_a_browser_without_cookies_is_told_so_and_takes_no_place():
    night = Night(now=None)
    assert "cookies" in Visitor().refused("register", night.code, name="Sample Ada")
    assert not night.event.entries.exists()


def test_the_desks_link_moves_an_entry_to_a_new_phone_once():
    night = Night(now=None)
    lost, new = phone(night, "Sample Ada"), Visitor()
    answer = Visitor(night.director).do("new-phone", night.code, entry=night.event.entries.get().pk)
    token = re.search(r"/phone/(\w+)/", answer["sheet"])[1]
    assert "Are you Sample Ada?" in new.page("connect-phone", token).text
    new.do("connect-phone", token)
    assert "You are registered" in new.page("play", night.code).text
    assert "Sample Ada" not in lost.page("play", night.code).text
    assert lost.get(reverse("connect-phone", args=[token])).status_code == 410


def test_the_public_list_shows_coming_events_and_how_full_they_are():
    night = Night(now=None, capacity=2, name="Sample full")
    night.add_many(3)
    Night(venue=night.venue, now=None, name="Sample open")
    Night(now=None, name="Sample elsewhere")
    page = Visitor().page("events", night.venue.code).text
    assert ("Full, 1 waiting" in page, "40 seats left" in page, "Sample elsewhere" in page) == (True, True, False)


def test_the_codes_page_notices_the_first_phone():
    night = Night(now=None)
    director = Visitor(night.director)
    director.page("play", night.code)
    assert "No phone has got through" in director.page("codes", night.code).text
    Visitor().get(reverse("play", args=[night.code]), REMOTE_ADDR="192.0.2.7")
    assert "A phone has reached" in director.page("codes", night.code).text
