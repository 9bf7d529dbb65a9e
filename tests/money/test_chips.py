import re

import pytest

from rules_engine.room.seating import Spot
from tables.floor.services import stacks
from tables.seating.services import seats
from tests.dealer import Dealer
from tests.factories import Night
from tests.web import Visitor
from tournaments.entries.selectors import field

pytestmark = pytest.mark.django_db


def reconcile(night, **counts):
    """`counts` are like at_1_3=500: table 1, seat 3."""
    counted = {night.at(*map(int, name.split("_")[1:])).pk: chips for name, chips in counts.items()}
    return night.do(lambda change: stacks.reconcile(change, counted)).message


def race(night, values, **answer):
    tablet, table = Visitor(night.director), night.table(1).pk
    sheet = tablet.do("set-out-race", table, **values)["sheet"]
    return sheet, tablet.tap("race", table, seen=re.search('name="seen" value="(\\w+)"', sheet)[1], **values, **answer)


def test_reconciling_shows_which_table_is_out_where_that_can_be_known():
    night = Night.at_tables({1: 6, 2: 7, 3: 7})
    assert reconcile(night, at_2_1=10_500) == "The stacks are out: +500 at table 2."
    night.do(night.on(night.at(2, 7), seats.move_one, Spot(2, 7), Spot(1, 7)))
    assert reconcile(night) == "The stacks are out: +500 at table 1 or 2."
    assert "agree" in reconcile(night, at_2_2=9_500)
    night.bust(night.at(1, 1))
    assert reconcile(night, at_1_2=19_000) == "The stacks are out: -1,000 at table 1."


def test_a_tracked_race_races_nobody_out_and_the_ledger_follows():
    night = Night.at_tables({1: 3}, now=None)
    dealer = Dealer(night).track({1: 25, 2: 14_950, 3: 15_025})
    assert "one winner" in race(night, {"chips": "25-100"})[1]["message"]
    sheet, answer = race(night, {"chips": "25-100"}, winner=2)
    assert "1 chip of 100 to win" in sheet
    assert answer["message"].endswith("seats: 1, 2.")
    assert (dealer.stacks, field.summary(night.event).chips) == ({1: 100, 2: 15_000, 3: 15_000}, 30_100)


def test_in_seats_mode_a_race_needs_only_the_odd_chips():
    night = Night.at_tables({1: 3}, now=None)
    odd = {f"odd_{entry.pk}": count for entry, count in zip(night.seated(), (3, 2, 1), strict=True)}
    assert race(night, {"chips": "25-100", "entry": [entry.pk for entry in night.seated()], **odd}, draw=1)[1]["ok"]
    assert field.summary(night.event).chips == 30_050


def test_fill_and_credit_slips_agree_by_value():
    night = Night(now=None)
    floor = Visitor(night.director)
    assert (
        "12,500 are out"
        in floor.do("write-slip", night.code, kind="fill", value=[25, 100], count=[100, 100])["message"]
    )
    assert "agree" in floor.do("write-slip", night.code, kind="credit", value=[500], count=[25])["message"]
    assert "2,500" in floor.page("slip", night.code, 1).text


def test_the_venues_chips_reach_the_lobby_and_the_designer():
    night = Night(now=None)
    director, chips = (
        Visitor(night.director),
        {"colour": ["White", "Red"], "hex": ["#ffffff", "#cc0000"], "count": [300, 200]},
    )
    assert "same value" in director.refused("chip-set", night.venue.code, value=[5, 5], **chips)
    director.do("chip-set", night.venue.code, value=[5, 25], **chips)
    asked = {"players": 10, "hours": "2.5"}
    design = director.page("design", night.code, **asked).context["design"]
    director.do("design", night.code, **asked)
    assert (night.event.structure, night.event.starting_stack) == (design.structure, design.stack)
    night.add_many(2)
    night.draw()
    director.do("start", night.code)
    assert "--shade: #cc0000" in director.page("lobby", night.code).text
