"""Who is credited, from each place at which a bust is recorded."""

import pytest

from rules_engine.hands.actions import Lost, Won
from rules_engine.room.seating import Spot
from tables.floor.sheets.entry_desk import desk_part
from tables.seating.services import seats
from tests.bounties.hunts import hunt, knock_out, won
from tests.dealer import Dealer
from tests.factories import Night
from tests.web import Visitor
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db


def test_two_who_go_out_hand_for_hand_to_different_winners_are_busted_together():
    night, (a, b, c, d, e) = hunt(5, {"kind": "progressive"}, now=None)
    night.do(lambda change: clock.next_hand_for_hand(change, 0))
    own = {f"stack_{d.pk}": 500, f"stack_{e.pk}": 900, f"by_{d.pk}": c.pk, f"by_{e.pk}": ""}
    Visitor(night.director).tap("bust", night.table(1).pk, entry=[d.pk, e.pk], by=[a.pk, b.pk], **own)
    assert won(night, a, b, c) == [1_250, 1_250, 2_500]


def test_the_floor_can_credit_somebody_who_has_moved_to_another_table_since():
    night = Night.at_tables({1: 5, 2: 3}, bounty=5_000)
    out, hunter = night.at(1, 1), night.at(1, 2)
    knock_out(night, out)
    night.do(night.on(hunter, seats.move_one, Spot(1, 2), Spot(2, 5)))
    out.refresh_from_db()
    assert hunter.pk in [one.value for one in desk_part(night.event, out, is_floor=True).tablemates]


def test_a_result_entered_straight_gives_each_head_to_the_high_hand_of_its_own_last_pot():
    night, (a, b, c, d, e) = hunt(5, {}, game="omaha_hi_lo")
    dealer = Dealer(night).track({1: 1_000, 2: 2_000, 3: 3_000, 4: 22_000, 5: 22_000}, button=5)
    dealer.deal()
    dealer.enter(Lost(1, None), Lost(3, None), Won((4,), (5,), side=True), Won((2,), (5,)))
    dealer.confirm()
    assert won(night, a, b, c, d, e) == [0, 5_000, 0, 5_000, 0]
