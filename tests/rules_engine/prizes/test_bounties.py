import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.games import Game
from rules_engine.hands.actions import AllIn, Award, Call
from rules_engine.hands.outcome import outcome
from rules_engine.prizes import envelopes
from rules_engine.prizes.bounties import Claim, at_the_end, collect
from rules_engine.prizes.bounty_terms import EnvelopeRow
from tests.rules_engine.hands.dealing import table, then

quick = settings(max_examples=100, derandomize=True, deadline=None)
A, B, C, D = 1, 2, 3, 4
FIFTY_EACH = dict.fromkeys((A, B, C, D), 5_000)


def test_the_worked_example_of_progressive_bounties():
    first = collect(FIFTY_EACH, {B: Claim([A], 50)})
    assert (first.paid[A], first.heads[A]) == (2_500, 7_500)
    second = collect(FIFTY_EACH, {B: Claim([A], 50), A: Claim([C, D], 50)})
    assert (second.paid, second.heads) == ({A: 2_500, C: 1_875, D: 1_875}, {C: 6_875, D: 6_875})


def test_a_knockout_counts_before_its_winners_own_whatever_the_order_of_places():
    assert collect(FIFTY_EACH, {A: Claim([C], 50), B: Claim([A], 50)}).paid == {A: 2_500, C: 3_750}


def test_odd_cents_go_from_the_front_and_one_that_cannot_be_halved_is_paid():
    assert collect({A: 1_001}, {A: Claim([D, C], 50)}).takings == {A: {D: (251, 250), C: (250, 250)}}


def test_in_hi_lo_the_knockout_is_the_high_hands():
    hand = then(table(1_000, 9_000, 9_000, game=Game.OMAHA_HI_LO), AllIn(3), Call(1), Call(2))
    [out] = outcome(then(hand, Award(1, (2,), (3,)), Award(0, (3,), (2,)))).knockouts
    assert (out.seat, out.by) == (1, (3,))


entries = st.integers(1, 8)
claims = st.builds(Claim, st.lists(entries, min_size=1, max_size=3), st.integers(0, 100))


@quick
@given(st.dictionaries(entries, st.integers(0, 10**6)), st.dictionaries(entries, claims), st.sets(entries))
def test_all_paid_equals_all_bought_even_when_credits_go_round_in_a_ring(heads, claimed, survivors):
    collected = collect(heads, claimed)
    assert collected.paid.total() + collected.heads.total() == sum(heads.values())
    assert at_the_end(collected, survivors, [1, 2]).total() == sum(heads.values())


def test_the_curve_has_steps_of_one_two_and_four_envelopes():
    assert envelopes.cut(100_000, 7, (), 100, 100) == [31_200, 16_600, 16_600, 8_900, 8_900, 8_900, 8_900]


def test_a_table_keeps_its_amounts_and_the_others_share_the_rest():
    rows = [EnvelopeRow(amount=500), EnvelopeRow(count=2, percent=10)]
    assert envelopes.cut(100_050, 6, rows, 100, 100) == [50_000, 10_050, 10_000, 10_000, 10_000, 10_000]


def test_a_table_that_does_not_fit_keeps_its_proportions():
    rows = [EnvelopeRow(amount=600), EnvelopeRow(count=2, amount=200)]
    assert envelopes.cut(60_000, 4, rows, 100, 100) == [30_000, 10_000, 10_000, 10_000]
    assert envelopes.cut(160_000, 2, rows, 100, 100) == [120_000, 40_000]


rows = st.builds(EnvelopeRow, count=st.integers(1, 9), amount=st.integers(1, 900)) | st.builds(
    EnvelopeRow, count=st.integers(1, 4), percent=st.integers(1, 25)
)
pools, counts = st.integers(0, 10**7), st.integers(1, 60)


@quick
@given(pools, counts, st.lists(rows, max_size=4), st.sampled_from([1, 100, 2_500]), pools, counts)
def test_envelopes_add_up_exactly_when_cut_and_when_refitted(pool, count, listed, unit, new_pool, new_count):
    cut = envelopes.cut(pool, count, listed, unit, 100)
    refitted = envelopes.refit(cut, new_pool, new_count)
    for amounts, total, size in ((cut, pool, count), (refitted, new_pool, new_count)):
        assert (sum(amounts), len(amounts), amounts) == (total, size, sorted(amounts, reverse=True))
        assert min(amounts) >= 0


@pytest.mark.parametrize(
    ("pool", "count", "refitted"),
    [
        (1_450, 4, [900, 300, 150, 100]),  # a late entry
        (1_350, 3, [900, 300, 150]),  # a late payment
        (1_300, 4, [900, 300, 50, 50]),  # somebody is put back
        (1_300, 2, [900, 400]),  # a late bust
        (1_150, 3, [900, 125, 125]),  # a void
        (1_000, 2, [900, 100]),  # a cancelled entry
    ],
)
def test_a_refit_leaves_the_best_envelope_alone(pool, count, refitted):
    assert envelopes.refit([900, 300, 100], pool, count) == refitted
