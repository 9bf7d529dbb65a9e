from datetime import UTC, date, datetime

import pytest

from tables.seating.services import floor_plan
from tables.setup.services import series
from tests.factories import Night, VenueFactory
from tests.web import Visitor
from tournaments.models import Action, Event

pytestmark = pytest.mark.django_db

BEFORE = datetime(2027, 1, 4, 12, 0, tzinfo=UTC)


def in_new_york(start, lapse=None, **terms):
    venue = VenueFactory(time_zone="America/New_York")
    start, lapse = (
        at and datetime.fromisoformat(at).replace(tzinfo=venue.zone).astimezone(UTC) for at in (start, lapse)
    )
    return Night(venue=venue, now=BEFORE, starts_at=start, lapse_at=lapse, **terms)


def repeat(night, until):
    night.do(lambda change: series.repeat(change, change.event, until))
    return night.venue.events.exclude(pk=night.event_id).order_by("starts_at")


@pytest.mark.parametrize(("sunday", "saturday"), [("03-07", "03-06"), ("03-14", "03-13"), ("10-31", "10-30")])
def test_every_week_lapses_at_the_same_hour_whatever_the_clocks_do(sunday, saturday):
    night = in_new_york(f"2027-{sunday}T19:00", f"2027-{saturday}T18:00")
    times = {
        tuple(f"{at.astimezone(night.venue.zone):%a %H:%M}" for at in (copy.starts_at, copy.lapse_at, copy.next_due_at))
        for copy in repeat(night, date(2028, 4, 1))
    }
    assert times == {("Sun 19:00", "Sat 18:00", "Sat 18:00")}


@pytest.mark.parametrize(("until", "weeks"), [(date(2027, 3, 14), 1), (date(2029, 3, 4), 104)])
def test_a_series_of_any_length_keeps_to_a_budget_of_queries(django_assert_max_num_queries, until, weeks):
    night = in_new_york("2027-03-07T19:00", capacity=300)
    with django_assert_max_num_queries(45):
        copies = repeat(night, until)
    assert copies.count() == weeks


def test_each_week_has_the_whole_set_up_and_can_be_played():
    night = in_new_york("2027-03-07T19:00", capacity=12, prize_unit=500, held_seats=2, lapse_automatically=True)
    night.do(lambda change: floor_plan.set_tables(change, {4: 9, 7: 6, 9: 9}))
    night.do(lambda change: floor_plan.set_room(change, 2, True))
    copy, first = repeat(night, date(2027, 3, 21)).last(), night.event
    differ = {one.name for one in Event._meta.concrete_fields if getattr(first, one.name) != getattr(copy, one.name)}
    assert {name for name in differ if not name.endswith("_data")} == {"id", "code", "starts_at"}
    assert (copy.rulebook, copy.structure, copy.payouts) == (first.rulebook, first.structure, first.payouts)
    assert list(copy.tables.order_by("break_order").values_list("number", "size")) == [(7, 6), (9, 9), (4, 9)]
    assert (copy.room.keep_open, copy.room.auto_accept) == (2, True)
    assert list(copy.log.values_list("action", "staff")) == [(Action.EVENT_CREATED, night.director.pk)]
    Visitor(night.director).page("log", copy.code)
    night.event_id = copy.pk
    night.add_many(3)
    night.draw()
    assert len(night.seated()) == 3


def test_a_series_that_fails_part_way_leaves_nothing(monkeypatch):
    night = in_new_york("2027-03-07T19:00")

    def disk_full(*_):
        raise OSError

    monkeypatch.setattr(floor_plan, "copy_room", disk_full)
    with pytest.raises(OSError):
        repeat(night, date(2027, 6, 1))
    assert list(Event.objects.values_list("pk", "series")) == [(night.event_id, None)]
