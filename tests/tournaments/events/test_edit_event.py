import pytest

from rules_engine.prizes.payouts import PayoutTable
from tables.seating.services import floor_plan
from tests.factories import Night
from tournaments.entries.selectors import field
from tournaments.events.services import events

pytestmark = pytest.mark.django_db


def test_a_new_event_has_the_presets_terms_and_enough_tables():
    event = Night().event
    assert (event.buy_in, event.starting_stack, event.capacity) == (2_000, 10_000, 40)
    assert list(event.tables.order_by("break_order").values_list("number", flat=True)) == [5, 4, 3, 2, 1]


def test_terms_that_players_already_rely_on_cannot_change():
    night = Night.at_tables({1: 3})
    for terms, words in [
        ({"buy_in": 1}, "already paid"),
        ({"starting_stack": 1}, "already have chips"),
        ({"game": "omaha"}, "Play has started"),
        ({"capacity": 2}, "3 players already hold a place"),
    ]:
        night.refuses(lambda change, terms=terms: events.edit(change, terms), words)


def test_a_larger_capacity_gets_more_tables():
    night = Night()
    night.do(lambda change: events.edit(change, {"capacity": 55}) or floor_plan.cover_capacity(change) or "")
    assert night.event.tables.count() == 7


def test_new_payouts_change_the_prizes():
    night = Night.at_tables({1: 3})
    table = PayoutTable(bands=[{"min_entries": 2, "percent": [70, 30]}])
    night.do(lambda change: events.edit_payouts(change, table, 500))
    assert field.summary(night.event).prizes == [4_000, 2_000]


def test_tables_must_seat_the_capacity_and_keep_their_players():
    night = Night.at_tables({1: 6}, capacity=10)
    for sizes, words in [
        ({1: 9}, "These tables seat 9"),
        ({1: 9, 2: 11}, "2 to 10 seats"),
        ({1: 5, 2: 9}, "seat 6 is taken"),
        ({2: 10}, "Table 1 has been in play"),
    ]:
        night.refuses(lambda change, sizes=sizes: floor_plan.set_tables(change, sizes), words)
    night.do(lambda change: floor_plan.set_tables(change, {1: 6, 7: 4}))
    assert dict(night.event.tables.values_list("number", "size")) == {1: 6, 7: 4}
