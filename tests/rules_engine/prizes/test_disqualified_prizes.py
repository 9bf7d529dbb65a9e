from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.prizes.payouts import award
from rules_engine.prizes.places import by_chip_count

A, B, C, D = 1, 2, 3, 4
PRIZES = [5000, 3000, 1500, 500]
IN_ORDER = {A: 1, B: 2, C: 3, D: 4}


def test_the_prize_of_a_disqualified_place_is_shared_above_it():
    assert award(PRIZES, IN_ORDER, {C}) == {A: 5750, B: 3750, C: 0, D: 500}


def test_the_shares_are_in_whole_units():
    assert award(PRIZES, IN_ORDER, {C}, unit=100) == {A: 5800, B: 3700, C: 0, D: 500}


def test_players_who_are_still_in_have_their_shares_kept_for_them():
    assert award(PRIZES, {B: 2, C: 3, D: 4}, {C}) == {B: 3750, C: 0, D: 500}


def test_in_a_tie_the_disqualified_player_has_the_worse_place():
    assert award(PRIZES, {A: 1, B: 2, C: 2, D: 4}, {B}) == {A: 5750, B: 0, C: 3750, D: 500}


def test_a_disqualified_winners_prize_goes_to_the_best_player_left():
    assert award([900], {A: 1, B: 2, C: 3}, {A, B}) == {A: 0, B: 0, C: 900}


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.integers(1, 5), min_size=2, max_size=9), st.sampled_from([1, 100]), st.data())
def test_prizes_add_up_and_never_rise_with_a_worse_place(stacks, unit, data):
    placed = by_chip_count([], dict(enumerate(stacks)))
    amounts = sorted(data.draw(st.lists(st.integers(0, 999), min_size=1, max_size=len(stacks))), reverse=True)
    out = data.draw(st.sets(st.sampled_from(sorted(placed)), max_size=len(stacks) - 1))
    won = award(amounts, placed, out, unit)
    assert sum(won.values()) == sum(amounts)
    assert not any(won[entry] for entry in out)
    assert all(won[a] >= won[b] for a, b in permutations(placed.keys() - out, 2) if placed[a] < placed[b])
