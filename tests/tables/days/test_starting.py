"""A later day between its opening and its start, and what its screens must leave behind on the day before."""

from datetime import timedelta

import pytest

from rules_engine.room import plans
from rules_engine.room.seating import Spot
from rules_engine.rules.penalties import Kind
from tables.bagging.services import another_day
from tables.cage.screens.results import results_page
from tables.days.services import corrections
from tables.dealer.services import seats_mode
from tables.displays.screens import clock as public_clock
from tables.displays.screens import lobby_seats
from tables.floor.services import comebacks
from tables.floor.sheets.log import log_page
from tables.history.selectors import log
from tables.live import fragments
from tables.live.store import Reader, for_one_use
from tables.seating.selectors import room
from tables.seating.services import seats
from tests.days import Days, bag_up, draw_day, open_day
from tests.dealer import Dealer
from tests.factories import Night
from tests.tables.days.flights import CLOSED, bag_of, entry, play, stacks, start, two_flights
from tests.web import Visitor
from tournaments.core import topics
from tournaments.days.selectors import days as days_of
from tournaments.events.selectors import windows
from tournaments.events.services import clock
from tournaments.models import Action, Day, Penalty

pytestmark = pytest.mark.django_db


def next_day_of(night):
    night.do(lambda change: another_day.add(change, night.now + timedelta(hours=20), 1))
    bag_up(night)
    return Days.night_of(night, days_of.next_day(night.event))


def test_a_move_on_the_day_before_is_not_news_to_somebody_who_has_that_seat_again():
    night = Night.playing(3)
    player, spot = night.seated()[0], Spot(1, 9)

    def move(day):
        """Unless the draw has put them there."""
        held = day.table(1).seats.filter(number=spot.seat).first()
        if held and held.entry != player:
            day.bust(held.entry)
        if (was := day.table(1).seats.get(entry=player).spot) != spot:
            day.do(lambda change: seats.move(change, [plans.Move(player.pk, was, spot)]) and "")

    move(night)
    assert [one.entry for one in room.recent_moves(night.event, night.now)] == [player]
    later = next_day_of(night)
    open_day(later)
    move(later)
    assert room.recent_moves(night.event, night.now) == []


def test_a_time_limit_counts_from_the_start_however_early_the_day_is_opened():
    night = Night.playing(3, time_limit_minutes=50)
    night.catch_up(minutes=20)
    later = next_day_of(night)
    open_day(later)
    later.catch_up(minutes=45)
    assert not later.event.time_up

    started = later.do(clock.resume)
    assert log.words(started.logged) == "Day 2 started"
    assert windows.time_up_at(later.event) == later.now + timedelta(minutes=30)
    assert later.undo(started).ok and windows.time_up_at(later.event) is None

    started = later.do(clock.resume)
    later.next_hand(1)
    assert "Something later depends on that" in later.undo(started).message
    later.do(clock.pause)
    assert log.words(later.do(clock.resume).logged) == "The clock was resumed"


@pytest.mark.soak
@pytest.mark.parametrize("hours", [3, 30])
def test_a_penalty_has_what_was_left_of_it_whether_the_day_starts_early_or_late(hours):
    days = Days(1, **CLOSED)
    [flight], [later] = days.flights, days.later
    start(flight, "Ann", "Bo")
    given = {"kind": Kind.MINUTES, "amount": 10, "offence": "Sample", "at": flight.now}
    penalty = Penalty.objects.create(entry=entry(flight, "Ann"), ends_at=flight.now + timedelta(minutes=10), **given)
    flight.wait(minutes=4)
    bag_up(flight)
    draw_day(later)
    later.now = flight.now + timedelta(hours=hours)
    opened = open_day(later)
    later.wait(minutes=40)
    started = later.do(clock.resume)
    assert Penalty.objects.get().ends_at == later.now + timedelta(minutes=6)
    assert later.undo(started).ok and later.undo(opened).ok
    assert Penalty.objects.get().ends_at == penalty.ends_at


@pytest.mark.soak
def test_the_lobby_lists_the_seats_until_the_start_and_a_hand_for_hand_is_one():
    [later] = two_flights(table_size=2).later
    open_day(later)
    later.catch_up(minutes=40)
    assert len(lobby_seats.listed(Reader(for_one_use(), later.now), later.event_id)) == 4
    assert public_clock.why_standing(Reader(for_one_use(), later.now), later.event_id) == "About to start"
    later.do(lambda change: clock.next_hand_for_hand(change, 0))
    assert public_clock.why_standing(Reader(for_one_use(), later.now), later.event_id) == ""


def test_nine_players_at_eight_handed_tables_start_at_one():
    later = next_day_of(Night.playing(9, table_size=8, **CLOSED))
    opened = open_day(later)
    [(number, players)] = later.counts().items()
    assert (players, later.suggestion()) == (9, None)
    assert later.undo(opened).ok and later.table(number).size == 8


@pytest.mark.soak
def test_a_field_above_the_houses_final_table_starts_at_two():
    later = next_day_of(Night.playing(8, rules={"seating.final_table_players": 6}, **CLOSED))
    open_day(later)
    assert (list(later.counts().values()), later.suggestion()) == ([4, 4], None)


