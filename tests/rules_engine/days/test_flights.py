from decimal import Decimal

import pytest

from rules_engine.days import order
from rules_engine.days.bags import Fate, Sealed, combine
from rules_engine.days.ending import bags_due
from rules_engine.prizes import places

TWO_BAGS = [Sealed(1, player=7, chips=41_000), Sealed(2, player=8, chips=60_000), Sealed(3, player=7, chips=97_500)]


@pytest.mark.parametrize(("entries", "percent", "due"), [(30, "12", 4), (20, "12", 3), (50, "12", 6), (80, "12.5", 10)])
def test_the_percentage_is_rounded_up(entries, percent, due):
    assert bags_due(entries, Decimal(percent)) == due


@pytest.mark.parametrize(
    ("rule", "stacks", "given_up", "fate"),
    [
        ("best", {3: 97_500, 2: 60_000}, {1: 41_000}, Fate.SURRENDERED),
        ("first", {1: 41_000, 2: 60_000}, {3: 97_500}, Fate.SURRENDERED),
        ("sum", {3: 138_500, 2: 60_000}, {1: 41_000}, Fate.ADDED),
    ],
)
def test_one_bag_plays_for_each_player(rule, stacks, given_up, fate):
    combined = combine(TWO_BAGS, rule)
    assert (combined.stacks, combined.given_up) == (stacks, given_up)
    assert combined.fates == dict.fromkeys(stacks, Fate.PLAYS) | dict.fromkeys(given_up, fate)


def test_of_equal_bags_the_earlier_plays():
    assert combine([Sealed(5, 1, 100), Sealed(4, 1, 100)], "best").stacks == {5: 100}


def test_busts_go_by_the_share_of_their_flight_that_was_still_in():
    four, six = order.Flight(4, [[1], [2], [3]]), order.Flight(6, [[11], [12], [13], [14]])
    assert order.joined([four, six], {}) == [[1, 11], [12], [2], [13], [3, 14]]


def test_surrendered_bags_come_next_below_those_who_play_and_the_larger_first():
    joined = order.joined([order.Flight(5, [[1]])], {2: 41_000, 3: 9_000})
    assert places.places(5, joined) == {1: 5, 3: 4, 2: 3}
