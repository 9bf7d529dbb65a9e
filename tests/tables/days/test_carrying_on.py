from datetime import timedelta

import pytest

from rules_engine.rules.penalties import Kind
from rules_engine.structure.blinds import Structure
from tables.bagging.services import another_day
from tables.cage.selectors import report
from tables.cage.services import prize_deals, purchases
from tables.models import Fact
from tests.days import Days, bag_up, open_day
from tests.factories import Night
from tests.money.tab_night import OFFERS
from tests.tables.days.flights import CLOSED, chips_agree, entry, play, stacks, start
from tests.tablet import Tablet
from tests.web import Visitor
from tournaments.days.selectors import days as days_of
from tournaments.entries.selectors import field
from tournaments.events.services import clock, incidents, schedule
from tournaments.models import Day, Incident, Payment, Penalty, Statement
from tournaments.money.selectors import tabs
from tournaments.money.services import settling
from tournaments.results.selectors import finishers
from tournaments.tokens import fingerprint

pytestmark = [pytest.mark.django_db, pytest.mark.soak]


def test_tabs_the_kitty_and_what_was_paid_into_it_go_on_and_come_back():
    days = Days(1, buy_in=2_000, rules={"money.tabs": True}, **CLOSED)
    [flight], [later] = days.flights, days.later
    ann, bo = flight.add("Ann", paid=False), flight.add("Bo", paid=False)
    flight.draw()
    flight.do(clock.start)
    flight.do(flight.on(ann, settling.give_kitty))
    flight.do(flight.on(bo, settling.pay_in, 2_000, 500))
    before = tabs.of(flight.event)
    bag_up(flight)

    opened = open_day(later)
    assert tabs.of(later.event) == before and before.holder == ann.player_id
    Visitor(days.director).page("settle-up", later.code)
    assert later.undo(opened).ok
    assert tabs.of(flight.event) == before


def test_a_rebuy_from_the_day_before_counts_and_can_be_voided():
    days = Days(1, buy_in=2_000, starting_stack=10_000, offers_data=OFFERS)
    [flight], [later] = days.flights, days.later
    start(flight, "Ann", "Bo")
    bought = flight.do(flight.on(entry(flight, "Ann"), purchases.buy, Payment.Kind.REBUY))
    flight.do(lambda change: purchases.close_sales(change, closed=True))
    bag_up(flight, {entry(flight, "Ann"): 18_000, entry(flight, "Bo"): 12_000})
    open_day(later)
    assert later.event.sales_closed and field.summary(later.event).pool == 6_000
    assert "Void the rebuy" in Visitor(days.director).page("entry-sheet", later.code, entry(later, "Ann").pk).text
    assert later.undo(bought).ok
    assert (stacks(later)["Ann"], field.summary(later.event).pool) == (8_000, 4_000) and chips_agree(later)


def test_a_penalty_in_minutes_is_not_served_overnight():
    days = Days(1, **CLOSED)
    [flight], [later] = days.flights, days.later
    start(flight, "Ann", "Bo")
    given = {"kind": Kind.MINUTES, "amount": 10, "offence": "Sample", "at": flight.now}
    penalty = Penalty.objects.create(entry=entry(flight, "Ann"), ends_at=flight.now + timedelta(minutes=10), **given)
    flight.wait(minutes=4)
    bag_up(flight)
    opened = open_day(later)
    assert Penalty.objects.get().ends_at == later.event.starts_at + timedelta(minutes=6)
    assert later.undo(opened).ok and Penalty.objects.get().ends_at == penalty.ends_at


def test_a_deal_stands_on_the_next_day_and_can_be_undone_there():
    days = Days(1, 2, buy_in=10_000, starting_stack=10_000, **CLOSED)
    [flight], (second, third) = days.flights, days.later
    start(flight, "Ann", "Bo", "Cy")
    bag_up(flight)
    open_day(second)
    terms = prize_deals.Terms(
        prize_deals.Method.CHIPS, {one.pk: 10_000 for one in second.seated()}, {}, left_to_play=3_000
    )
    made = second.do(
        lambda change: prize_deals.make(change, terms, fingerprint(prize_deals.work_out(change.event, terms)))
    )
    bag_up(second)
    open_day(third)
    assert third.event.deal == second.event.deal and len(finishers.agreed_shares(third.event)) == 3
    assert third.undo(made).ok and third.event.deal is None


def test_a_one_day_event_goes_on_with_its_places_its_entry_and_what_is_left_of_its_time_limit():
    night = Night.playing(4, time_limit_minutes=120)
    night.bust(night.seated()[0])
    night.catch_up(minutes=20)
    night.do(lambda change: another_day.add(change, night.now + timedelta(hours=20), 1))
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    placed = night.places()
    bag_up(night)
    later = Days.night_of(night, days_of.next_day(night.event))
    open_day(later)
    assert (later.places(), later.event.time_limit_minutes, later.event.entry_open) == (placed, 100, False)


def test_a_tablets_tap_from_the_day_before_changes_nothing_on_the_later_day():
    days = Days(1, **CLOSED)
    [flight], [later] = days.flights, days.later
    start(flight, "Ann", "Bo", "Cy")
    tablet = Tablet(flight, flight.spot(entry(flight, "Ann")).table).cut_off()
    tablet.tell("bust", entry=entry(flight, "Ann").pk)
    bag_up(flight)
    open_day(later)
    flight.now = later.now
    tablet.come_back()
    assert len(later.seated()) == 3 and Fact.objects.get().status == Fact.Status.REFUSED
    for night in (flight, later):
        Visitor(days.director).page("floor", night.code)


def with_minutes(index, minutes):
    def work(change):
        stages = list(change.event.structure.stages)
        stages[index] = stages[index].model_copy(update={"minutes": minutes})
        return clock.edit_structure(change, Structure(stages=tuple(stages)))

    return work


def test_a_later_day_can_change_the_levels_that_it_has_yet_to_play_however_far_a_flight_got():
    days = Days(**CLOSED)
    (further, shorter), [later] = days.flights, days.later
    played = further.event.structure
    play(further, [], {"Ann": 10_000, "Bo": 10_000}, minutes=played.stages[0].minutes * 3 + 1)
    later.refuses(with_minutes(1, 45), "Day 1A: Level 2 has already begun")
    shorter.now = further.now
    Day.objects.filter(event=shorter.event_id).update(last_level=1)
    play(shorter, [], {"Cy": 10_000, "Di": 10_000}, minutes=played.stages[0].minutes)
    later.now = shorter.now
    later.refuses(with_minutes(0, 45), "Day 1B: Level 1 has already begun")

    later.do(with_minutes(1, 45))
    open_day(later)
    assert (later.event.clock.stage, later.event.clock.remaining) == (1, timedelta(minutes=45))
    later.do(with_minutes(2, 50))
    assert later.event.structure.stages[2].minutes == 50 and further.event.structure == played


def test_a_flights_incident_is_reported_on_the_later_day_and_the_opening_is_no_exception():
    days = Days(1, **CLOSED)
    [flight], [later] = days.flights, days.later
    start(flight, "Ann", "Bo")
    flight.do(lambda change: incidents.open_incident(change, "Sample quarrel"))
    bag_up(flight)
    open_day(later)
    floor, incident = Visitor(days.director), Incident.objects.get()
    assert "Sample quarrel" in floor.page("incidents", later.code).text
    later.do(lambda change: incidents.report(change, incident.pk, Statement.By.FLOOR, days.director, "Sample words"))
    assert Incident.objects.get().completed_at and report.exceptions(later.event) == []
