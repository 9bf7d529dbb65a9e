from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.room.plans import Move, Plan, PlanKind, with_targets
from rules_engine.room.seating import Spot

PLAN = Plan(PlanKind.BREAK, tuple(Move(entry, Spot(2, entry), Spot(1, entry)) for entry in (1, 2, 3)), "A rule.")


def seats(plan):
    return [move.target.seat for move in plan.moves]


def test_a_player_can_be_given_an_open_seat():
    assert seats(with_targets(PLAN, {2: Spot(1, 9)})) == [1, 9, 3]


def test_whoever_had_drawn_a_chosen_seat_takes_the_one_that_came_free():
    assert seats(with_targets(PLAN, {1: Spot(1, 3), 2: Spot(1, 2), 3: Spot(1, 3)})) == [3, 2, 1]


def test_two_players_cannot_be_given_one_seat():
    with pytest.raises(Refusal, match="same seat"):
        with_targets(PLAN, {1: Spot(1, 9), 2: Spot(1, 9)})


def test_a_locked_players_confirmed_seat_cannot_be_taken_from_them():
    locked = replace(PLAN, moves=(replace(PLAN.moves[0], locked=True), *PLAN.moves[1:]))
    with pytest.raises(Refusal, match="same seat"):
        with_targets(locked, {1: Spot(1, 1), 2: Spot(1, 1)})


def test_a_player_who_is_not_in_the_plan_is_refused():
    with pytest.raises(Refusal, match="Only the players in this plan"):
        with_targets(PLAN, {7: Spot(1, 9)})


@given(st.lists(st.integers(1, 3), unique=True), st.permutations(range(1, 6)))
def test_every_choice_is_kept_and_no_seat_is_shared(entries, chosen):
    targets = {entry: Spot(1, seat) for entry, seat in zip(entries, chosen, strict=False)}
    changed = with_targets(PLAN, targets)
    assert len(set(seats(changed))) == 3
    assert all(move.target == targets.get(move.entry, move.target) for move in changed.moves)
