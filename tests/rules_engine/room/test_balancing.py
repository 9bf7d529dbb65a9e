from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings

from rules_engine.room import balancing
from rules_engine.room.balancing import Room
from rules_engine.room.button import Positions, next_hand
from rules_engine.room.plans import PlanKind
from rules_engine.room.seating import Spot, Table
from rules_engine.rules.sections.seating import Seating
from tests.rules_engine.rooms import carried_out, rooms, table

STANDARD = Seating()


def plan(*tables, rules=STANDARD, **room):
    return balancing.plan(Room(tables, **room), rules, Random(1))


def counts_after(*tables, **room):
    after = carried_out(Room(tables, **room), plan(*tables, **room))
    return {one.number: len(one.players) for one in after.tables}


def halted(*tables):
    return balancing.halted(Room(tables), plan(*tables), STANDARD)


def test_tables_within_one_player_are_left_alone():
    assert plan(table(2, 6), table(1, 7)) is None


def test_7_7_4_breaks_to_9_9_rather_than_balancing():
    tables = table(3, 4), table(2, 7), table(1, 7)
    assert (plan(*tables).kind, plan(*tables).closes) == (PlanKind.BREAK, (3,))
    assert counts_after(*tables) == {1: 9, 2: 9}


def test_the_table_that_breaks_is_the_next_in_order_and_not_the_shortest():
    assert counts_after(table(3, 7), table(2, 4), table(1, 7)) == {1: 9, 2: 9}


def test_nobody_is_sent_to_a_table_that_is_about_to_break():
    assert counts_after(table(4, 4), table(3, 4), table(2, 4), table(1, 4)) == {1: 8, 2: 8}


def test_blocked_seats_delay_a_break():
    assert plan(table(3, 6), table(2, 6, blocked=[9]), table(1, 6)) is None


def test_9_and_3_becomes_6_and_6():
    assert counts_after(table(2, 9), table(1, 3)) == {1: 6, 2: 6}


def test_the_player_due_the_big_blind_goes_to_the_seat_that_it_reaches_first():
    made = plan(table(2, 7, button=4), table(1, [1, 3, 4, 6, 9], button=3))
    assert [(move.origin, move.target) for move in made.moves] == [(Spot(2, 7), Spot(1, 7))]
    assert "due the big blind" in made.rule


def test_nobody_is_moved_into_the_small_blind_while_another_seat_is_open():
    short = table(1, [1, 2, 4, 5], size=6, positions=Positions(1, 2, 3))
    assert plan(table(2, 6, size=6), short).moves[0].target == Spot(1, 6)


def test_the_small_blind_is_taken_if_it_is_the_only_open_seat():
    short = table(1, [1, 2, 4, 5], size=5, positions=Positions(1, 2, 3))
    assert plan(table(2, 6), short).moves[0].target == Spot(1, 3)


def test_a_locked_player_is_passed_over():
    assert plan(table(2, 7, locked=[4]), table(1, 5)).moves[0].origin == Spot(2, 5)


def test_a_full_small_table_is_not_short():
    assert plan(table(2, 6, size=6), table(1, 9)) is None


def test_a_wider_gap_starts_later_but_still_levels():
    rules = Seating(balance_gap=4)
    assert plan(table(2, 8), table(1, 5), rules=rules) is None
    assert len(plan(table(2, 9), table(1, 5), rules=rules).moves) == 2


def test_a_stale_button_is_asked_for_before_anybody_is_named():
    made = plan(table(2, 7, button_known=False), table(1, 5))
    assert (made.unsure, made.needs_floor) == ((2,), True)


def test_a_lone_players_button_is_not_asked_for():
    assert plan(table(2, 9), table(1, 1, positions=Positions(1, 1, 2), button_known=False)).unsure == ()


def test_tables_kept_open_are_not_broken():
    assert plan(table(3, 4), table(2, 4), table(1, 4), keep_open=3) is None


def test_a_spare_is_opened_to_keep_more_tables_open():
    room = {"spares": (Table(3, 9), Table(2, 9)), "keep_open": 2}
    assert plan(table(1, 8), **room).opens == (2,)
    assert counts_after(table(1, 8), **room) == {1: 4, 2: 4}


@pytest.mark.parametrize(("size", "players"), [(9, 9), (8, 9), (7, 7), (6, 7), (10, 10), (4, 4)])
def test_the_final_table_is_redrawn_and_gains_a_seat_if_it_needs_one(size, players):
    half = players // 2
    made = plan(table(2, half, size), table(1, players - half, size))
    assert (made.kind, made.closes, made.final_seats) == (PlanKind.FINAL, (2,), players)
    assert [move.target for move in made.moves] == [Spot(1, seat) for seat in range(1, players + 1)]
    assert plan(table(2, half + 1, size), table(1, players - half, size)) is None


def test_without_a_redraw_the_last_break_moves_only_one_table():
    made = plan(table(2, 4), table(1, 5), rules=Seating(redraw_final_table=False))
    assert (made.kind, len(made.moves)) == (PlanKind.BREAK, 4)


def test_the_floor_is_asked_about_a_locked_player_at_a_break_and_at_the_final_table():
    assert plan(table(3, 4, locked=[2]), table(2, 7), table(1, 7)).needs_floor
    final = plan(table(2, 4), table(1, 5, locked=[2]))
    assert [(move.origin, move.target) for move in final.moves if move.locked] == [(Spot(1, 2), Spot(1, 2))]


def test_a_table_three_short_halts_only_when_its_big_blind_would_pass_an_open_seat():
    assert halted(table(2, 8), table(1, 5, button=3)) == {1}
    assert halted(table(2, 8), table(1, 5, button=1)) == set()


def test_a_table_two_short_does_not_halt():
    assert halted(table(2, 7), table(1, 5, button=3)) == set()


def test_a_table_does_not_halt_when_no_move_can_help_it():
    assert halted(table(2, 8, locked=range(1, 9)), table(1, 5, button=3)) == set()


def test_the_final_table_overrides_a_halt():
    assert halted(table(2, 6), table(1, 3, button=1)) == set()


def check_plans_settle(room):
    players = room.players
    for _ in range(3):
        if (made := balancing.plan(room, STANDARD, Random(1))) is None:
            break
        assert len({move.entry for move in made.moves}) == len(made.moves)
        before, room = room, carried_out(room, made)
        assert room.players == players
        assert all(0 < seat <= one.size and seat not in one.blocked for one in room.tables for seat in one.players)
        if made.kind is PlanKind.BALANCE:
            assert not any(move.origin.seat in one.locked for one in before.tables for move in made.moves
                           if one.number == move.origin.table)  # fmt: skip
            assert balancing.plan(room, STANDARD, Random(1)) is None
    assert made is None
    for giver, taker in permutations(room.tables, 2):
        if len(giver.players) > len(giver.locked) and taker.open_seats:
            assert len(giver.players) - len(taker.players) <= 1
    for one in room.tables:
        if one.positions and len(one.players) > 1:
            assert next_hand(one.positions, one.players).big_blind in one.players


@given(rooms())
def test_plans_move_nobody_twice_and_leave_tables_within_one_where_sizes_and_locks_allow(room):
    check_plans_settle(room)


@pytest.mark.soak
@settings(max_examples=20_000)
@given(rooms())
def test_plans_settle_in_many_more_rooms(room):
    check_plans_settle(room)
