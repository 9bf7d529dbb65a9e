from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.days.order import with_given_up
from rules_engine.days.surrender import paying_at_least


@settings(derandomize=True, max_examples=200)
@given(
    prizes=st.lists(st.integers(1, 10**6), min_size=1, max_size=12).map(lambda some: sorted(some, reverse=True)),
    places=st.integers(1, 20),
    least=st.integers(1, 10**5),
    unit=st.sampled_from([1, 100, 500]),
    are_seats=st.booleans(),
)
def test_the_pool_is_kept_and_no_worse_place_wins_more(prizes, places, least, unit, are_seats):
    paid = paying_at_least(prizes, places, least, unit, are_seats=are_seats)
    assert sum(paid) == sum(prizes) and paid == sorted(paid, reverse=True)
    assert [*paid, *[0] * places][places - 1] >= min(least, sum(prizes) // places)


def test_the_other_prizes_pay_in_proportion_to_what_they_have_over_it():
    assert paying_at_least([500, 300, 200], 4, 100, 1, are_seats=False) == [443, 271, 186, 100]


def test_a_bag_that_is_in_the_money_for_more_changes_nothing():
    assert paying_at_least([500, 300, 200], 3, 100, 1, are_seats=False) == [500, 300, 200]


def test_a_satellite_keeps_as_many_whole_seats_as_it_can():
    assert paying_at_least([500, 500, 500], 5, 100, 1, are_seats=True) == [500, 500, 300, 100, 100]


def test_bags_that_are_given_up_go_between_the_flights_busts_and_the_days():
    order = [[1, 2], [3], [8], [9], [4]]
    assert with_given_up(order, {1, 2, 3}, {8: 900, 9: 100, 7: 100}) == [[1, 2], [3], [9, 7], [8], [4]]