@pytest.mark.soak
def test_a_locked_player_has_their_seat_again_and_each_table_gets_a_playing_dealer():
    night = Night.at_tables({1: 4, 2: 4, 3: 4, 5: 1}, table_size=5, capacity=25, **CLOSED)
    locked, displaced, dealers = night.at(2, 3), night.at(5, 1), [night.at(number, 1) for number in (1, 2, 3)]
    for one in (locked, displaced):
        night.do(night.on(one, seats.lock_seat, locked=True))
    for one in dealers:
        night.do(night.on(one, seats.set_dealing, deals=True))
    later = next_day_of(night)
    assert f"now in another: {displaced.name}." in open_day(later).message
    assert later.spot(locked) == Spot(2, 3) and sorted(later.counts().values()) == [4, 4, 5]
    assert {one for one in later.seated() if one.seat.locked} == {locked, displaced}
    assert [later.spot(one).table for one in later.seated() if one.seat.deals] == [1, 2, 3]


@pytest.mark.soak
def test_a_line_offers_its_undo_only_on_the_day_that_can_do_it():
    days = two_flights()
    first, [later] = days.flights[0], days.later
    opened = open_day(later)
    assert not any(line.undoable for line in log_page(first.event, None)["log"])
    [bust, _], [paid, *_] = first.logged(Action.BUSTED), first.logged(Action.PAID)
    assert [line.undoable for line in log.lines([bust, paid], later.event)] == [False, True]
    assert later.undo(opened).ok
    assert any(line.undoable for line in log_page(first.event, None)["log"])


@pytest.mark.soak
def test_a_bag_stands_for_somebody_who_was_out_and_is_back_at_another_table():
    days = two_flights(table_size=3)
    [later] = days.later
    open_day(later)
    later.do(clock.resume)
    bo = entry(later, "Bo")
    [other] = later.counts().keys() - {later.spot(bo).table}
    [free] = {1, 2, 3} - {one.seat.number for one in later.seated(other)}
    later.bust(bo)
    later.do(later.on(bo, comebacks.reinstate, 500, Spot(other, free)), reason="Sample")
    bag = bag_of(days.flights[0], "Bo")
    later.refuses(lambda change: corrections.correct(change, bag.pk, 30_000), "has had a hand", reason="Sample")


@pytest.mark.soak
def test_an_absent_player_pays_the_blinds_in_both_modes():
    later = next_day_of(Night.playing(3, **CLOSED))
    open_day(later)
    later.do(clock.resume)
    absent, *others = later.seated()
    number, seat = later.spot(absent)
    for one in others:
        later.do(later.tap(number, seats_mode.set_presence, one.pk, here=True))
    assert [later.next_hand(number).big_blind for _ in range(3)].count(seat) == 1

    dealer, before = Dealer(later, number).track(button=seat), stacks(later)[absent.name]
    for _ in range(3):
        dealer.deal()
        dealer.fold_round()
    setup = dealer.hand.setup
    assert stacks(later)[absent.name] <= before - setup.small_blind - setup.big_blind


@pytest.mark.soak
def test_yesterdays_busts_and_moves_do_not_read_as_todays():
    night = Night.at_tables({1: 4}, **CLOSED)
    moved, early, late = (night.at(1, seat) for seat in (1, 2, 3))
    night.do(night.on(moved, seats.move_one, Spot(1, 1), Spot(1, 7)))
    night.bust(early)
    later = next_day_of(night)
    open_day(later)
    later.wait(minutes=5)
    later.bust(late)
    assert [row.out_at for row in results_page(later.event)["placed"]] == ["15:05", "Fri 5 Mar"]
    floor = Visitor(later.director)
    assert "Out before day 2" in floor.page("entry-sheet", later.code, early.pk).text
    assert "Out at 15:05" in floor.page("entry-sheet", later.code, late.pk).text
    phone = fragments.render(topics.player(later.event_id, moved.player_id), later.now)
    assert "your seat" in phone and "Your moves" not in phone


def test_entry_by_the_minute_has_what_is_left_of_its_time_on_each_day():
    night = Night.playing(3, rules={"entries.closes_minutes": 50})
    for minutes, left in ((20, 30), (25, 5)):
        night.catch_up(minutes=minutes)
        night = next_day_of(night)
        open_day(night)
        night.catch_up(minutes=45)
        night.do(clock.resume)
        assert night.event.entry_open and windows.closes_at(night.event) == night.now + timedelta(minutes=left)
    night.catch_up(minutes=5)
    assert not night.event.entry_open


@pytest.mark.soak
@pytest.mark.parametrize("shortest, is_open", [(40, True), (55, False)])
def test_after_flights_entry_by_the_minute_goes_on_from_the_shortest(shortest, is_open):
    days = Days(rules={"entries.closes_minutes": 50})
    [later] = days.later
    Day.objects.filter(event=later.event_id).update(takes_entries=True)
    play(days.flights[0], [], {"Ann": 10_000, "Bo": 10_000}, minutes=70)
    play(days.flights[1], [], {"Cy": 10_000, "Di": 10_000}, minutes=shortest)
    open_day(later)
    assert later.event.entry_open == is_open
    later.do(clock.resume)
    later.catch_up(minutes=9)
    assert later.event.entry_open == is_open
    later.catch_up(minutes=1)
    assert not later.event.entry_open


@pytest.mark.parametrize("table_size, is_final", [(9, True), (2, False)])
def test_a_day_that_opens_at_one_table_is_at_its_final_table(table_size, is_final):
    [later] = two_flights(table_size=table_size).later
    open_day(later)
    assert ("Final table" in fragments.render(topics.lobby(later.event_id), later.now)) == is_final
