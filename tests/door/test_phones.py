"""What an open phone shows after an edit, and when another phone is connected."""

import re

import pytest
from django.urls import reverse

from tests import watching
from tests.cash.game import CashGame
from tests.door.phones import entry_of, phone, sees
from tests.factories import Night
from tests.web import Visitor
from tournaments.core import topics
from tournaments.events.services import events
from tournaments.tokens import new_token

pytestmark = pytest.mark.django_db


def shown(visitor, night):
    return re.search(r'name="shown" value="(\w+)"', visitor.page("play", night.code).text)[1]


def edit(night, **terms):
    night.do(lambda change: events.edit(change, terms) or "")


def link_for(night, name):
    answer = Visitor(night.director).do("new-phone", night.code, entry=entry_of(night, name).pk)
    return re.search(r"/phone/(\w+)/", answer["sheet"])[1]


def test_a_sign_up_at_a_price_that_was_not_shown_is_refused_with_the_new_one():
    night = Night(now=None, buy_in=2000, fee=0)
    mine = phone(night)
    before = shown(mine, night)
    edit(night, name="Sample renamed", capacity=30)
    assert shown(mine, night) == before
    edit(night, buy_in=5000)
    assert "It now costs $50" in mine.refused("register", night.code, name="Sample Ada", shown=before)
    assert not night.venue.organisation.players.exists()
    mine.do("register", night.code, name="Sample Ada", shown=shown(mine, night))
    phone(night).do("register", night.code, name="Sample program")


def test_a_recognised_phone_is_stopped_by_a_new_date():
    night = Night(now=None)
    mine, next_week = phone(night, "Sample Ada"), Night(venue=night.venue, now=None)
    before = shown(mine, next_week)
    edit(next_week, starts_at=night.event.starts_at.replace(year=2030, month=7, day=1, hour=18, minute=0))
    assert "starts on 01 Jul at 19:00" in mine.refused("register", next_week.code, shown=before)


def test_an_edit_reaches_the_heading_and_the_form_of_open_phones():
    night = Night(now=None)
    page, before = phone(night).page("play", night.code).text, watching.versions(topics.terms(night.event_id))
    edit(night, name="Sample renamed")
    for name, version in watching.versions(topics.terms(night.event_id)).items():
        assert f'data-topic="{name}"' in page
        assert version > before[name]


def test_the_old_phone_works_until_the_link_is_used_and_is_then_told():
    night = Night(now=None)
    old, new = phone(night, "Sample Ada"), phone(night)
    token = link_for(night, "Sample Ada")
    assert "You are registered" in sees(old, "play", night.code)
    new.do("connect-phone", token)
    page = old.page("play", night.code).text
    assert "Another phone has taken over" in page
    assert ("Sample Ada" in page, 'name="name"' in page) == (False, False)
    assert "signed up already" in old.refused("register", night.code, name="sample ada")
    assert "not yours" in old.refused("withdraw", night.code, entry=entry_of(night, "Sample Ada").pk)

    old.do("connect-phone", link_for(night, "Sample Ada"))
    assert "You are registered" in sees(old, "play", night.code)
    new.do("forget", night.code)
    assert "Your name" in sees(new, "play", night.code)


def test_a_link_opened_on_the_players_own_phone_changes_nothing():
    night = Night(now=None)
    mine = phone(night, "Sample Ada")
    mine.do("connect-phone", link_for(night, "Sample Ada"))
    assert "You are registered" in sees(mine, "play", night.code)
    assert not entry_of(night, "Sample Ada").player.replaced_phones.exists()


def test_a_link_asks_before_it_takes_over_a_phone_that_holds_another_entry():
    night = Night(now=None)
    night.add("Sample Ada")
    bobs, token = Visitor(can_confirm=True), link_for(night, "Sample Ada")
    bobs.page("play", night.code)
    bobs.do("register", night.code, name="Sample Bob")
    assert "This phone holds Sample Bob's entry" in sees(bobs, "connect-phone", token)
    assert "another player's entry" in bobs.refused("connect-phone", token)
    assert "Sample Bob's entry stands" in bobs.do("connect-phone", token, sure=1)["message"]
    assert night.names("active") == ["Sample Ada", "Sample Bob"]


def test_a_tap_whose_reply_was_lost_is_not_told_that_the_link_is_spent():
    night = Night(now=None)
    night.add("Sample Ada")
    mine, token, key = phone(night), link_for(night, "Sample Ada"), new_token()
    assert mine.do("connect-phone", token, key=key) == mine.do("connect-phone", token, key=key)
    assert phone(night).post(reverse("connect-phone", args=[token])).status_code == 410


def test_the_cash_lists_tell_a_replaced_phone_too():
    night = Night(now=None)
    game, old = CashGame(venue=night.venue, now=None, table=20), phone(night, "Sample Ada")
    old.do("cash-join", game.code, declared=1)
    phone(night).do("connect-phone", link_for(night, "Sample Ada"))
    assert "Another phone has taken over" in sees(old, "cash-lists", night.venue.code)
    assert "signed up already" in old.refused("cash-join", game.code, name="Sample Ada", declared=1)
