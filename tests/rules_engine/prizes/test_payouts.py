from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules_engine.prizes.payouts import Band, PayoutTable, award, prizes
from rules_engine.prizes.places import places, same_hand
from rules_engine.rules.rulebook import preset

TABLE = preset("standard").event.payouts


@pytest.mark.parametrize(("entries", "paid"), [(0, 1), (5, 1), (6, 2), (40, 5), (41, 6), (5_000, 15)])
def test_the_field_chooses_the_band(entries, paid):
    assert len(TABLE.percent(entries)) == paid


def test_a_field_under_the_first_band_shares_the_whole_pool_among_the_places_it_has():
    table = PayoutTable(bands=[{"min_entries": 10, "percent": [50, 30, 20]}])
    assert prizes(800, table.percent(2), 1) == [500, 300]


def test_prizes_are_rounded_to_the_unit_and_the_rest_goes_to_first():
    assert prizes(22_050, [Decimal(50), Decimal(30), Decimal(20)], 500) == [11_050, 6_500, 4_500]


def test_a_tie_on_the_bubble_splits_the_last_prize():
    assert award([700, 301], {1: 1, 2: 2, 3: 2, 4: 4}) == {1: 700, 2: 151, 3: 150, 4: 0}


@pytest.mark.parametrize(
    ("percent", "words"), [([60, 30], "add up to 90"), ([40, 60], "worse place"), ([50, 30, 20], "field of 2")]
)
def test_an_impossible_band_is_refused(percent, words):
    with pytest.raises(ValidationError, match=words):
        Band(min_entries=2, percent=percent)


def test_bands_must_rise():
    with pytest.raises(ValidationError, match="must start above"):
        PayoutTable(bands=[{"min_entries": 5, "percent": [100]}] * 2)


@given(st.integers(0, 10**9), st.sampled_from([1, 7, 100, 500, 10_000]), st.integers(1, 150), st.randoms())
def test_prizes_fall_with_the_place_and_add_up_to_the_pool_whatever_the_ties(pool, unit, entries, rng):
    amounts = prizes(pool, TABLE.percent(entries), unit)
    assert amounts == sorted(amounts, reverse=True)
    assert all(amount % unit == 0 for amount in amounts[1:])
    order = same_hand({entry: rng.randrange(entries) for entry in range(entries)})
    assert sum(award(amounts, places(entries, order)).values()) == pool
