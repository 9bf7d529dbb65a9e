from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.prizes import icm
from rules_engine.prizes.bounties import share_bounty
from rules_engine.prizes.curve import curve
from rules_engine.prizes.deals import Deal, by_agreement, by_chip_count, by_icm


@st.composite
def tables(draw, most):
    stacks = draw(st.lists(st.integers(1, 10**7), min_size=2, max_size=most))
    prizes = draw(st.lists(st.integers(0, 10**8), min_size=1, max_size=len(stacks)))
    return dict(enumerate(stacks)), sorted(prizes, reverse=True)


def test_heads_up():
    assert by_icm({7: 600, 9: 400}, [50, 30]) == Deal({7: 42, 9: 38}, 0)
    assert by_icm({7: 600, 9: 400}, [50, 30], left_to_play=10) == Deal({7: 36, 9: 34}, 10)


@given(tables(most=5))
def test_icm_is_within_a_cent_of_every_order_of_finish_weighed_by_its_chance(table):
    stacks, prizes = table
    due = dict.fromkeys(stacks, Fraction(0))
    for order in permutations(stacks):
        chance = Fraction(1)
        for at, entry in enumerate(order):
            chance *= Fraction(stacks[entry], sum(stacks[later] for later in order[at:]))
        for entry, prize in zip(order, prizes, strict=False):
            due[entry] += chance * prize
    assert all(abs(amount - due[entry]) < 1 for entry, amount in by_icm(stacks, prizes).amounts.items())


@given(tables(most=9), st.sampled_from([by_icm, by_chip_count]), st.integers(0, 100))
def test_a_deal_adds_up_follows_the_chips_and_stays_between_the_prizes(table, method, percent):
    stacks, prizes = table
    ladder = prizes + [0] * (len(stacks) - len(prizes))
    left = (ladder[0] - ladder[1]) * percent // 100
    deal = method(stacks, prizes, left_to_play=left)
    amounts = [deal.amounts[entry] for entry in sorted(stacks, key=lambda entry: -stacks[entry])]
    assert sum(amounts) + deal.left_to_play == sum(prizes)
    assert amounts == sorted(amounts, reverse=True)
    assert ladder[-1] <= amounts[-1] <= amounts[0] <= ladder[0] - left
    assert not deal.approximate


def test_sampling_comes_within_one_percent_of_the_exact_figures():
    stacks, prizes = [1_000 * n**2 for n in range(1, 14)], [*curve(10**7, 13, 9), 0, 0, 0, 0]
    assert icm.sampled(stacks, prizes, Random(1)) == pytest.approx(icm.exact(stacks, prizes), rel=0.01)


def test_a_large_field_is_approximate_repeatable_and_fair_to_equal_stacks():
    stacks, prizes = {entry: 5_000 * (1 + entry % 20) for entry in range(300)}, curve(6_000_000, 400, 60)
    deal = by_icm(stacks, prizes, seed=3)
    assert deal.approximate
    assert deal == by_icm(stacks, prizes, seed=3)
    assert sum(deal.amounts.values()) == 6_000_000
    assert abs(deal.amounts[0] - deal.amounts[20]) <= 1 < deal.amounts[1] - deal.amounts[0]


def test_a_chip_count_starts_from_the_sure_prize_and_stops_at_first():
    assert by_chip_count({1: 500, 2: 300, 3: 200}, [500, 300, 200]).amounts == {1: 400, 2: 320, 3: 280}
    assert by_chip_count({1: 900, 2: 75, 3: 25}, [500, 300, 200]).amounts == {1: 500, 2: 275, 3: 225}


def test_agreed_amounts_must_come_to_the_prizes():
    assert by_agreement({1: 40, 2: 35}, [50, 30], left_to_play=5) == Deal({1: 40, 2: 35}, 5)
    for amounts in ({1: 40, 2: 41}, {1: 40, 2: 39}, {1: 90, 2: -10}, {1: 80}):
        with pytest.raises(Refusal):
            by_agreement(amounts, [50, 30])


@pytest.mark.parametrize(
    ("stacks", "prizes", "left"),
    [({1: 5, 2: 0}, [9], 0), ({1: 5, 2: 5}, [3, 2, 1], 0), ({1: 5, 2: 5}, [1, 2], 0), ({1: 5, 2: 5}, [50, 30], 21)],
)
def test_impossible_terms_are_refused(stacks, prizes, left):
    with pytest.raises(Refusal):
        by_icm(stacks, prizes, left_to_play=left)


def test_a_bounty_is_shared_by_the_pots_winners_with_odd_cents_from_the_front():
    assert share_bounty(1_001, [8, 2, 8, 5]) == {8: 334, 2: 334, 5: 333}
    with pytest.raises(Refusal):
        share_bounty(1_000, [])
