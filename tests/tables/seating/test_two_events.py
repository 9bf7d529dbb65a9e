from datetime import timedelta

import pytest

from rules_engine.room.seating import Spot
from tables.history.services import undo
from tables.seating.services import floor_plan, seats
from tests.factories import EVENING, Night
from tournaments.events.services import clock
from tournaments.models import Action
from tournaments.results.services import results

pytestmark = pytest.mark.django_db


def test_events_on_one_night_get_their_own_tables_and_clocks():
    main = Night.at_tables({1: 2}, capacity=18)
    side = Night.playing(2, venue=main.venue, capacity=9)
    side.do(clock.pause)
    main.catch_up(minutes=15)
    assert (main.counts(), side.counts()) == ({1: 2}, {3: 2})
    assert (main.event.announced_stage, side.event.announced_stage) == (1, 0)


def overrun():
    """A night that is still at tables 1 and 2 when the next day's event, which has only table 1, is due."""
    first = Night.at_tables({1: 2, 2: 1}, capacity=4, table_size=2, entry_levels=0, name="Sample first")
    second = Night(venue=first.venue, capacity=2, starts_at=EVENING + timedelta(days=1))
    return first, second, second.add_crowd(2)


def test_a_table_is_lent_to_one_event_at_a_time():
    _, second, (a, b) = overrun()
    second.refuses(lambda change: seats.draw(change, everyone=True), "Another event is using table 1")
    typed = {a: Spot(1, 1), b: Spot(1, 2)}
    second.refuses(lambda change: seats.draw(change, everyone=True, typed=typed), "in use by Sample first")


def test_an_added_table_is_one_that_is_free():
    _, second, _ = overrun()
    second.do(floor_plan.add_table)
    second.draw()
    assert second.counts() == {3: 2}


def test_places_can_be_corrected_after_another_event_has_taken_the_table():
    first, second, _ = overrun()
    first.bust(first.at(2, 1))
    last = first.bust(first.at(1, 2))
    second.draw()
    assert "in use by" in first.undo(last).message
    first.do(lambda change: undo.undo(change, first.logged(Action.FINISHED)[0].pk))
    first.do(lambda change: results.finish(change).name)
    assert (first.places()["Player 1"], second.counts()) == (1, {1: 2})
