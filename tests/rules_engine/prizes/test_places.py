import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.prizes.places import (
    Shift,
    across_tables,
    by_chip_count,
    hand_for_hand,
    hand_for_hand_due,
    places,
    same_hand,
    shifted,
)
from rules_engine.rules.sections.placing import Placing

A, B, C, D = 1, 2, 3, 4


def test_of_five_a_is_out_then_b_and_without_a_b_is_fifth():
    assert places(5, [[A], [B]]) == {A: 5, B: 4}
    assert places(5, [[B]]) == {B: 5}


def test_a_late_entry_renumbers_those_who_are_out():
    assert places(6, [[A], [B]]) == {A: 6, B: 5}


def test_tied_players_share_the_best_of_their_places():
    assert places(5, [[A], [B, C], [D]]) == {A: 5, B: 3, C: 3, D: 2}


def test_on_one_hand_the_larger_stack_places_higher_and_equal_stacks_tie():
    assert same_hand({A: 900, B: 300, C: 900, D: 500}) == [[B], [D], [A, C]]


def test_hand_for_hand_the_best_of_each_table_tie():
    assert across_tables([[A], [B]], [[C]]) == [[A], [B, C]]


@pytest.mark.parametrize(
    ("entry", "shift", "expected"),
    [
        (A, Shift.LATER, [[B, C], [A], [D]]),
        (D, Shift.EARLIER, [[A], [D], [B, C]]),
        (D, Shift.TIE, [[A], [B, C, D]]),
        (B, Shift.EARLIER, [[A], [B], [C], [D]]),
        (B, Shift.LATER, [[A], [C], [B], [D]]),
        (B, Shift.TIE, [[A, B], [C], [D]]),
    ],
)
def test_a_bust_moves_one_step(entry, shift, expected):
    assert shifted([[A], [B, C], [D]], entry, shift) == expected


@pytest.mark.parametrize(("entry", "shift"), [(A, Shift.EARLIER), (A, Shift.TIE), (B, Shift.LATER)])
def test_a_bust_cannot_move_off_either_end(entry, shift):
    with pytest.raises(Refusal):
        shifted([[A], [B]], entry, shift)


@given(st.lists(st.integers(1, 6), min_size=1, max_size=20))
def test_a_place_is_one_more_than_the_number_who_did_better(stacks):
    placed = places(len(stacks), same_hand(dict(enumerate(stacks))))
    assert placed == {entry: 1 + sum(other > stack for other in stacks) for entry, stack in enumerate(stacks)}


def test_hand_for_hand_a_house_may_rank_busts_by_stack_across_tables():
    busts = [{A: 300, B: 900}, {C: 500}]
    assert hand_for_hand(busts, Placing()) == [[A], [B, C]]
    assert hand_for_hand(busts, Placing(across_tables="by_stack")) == [[A], [C], [B]]


@pytest.mark.parametrize(("short_by", "due_with"), [(0, []), (1, [13]), (3, [13, 14, 15])])
def test_hand_for_hand_is_due_on_the_bubble(short_by, due_with):
    rules = Placing(hand_for_hand_from=short_by)
    assert [left for left in range(2, 30) if hand_for_hand_due(left, 12, 2, rules)] == due_with


def test_hand_for_hand_needs_two_tables_and_something_to_win():
    assert not hand_for_hand_due(6, 5, 1, Placing())
    assert not hand_for_hand_due(12, 0, 2, Placing(hand_for_hand_from=20))


def test_when_time_runs_out_chips_place_those_still_in():
    assert by_chip_count([[A]], {B: 200, C: 700, D: 200}) == {A: 4, B: 2, D: 2, C: 1}
