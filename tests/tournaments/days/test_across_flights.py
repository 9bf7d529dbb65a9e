"""Entering a tournament's flights, at every door."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules_engine.rules.penalties import Kind, Penalty
from tables.desk.services import desk
from tables.floor.screens import room
from tables.floor.services import comebacks, ending, penalties
from tables.live.store import Reader, for_one_use
from tables.seating.services import seats
from tests.days import Days, bag_up, draw_day, open_day
from tests.factories import CHECKED
from tests.web import Visitor
from tournaments.core.change import change_venue
from tournaments.entries.selectors import field, reentries
from tournaments.entries.services import entries
from tournaments.events.services import clock, events, schedule
from tournaments.imports.services import player_imports
from tournaments.models import Day, Entry, Event, Payment, Player
from tournaments.players.services import players, records

pytestmark = pytest.mark.django_db


def play(night, *names):
    added = [night.add(name) for name in names]
    night.draw()
    night.do(clock.start)
    return added


def walks_in(entry, *, paid=True):
    return lambda change: desk.walk_in(change, Player.objects.get(pk=entry.player_id), paid=paid, word=CHECKED)


def enter(night, entry, **options):
    night.do(walks_in(entry, **options))
    return night.event.entries.latest("number")


def a_day_later(night):
    Event.objects.filter(pk=night.event_id).update(starts_at=night.event.starts_at + timedelta(hours=12))


def test_somebody_who_busts_re_enters_in_another_flight_up_to_the_limit():
    first, second, third = Days(3, reentries=1, buy_in=10_000).flights
    ada, *_ = play(first, "Ada", "Bo", "Cy")
    first.bust(ada)
    again = enter(second, ada)
    assert again.payments.get().kind == Payment.Kind.REENTRY
    play(second, "Di", "Ed")
    second.bust(again)

    third.refuses(walks_in(ada), "Ada has played in day 1A and 1B. This event allows 1 re-entry a player.")
    third.refuses(lambda change: player_imports.register_players(change, [ada.player]), "allows 1 re-entry")
    first.catch_up()
    first.refuses(walks_in(ada), "allows 1 re-entry")
    assert "allows 1 re-entry" in reentries.reentry_refusal(third.event, ada.player_id)
    third.do(walks_in(ada), overrule=True, reason="Sample reason")
    assert len(third.logged("overruled")) == 1


def test_a_phone_is_held_to_the_same_limit():
    first, second = Days(reentries=0).flights
    ada = first.sign_up("Ada")
    play(first, "Bo", "Cy")
    first.bust(ada)
    second.refuses(lambda change: desk.sign_up(change, "Ada", ""), "has no re-entry", staff=None)


def test_a_cancelled_flight_does_not_count():
    first, second = Days(reentries=0).flights
    ada, *_ = play(first, "Ada", "Bo", "Cy")
    first.bust(ada)
    first.do(ending.cancel_event, reason="Sample reason")
    assert enter(second, ada).status == Entry.Status.ACTIVE


def test_a_disqualification_reaches_a_place_that_was_already_held():
    first, second = Days(reentries=None, buy_in=100).flights
    ada, *_ = play(first, "Ada", "Bo", "Cy")
    held = enter(second, ada, paid=False)
    first.do(first.on(ada, penalties.give, "Abuse", Penalty(Kind.DISQUALIFICATION), ""))

    second.refuses(second.on(held, desk.take_payment), "disqualified")
    second.refuses(second.on(held, desk.admit, paid=True), "disqualified")
    second.add_many(2)
    assert "1 was left out. Ada has played in day 1A. A disqualified" in second.draw().message
    second.refuses(second.on(held, seats.seat_late), "disqualified")


def test_a_player_holds_places_in_two_flights_and_plays_in_one_at_a_time():
    first, second = Days(reentries=None, buy_in=100).flights
    ada, *_ = play(first, "Ada", "Bo", "Cy")
    play(second, "Di", "Ed")
    assert "has no seat yet. Ada is still playing in day 1A." in second.do(walks_in(ada)).message
    held = second.event.entries.get(player=ada.player)
    second.refuses(second.on(held, seats.seat_late), "still playing", overrule=True, reason="Sample reason")

    bust = first.bust(ada)
    second.do(second.on(held, desk.admit, paid=False))
    assert second.spot(held)
    assert "still playing in day 1B" in first.undo(bust).message
    first.refuses(first.on(ada, comebacks.reinstate, 100), "still playing in day 1B", reason="Sample reason")


def test_a_bust_cannot_be_undone_once_its_player_has_played_another_flight():
    first, second = Days(reentries=None).flights
    ada, *_ = play(first, "Ada", "Bo", "Cy")
    bust = first.bust(ada)
    second.wait(minutes=5)
    again = enter(second, ada)
    assert first.undo(bust).ok  # a place alone is no obstacle
    bust = first.bust(ada)
    play(second, "Di", "Ed")
    second.bust(again)
    assert "has played in day 1B since" in first.undo(bust).message


def test_a_seat_that_was_drawn_days_ahead_stops_nothing_until_both_would_be_played():
    first, second = Days(rules={"money.seat_on_payment": True}, reentries=None, buy_in=100).flights
    a_day_later(second)
    early, *_ = second.add_many(3)
    ada = enter(first, early)
    play(first, "Bo", "Cy")
    assert first.spot(ada) and second.spot(early)
    second.catch_up()
    second.refuses(clock.start, "is still playing in day 1A. Cancel their entry in this flight first.")
    first.bust(ada)
    second.do(clock.start)


def test_two_draws_for_the_same_hour_seat_a_player_once():
    first, second = Days(reentries=None).flights
    ada, _ = first.add("Ada"), first.add("Bo")
    held = enter(second, ada)
    second.add_many(2)
    first.draw()
    assert "Ada has a seat in day 1A" in second.draw().message
    assert second.spot(held) is None


def test_the_waitlist_passes_over_somebody_who_is_playing_and_calls_them_once_they_are_out():
    first, second = Days(reentries=None, capacity=3).flights
    ada, *_ = play(first, "Ada", "Bo", "Cy")
    di, *_ = play(second, "Di", "Ed", "Flo")
    enter(second, ada)
    second.bust(di)
    assert second.names("waiting") == ["Ada"]
    first.bust(ada)
    second.catch_up(seconds=1)
    assert second.names("waiting") == []


def test_where_the_first_bag_is_the_only_one_a_player_gets_no_further_entry_seat_or_held_seat():
    rules = {"days.several_bags": "first", "entries.held_seats": True}
    first, second = Days(rules=rules, reentries=None, capacity=4, held_seats=1).flights
    ada, bo, cy = play(first, "Ada", "Bo", "Cy")
    held = enter(second, ada)
    second.add_many(2)
    waiting = enter(second, bo)
    bag_up(first, {ada: 14_000, bo: 6_000, cy: 10_000})

    second.catch_up()
    refusal = second.refuses(walks_in(cy), "Cy has bagged 10,000 in day 1A.", overrule=True, reason="Sample reason")
    assert refusal.rule == "A player who has bagged may not enter another flight."
    second.refuses(second.on(waiting, entries.give_held_seat), "Bo has bagged")
    assert "Ada has bagged 14,000" in second.draw().message
    second.cancel(held)
    assert second.names("waiting") == ["Bo"]


@pytest.mark.parametrize(("rule", "words"), [("best", "largest bag plays"), ("sum", "added together")])
def test_somebody_who_has_bagged_is_told_what_another_bag_would_mean(rule, words):
    first, second = Days(rules={"days.several_bags": rule}, reentries=1, buy_in=100).flights
    ada, _ = play(first, "Ada", "Bo")
    bag_up(first)
    told = second.do(walks_in(ada)).rule
    assert told.startswith("Ada has bagged 10,000 in day 1A.") and words in told
    assert second.event.payments.get().kind == Payment.Kind.REENTRY


def test_a_later_day_takes_no_entries_and_is_not_started_as_an_event():
    [later] = Days().later
    later.catch_up(minutes=1)
    assert not later.event.entry_open
    later.refuses(lambda change: desk.sign_up(change, "Ada", "Ada"), "Day 2 takes no entries.", staff=None)
    later.refuses(lambda change: schedule.override_entry(change, is_open=True), "takes no entries")
    later.refuses(lambda change: seats.draw(change, everyone=True), "from the bags")
    later.refuses(clock.start, "from the bags")


def test_a_later_day_that_stays_open_takes_anybody_but_those_with_a_bag():
    days = Days(reentries=None)
    (first, second), [later] = days.flights, days.later
    Day.objects.filter(event=later.event_id).update(takes_entries=True)
    later.do(lambda change: "")
    ada, bo, cy = play(first, "Ada", "Bo", "Cy")
    later.refuses(walks_in(ada), "Ada is in day 1A.")
    bag_up(first, {ada: 20_000, bo: 10_000})
    later.refuses(walks_in(ada), "Ada has a bag from day 1A", overrule=True, reason="Sample reason")
    enter(later, cy)
    second.refuses(walks_in(cy), "Cy is registered for day 2.")

    second.do(ending.cancel_event)
    draw_day(later)
    first.refuses(walks_in(cy), "bagged")
    open_day(later)
    assert sorted(entry.name for entry in later.seated()) == ["Ada", "Bo", "Cy"]
    later.refuses(walks_in(ada), "already in this event")


def test_namesakes_have_one_number_on_every_day_and_keep_apart_after_a_merge():
    days = Days(reentries=None)
    first, second = days.flights
    one, other = first.add("Sam Lee"), second.add("Sam Lee")
    assert (other.name, enter(first, other).name, enter(second, one).name) == ("Sam Lee (2)", "Sam Lee (2)", "Sam Lee")
    bo = first.add("Bo")
    again = enter(second, bo)
    first.do(first.on(bo, desk.rename, "Sam Lee"))
    assert Entry.objects.get(pk=again.pk).name == "Sam Lee (3)"

    keep, duplicate = first.add("Jo").player, second.add("Jo").player
    assert change_venue(first.ask(), days.venue.pk, lambda c: records.merge(c, keep, duplicate), alone=True).ok
    assert {entry.name for entry in keep.entries.all()} == {"Jo"}


def test_the_desk_sees_what_a_player_has_done_on_other_days_before_it_takes_their_money():
    days = Days(reentries=1, now=None)
    first, second = days.flights
    ada, bo, cy = play(first, "Sample Ada", "Sample Bo", "Sample Cy")
    bag_up(first, {ada: 19_000, bo: 11_000})
    page = Visitor(days.director).page("desk-find", second.code, q="sample").text
    assert "bagged 19,000 in day 1A" in page and "out in day 1A" in page

    again = enter(second, cy)
    di, *_ = play(second, "Di", "Ed", "Flo")
    second.bust(again)
    second.bust(di)
    tiles = room.project(Reader(for_one_use(), timezone.now()), second.event_id).roster.tiles
    assert [tile.name for tile in tiles if "may-return" in tile.style] == ["Di"]


def test_a_list_is_registered_without_those_whom_another_flight_keeps_out():
    first, second = Days(reentries=0).flights
    out, *_ = play(first, "Ann", "Bo", "Cy")
    first.bust(out)
    done = second.do(
        lambda change: player_imports.register_players(change, [out.player, players.create(change, "Dee")])
    )
    assert done.message == "1 is registered. Left out: Ann has played in day 1A. This event has no re-entry."
    assert second.names(Entry.Status.ACTIVE) == ["Dee"]


def test_a_flight_is_not_reopened_while_one_of_its_players_sits_in_another():
    first, second = Days().flights
    ann, _ = play(first, "Ann", "Bo")
    ended = bag_up(first)
    enter(second, ann)
    play(second, "Cy")
    assert first.undo(ended).message == "Ann is still playing in day 1B."
    bag_up(second)
    assert first.undo(ended).ok


def test_a_new_price_reaches_the_tabs_of_every_flight():
    first, second = Days(rules={"money.tabs": True}, buy_in=1_000).flights
    first.add("Ann", paid=False)
    second.add("Bo", paid=False)
    first.do(lambda change: events.edit(change, {"buy_in": 2_500}) or "")
    assert field.summary(second.event).pool == 5_000
