"""One visitor with fresh cookies."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tables.desk.services import desk
from tests.cash.game import CashGame
from tests.door.phones import entry_of, phone, sees
from tests.factories import Night, StaffFactory
from tests.web import Visitor
from tournaments.core.filters import epoch
from tournaments.entries import door_codes
from tournaments.entries.selectors import bursts
from tournaments.models import Role

pytestmark = pytest.mark.django_db
VISITOR, ELSEWHERE, RUSH = "192.0.2.7", "192.0.2.99", "new names signed up in a rush"


def flood(night, count, first=0):
    return [phone(night, f"Madeup {number}", VISITOR) for number in range(first, first + count)]


def ticked(staff, night):
    return [entry.pk for entry in staff.page("burst-sheet", night.code).context["ticked"]]


def test_a_burst_is_seen_removed_in_one_step_and_put_back_by_undo():
    last_week = Night(now=None)
    regular = phone(last_week, "Sample regular", VISITOR)
    last_week.do(last_week.on(entry_of(last_week, "Sample regular"), desk.admit, paid=True))
    night = Night(venue=last_week.venue, now=None, capacity=6)
    staff = Visitor(StaffFactory(venue=night.venue, role=Role.DESK))
    flood(night, 8)
    regular.do("register", night.code)
    phone(night, "Sample newcomer", ELSEWHERE)
    phone(night, "Sample unticked", VISITOR)
    flood(night, 4, first=8)
    assert f"13 {RUSH}" in sees(staff, "desk", night.code)
    assert f"13 {RUSH}" in sees(Visitor(night.director), "floor", night.code)
    chosen = [pk for pk in ticked(staff, night) if pk != entry_of(night, "Sample unticked").pk]
    staff.do("pay", night.code, entry=entry_of(night, "Madeup 3").pk)
    before = night.names("active"), night.names("waiting")

    removed = staff.do("remove-burst", night.code, entry=chosen)
    assert removed["message"] == "11 sign-ups are removed. 1 stayed, having been seen at the desk."
    assert night.names("active") == ["Madeup 3", "Sample regular", "Sample newcomer", "Sample unticked"]
    for page in (("players", night.venue.code), ("duplicates", night.venue.code), ("desk", night.code)):
        assert "Madeup 1" not in sees(Visitor(night.director), *page)
    assert "gone already" in staff.refused("remove-burst", night.code, entry=chosen)

    staff.do("undo", night.code, log=removed["undo"]["values"].removeprefix("log="))
    assert (night.names("active"), night.names("waiting")) == before
    assert "Madeup 1" in sees(staff, "players", night.venue.code)


def test_names_that_were_drawn_give_up_their_seats_and_a_real_one_can_sign_up_again():
    night = Night(now=None)
    night.add_many(2)
    staff, real = Visitor(night.director), flood(night, 10)[0]
    night.draw()
    staff.do("remove-burst", night.code, entry=ticked(staff, night))
    assert len(night.seated()) == 2
    assert "looked made up" in sees(real, "play", night.code)
    real.do("register", night.code)
    assert "Madeup 0" in sees(staff, "players", night.venue.code)


def test_a_crowd_that_staff_have_kept_is_not_asked_about_again():
    night = Night(now=None)
    staff = Visitor(night.director)
    flood(night, 9)
    assert RUSH not in sees(staff, "desk", night.code)
    flood(night, 1, first=9)
    seen = entry_of(night, "Madeup 9").pk
    flood(night, 10, first=10)
    assert "one by one" in Visitor(night.director, can_confirm=True).refused("keep-burst", night.code, seen=seen)
    staff.do("keep-burst", night.code, seen=seen)
    assert f"10 {RUSH}" in sees(staff, "desk", night.code)
    assert len(night.names("active")) == 20


@pytest.mark.parametrize(("addresses", "seconds", "found"), [(1, 240, 20), (1, 360, 0), (20, 2, 20), (20, 30, 0)])
def test_a_burst_is_steady_from_one_address_or_very_fast_from_many(addresses, seconds, found):
    night = Night()
    for number in range(20):
        night.wait(seconds=seconds)
        night.do(lambda c, n=number: desk.sign_up(c, str(n), f"Madeup {n}", address=str(n % addresses)), staff=None)
    assert len(bursts.burst(night.event)) == found


def test_the_limit_stops_one_visitor_and_not_the_room_the_regulars_or_other_addresses():
    last_week = Night(now=None)
    regular = phone(last_week, "Sample regular", VISITOR)
    last_week.do(last_week.on(entry_of(last_week, "Sample regular"), desk.admit, paid=True))
    night = Night(venue=last_week.venue, now=None, rules={"entries.newcomers_per_address": 2})
    first, _ = flood(night, 2)
    first.do("withdraw", night.code, entry=entry_of(night, "Madeup 0").pk)
    assert "code on the room's screen" in phone(night, None, VISITOR).refused("register", night.code, name="Madeup 2")
    assert "wrong" in phone(night, None, VISITOR).refused("register", night.code, name="Madeup 2", code="1")
    assert not night.venue.organisation.players.filter(name="Madeup 2").exists()
    first.do("register", night.code)
    regular.do("register", night.code)
    phone(night, "Sample at home", ELSEWHERE)
    code = door_codes.current(night.event, timezone.now())
    assert f"{code[:3]} {code[3:]}" in sees(Visitor(night.director), "door-code", night.code)
    assert sees(Visitor(), "door-code", night.code) == ""
    for number in range(12):
        phone(night, f"Sample in the room {number}", VISITOR, code=code)
    assert len(night.names("active")) == 16


def test_a_cash_games_list_is_cleared_the_same_way():
    game = CashGame(now=None)
    staff = Visitor(game.director)
    for number in range(11):
        phone(game).do("cash-join", game.code, name=f"Madeup {number}", declared=1)
    game.add("Sample real")
    assert f"11 {RUSH}" in sees(staff, "cash-floor", game.venue.code)
    staff.do("remove-burst", game.code, entry=ticked(staff, game))
    assert (game.names("active"), game.names("waiting")) == (["Sample real"], [])


def test_a_screen_shows_a_code_for_just_as_long_as_it_is_taken():
    night = Night(now=None, rules={"entries.in_person": True})
    page = Visitor(night.director).page("door-code", night.code)
    code, until = page.context["door_code"], page.context["until"]
    assert f'data-until="{epoch(until)}"' in page.text
    assert door_codes.is_fresh(night.event, code, until - timedelta(seconds=1))
    assert not door_codes.is_fresh(night.event, code, until)
