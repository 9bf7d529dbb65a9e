"""A phone asks to be a listed player's, and the floor approves."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tables.desk.services import desk
from tables.floor.screens.floor import project
from tables.floor.services import busts, ending
from tables.live.store import Reader, for_one_use
from tables.models import PhoneClaim
from tables.reports.selectors import claims
from tables.reports.services import answering, claiming
from tests.factories import Night
from tests.web import Visitor
from tournaments.accounts.services import links
from tournaments.core.access import PHONE_COOKIE
from tournaments.models import Entry, Link, Phone, Player
from tournaments.players.services import players
from tournaments.tokens import new_token

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    night = Night(rulebook="friendly", now=None)
    night.add("Ada Quill")
    night.add("Bo")
    return night


def entry(name):
    return Entry.objects.get(player__name=name)


def phone_at(night, *, can_confirm=True):
    phone = Visitor(can_confirm=can_confirm)
    phone.page("play", night.code)
    return phone


def claim(night, name, phone=None):
    (phone := phone or phone_at(night)).do("claim-name", night.code, entry=entry(name).pk)
    return phone, PhoneClaim.objects.latest("pk")


def asked(night):
    return [one.name for one in project(Reader(for_one_use(), timezone.now()), night.event_id).players.phones]


def test_a_listed_name_grants_nothing_until_the_floor_approves_and_undo_takes_it_back(night):
    phone, floor = phone_at(night), Visitor(night.director)
    assert "I am Ada Quill" in phone.tap("register", night.code, name="ada quill")["sheet"]
    claim(night, "Ada Quill", phone)
    _, made = claim(night, "Ada Quill", phone)
    assert (asked(night), Phone.objects.count(), Entry.objects.count()) == (["Ada Quill"], 0, 2)
    assert "not yours" in phone.refused("withdraw", night.code, entry=made.entry_id)
    assert "Another phone" in phone_at(night).refused("claim-name", night.code, entry=made.entry_id)

    floor.do("approve-claim", night.code, claim=made.pk)
    assert "Cancel my entry" in phone.page("play", night.code).text
    assert "approved already" in floor.refused("approve-claim", night.code, claim=made.pk)
    assert "cannot be chosen" in phone_at(night).refused("claim-name", night.code, entry=made.entry_id)
    assert "is Ada Quill's" in phone.refused("claim-name", night.code, entry=entry("Bo").pk)
    assert "Ada Quill" not in phone_at(night).page("listed-sheet", night.code).text

    floor.do("undo", night.code, log=night.event.log.get(action="phone_approved").pk)
    assert (asked(night), Phone.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, ["Ada Quill"]) for typed in ("ADA", "Áda Q.", "Quill, Ada", "AdaQuill")),
        ("Bo Tarn", ["Bo"]),
        *((typed, []) for typed in ("Ada Marl", "Cy", " ", "?")),
    ],
)
def test_a_name_is_found_as_a_friend_would_type_it(night, typed, meant):
    assert [one.name for one in claims.alike(night.event, typed, night.event.starts_at)] == meant


def test_a_namesake_and_a_program_still_sign_up(night):
    phone_at(night).do("register", night.code, name="Bo", somebody_else=1)
    phone_at(night, can_confirm=False).do("register", night.code, name="Bo")
    assert sorted(one.name for one in Entry.objects.all()) == ["Ada Quill", "Bo", "Bo (2)", "Bo (3)"]


@pytest.mark.parametrize("typed", ["cy marl", "Cy"])
def test_a_second_browser_is_warned_and_cannot_ask_for_a_name_that_has_a_phone(night, typed):
    phone_at(night).do("register", night.code, name="Cy Marl")
    question = phone_at(night).tap("register", night.code, name=typed)["sheet"]
    assert ("another phone or browser" in question, "I am Cy" in question) == (True, False)
    assert Entry.objects.count() == 3


def test_a_name_that_is_too_long_is_refused_and_compared_with_nobody(night):
    assert "at most 60" in phone_at(night).refused("register", night.code, name="Bo " * 1_000)


def regular(night, name):
    """A player from an earlier night, and their phone."""
    player = Player.objects.create(organisation=night.venue.organisation, name=name, created_at=timezone.now())
    phone = phone_at(night)
    players.recognise(player, phone.cookies[PHONE_COOKIE].value)
    return player, phone


def merge(night, keep, duplicate):
    Visitor(night.director).do("merge-player", night.venue.code, keep.pk, duplicate=duplicate.pk, sure=1)


def test_a_known_phone_is_warned_of_a_like_name_and_a_merge_gives_it_that_entry(night):
    ada, phone = regular(night, "Ada")
    question = phone.tap("register", night.code)["sheet"]
    assert ("<b>Ada Quill</b>" in question, "I am Ada Quill" in question, Entry.objects.count()) == (True, False, 2)
    merge(night, entry("Ada Quill").player, ada)
    assert "You are registered" in phone.page("play", night.code).text
    regular(night, "Ada Q")[1].do("register", night.code)  # Ada Quill has a phone now
    regular(night, "Bo Tarn")[1].do("register", night.code, somebody_else=1)


def test_undoing_an_approval_tells_the_phone_and_drops_what_it_reported():
    night = Night.at_tables({1: 3}, rulebook="friendly", now=None)
    mistaken, floor = night.seated()[0], Visitor(night.director)
    phone, made = claim(night, mistaken.name)
    floor.do("approve-claim", night.code, claim=made.pk)
    phone.do("make-report", night.code, entry=mistaken.pk, kind="bust")
    floor.do("undo", night.code, log=night.event.log.get(action="phone_approved").pk)
    mistaken.refresh_from_db()
    assert (mistaken.reports.get().status, mistaken.bust_claimed, mistaken.in_play) == ("lapsed", False, True)
    assert "was approved, and then undone" in phone.page("play", night.code).text
    _, again = claim(night, mistaken.name, phone)
    floor.do("approve-claim", night.code, claim=again.pk)
    assert "I am out" in phone.page("play", night.code).text


@pytest.mark.parametrize("overtake", ["erasure", "merge", "a phone from another night"])
def test_a_request_stops_showing_when_it_is_overtaken_from_outside_the_event(overtake):
    night = Night.at_tables({1: 3}, rulebook="friendly", now=None)
    night.bust(out := night.seated()[0])
    phone, made = claim(night, out.name)
    if overtake == "erasure":
        Visitor(night.director).do("erase-player", night.venue.code, out.player_id, overrule=1, sure=1, reason="Asked")
    elif overtake == "merge":
        merge(night, regular(night, "Cy")[0], out.player)
    else:
        players.recognise(out.player, new_token())
    page = phone.page("play", night.code).text
    assert (asked(night), "Waiting for approval" in page, "Erased" in page) == ([], False, False)
    assert "no longer applies" in Visitor(night.director).tap("approve-claim", night.code, claim=made.pk)["message"]
    assert not Phone.objects.filter(token_digest=made.token_digest).exists()


def connect_by_link(change):
    token = desk.phone_link(change, entry("Bo"))
    return desk.connect_phone(change, links.find(Link.Kind.PHONE, token, change.now), new_token())


@pytest.mark.parametrize(
    "overtake",
    [
        connect_by_link,
        lambda change: answering.allow(change, allowed=False),
        ending.cancel_event,
        lambda change: desk.cancel(change, entry("Bo"), Entry.Why.REMOVED),
    ],
)
def test_a_request_lapses_when_it_is_overtaken(night, overtake):
    phone, made = claim(night, "Bo")
    night.do(overtake)
    night.refuses(lambda change: claiming.approve(change, made.pk), "no longer applies")
    assert "Waiting for approval" not in phone.page("play", night.code).text
    assert asked(night) == []


def test_a_phone_has_one_request_at_a_time_and_only_a_few(night):
    phone = phone_at(night)
    for name in ("Bo", "Ada Quill", "Bo", "Ada Quill", "Bo"):
        claim(night, name, phone)
    assert "5 times" in phone.refused("claim-name", night.code, entry=entry("Ada Quill").pk)
    assert asked(night) == ["Bo"]
    phone.do("register", night.code, name="Cy")
    assert asked(night) == []


def test_new_cookies_do_not_get_round_the_limit(night, monkeypatch):
    monkeypatch.setattr(claiming, "MOST_UNAPPROVED_IN_ALL", 2)
    for _ in range(2):
        claim(night, "Bo")[0].do("withdraw-claim", night.code)
    assert "Too many phones" in phone_at(night).refused("claim-name", night.code, entry=entry("Bo").pk)


def test_a_phone_can_be_connected_to_settle_up_but_not_days_later():
    night = Night.at_tables({1: 2}, rulebook="friendly", now=None)
    loser, _ = night.seated()
    night.do(lambda change: busts.bust(change, change.entry(loser.pk).seat.table, {loser.pk: None}))
    night.do(ending.finish)
    _, made = claim(night, loser.name)
    assert asked(night) == [loser.name]
    night.now = made.at + timedelta(days=1)  # the host sees it in the morning
    night.do(lambda change: claiming.approve(change, made.pk))
    assert loser.player.phones.count() == 1
    assert len(claims.choices(night.event, made.at)) == 1
    assert claims.choices(night.event, made.at + timedelta(days=1)) == []
