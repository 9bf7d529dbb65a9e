import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.prizes.curve import curve, places_paid


def test_small_fields_get_the_usual_splits():
    assert curve(10_000, 10, 2, unit=100) == [6_500, 3_500]
    assert curve(10_050, 20, 3, unit=100) == [5_250, 2_800, 2_000]
    assert [places_paid(entries) for entries in (1, 20, 21, 10_000)] == [1, 3, 4, 1_500]


def test_a_least_prize_that_the_curve_already_pays_changes_nothing():
    assert curve(10_000, 20, 3, unit=100, least=1_500) == curve(10_000, 20, 3, unit=100)


@given(
    st.integers(1, 10_000),
    st.integers(1, 30),
    st.sampled_from([1, 7, 500]),
    st.integers(0, 9_000),
    st.integers(0, 10**9),
)
def test_prizes_fall_are_round_and_add_up(entries, percent, unit, least, spare):
    places = places_paid(entries, percent)
    pool = places * (least + unit) + spare
    amounts = curve(pool, entries, places, unit=unit, least=least)
    assert (len(amounts), sum(amounts)) == (places, pool)
    assert amounts == sorted(amounts, reverse=True)
    assert amounts[-1] >= max(least, 1)
    assert all(amount % unit == 0 for amount in amounts[1:])


@pytest.mark.parametrize(
    "change",
    [{"entries": 10_001}, {"places": 11}, {"places": 0}, {"unit": 0}, {"least": 334}, {"unit": 500}, {"pool": -1}],
)
def test_what_cannot_be_paid_is_refused(change):
    with pytest.raises(Refusal):
        curve(**{"pool": 1_000, "entries": 10, "places": 3} | change)
