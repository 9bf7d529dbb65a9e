"""Bust, in action mode, on a player who still has chips."""

import pytest

from tests.web import Visitor
from tournaments.entries.selectors import field


@pytest.fixture
def house(open_house):
    house = open_house("standard")
    house.fill(4)
    house.seat({1: 4})
    house.floor("start")
    house.track(1)
    return house


def play_a_hand(house):
    house.deal(1)
    house.play(1, *["fold"] * (house.counts()[1] - 1))


def stacks(house):
    return dict(house.table(1).seats.values_list("number", "entry__chips"))


@pytest.mark.parametrize("role", ["dealer", "director"])
def test_it_asks_first_and_the_tablets_undo_takes_it_back(house, role):
    play_a_hand(house)
    before, entry = stacks(house), house.at(1, 3)
    page = Visitor(house.venue.staff.get(role=role), can_confirm=True)
    assert "10,025" in page.refused("bust", house.table(1).pk, entry=entry.pk)
    page.do("bust", house.table(1).pk, entry=entry.pk, sure=1)
    assert "Undo bust Player 3" in house.table_sees(1)
    assert "Undone" in house.in_hand(1, "step-back")
    assert (stacks(house), field.summary(house.event).chips) == (before, 40_000)
    assert not house.hand(1).is_live and "Undo bust Player" not in house.table_sees(1)
    house.in_hand(1, "step-back")
    assert house.hand(1).is_live


def test_it_is_undone_before_any_hand_has_been_dealt(house):
    house.bust(1, 2)
    assert "Undo bust Player 2" in house.table_sees(1)
    house.at_table(1, "table-undo", log=house.event.log.filter(action="busted").get().pk)
    assert stacks(house)[2] == 10_000


def test_undo_goes_back_through_a_later_deal_first(house):
    play_a_hand(house)
    house.bust(1, 4)
    play_a_hand(house)
    assert "Undo bust Player" not in house.table_sees(1)
    house.in_hand(1, "step-back")
    assert house.hand(1).is_live and 4 not in stacks(house)


def test_once_it_is_too_old_the_tablet_names_it_as_the_cause(house):
    play_a_hand(house)
    house.bust(1, 4)
    house.wait(11)
    hand = house.hand(1)
    said = house.dealer.refused("step-back", house.table(1).pk, hand=hand.pk, seen=hand.version)
    assert said.startswith("Player 4 has gone out since that hand.")


def test_a_stack_given_up_to_re_enter_is_undone_in_the_same_way(house):
    play_a_hand(house)
    assert "Gives up the stack, to re-enter" in house.table_sees(1)
    house.at_table(1, "give-up", entry=house.at(1, 1).pk)
    assert field.summary(house.event).chips == 30_000
    house.in_hand(1, "step-back")
    assert (stacks(house)[1], field.summary(house.event).chips) == (10_000, 40_000)
