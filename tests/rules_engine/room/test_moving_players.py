"""The houses' ways of moving players, and their halts."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.room import balancing
from rules_engine.room.button import Positions
from rules_engine.room.merging import overdue_at
from rules_engine.room.plans import PlanKind
from rules_engine.room.seating import Room, Spot
from rules_engine.rules.sections.seating import Seating
from tests.rules_engine.rooms import carried_out, rooms, table

SAME = Seating(who_moves="same_position")
AT_FOUR = Seating(halt_at=4)
MERGE = Seating(merge_halted=True, halt_at=4, halt_gap=0, who_moves="same_position")


def but(rules, **changes):
    return Seating(**rules.model_dump() | changes)


def room_of(*counts, size=8, overdue=()):
    """Tables numbered from 1, in break order."""
    return Room(tuple(table(n, count, size, overdue=n in overdue) for n, count in enumerate(counts, 1)))


def plan(room, rules):
    return balancing.plan(room, rules, Random(1))


def halted(room, rules):
    return balancing.halted(room, plan(room, rules), rules)


def counts_after(room, rules):
    return [len(one.players) for one in carried_out(room, plan(room, rules)).tables]


def moves(rules, *tables):
    return [(move.origin.seat, move.target.seat) for move in plan(Room(tables), rules).moves]


def short_of(*vacated):
    """Seven played here, with the button on seat 1."""
    seats = [seat for seat in range(1, 8) if seat not in vacated]
    return table(1, seats, 8, positions=Positions(1, 2, 3), vacated=vacated)


@pytest.mark.parametrize(("out", "mover"), [(1, 3), (2, 4), (3, 5), (4, 6), (5, 7), (7, 1)])
def test_the_player_in_the_same_position_takes_the_seat_of_the_one_who_went_out(out, mover):
    assert moves(SAME, table(2, 8, 8, button=3), short_of(out)) == [(mover, out)]
    assert moves(Seating(), table(2, 8, 8, button=3), short_of(out))[0][0] == 6


def test_several_movers_each_keep_their_position_and_the_latest_seat_is_filled_first():
    assert moves(SAME, table(2, 9, button=3), short_of(6, 4)) == [(6, 4), (8, 6)]
    assert moves(SAME, table(2, 7, 8, button=3), short_of(4, 6)) == [(7, 6)]


def test_with_no_seat_vacated_the_mover_still_keeps_their_position():
    assert moves(SAME, table(2, 7, button=3), table(1, 5)) == [(1, 6)]


def test_keeping_a_position_needs_the_short_tables_button_even_for_its_last_seat():
    room = Room((table(2, 9), table(1, 7, 8, button_known=False)))
    assert (plan(room, Seating()).unsure, plan(room, SAME).unsure) == ((), (1,))


def test_a_playing_dealer_is_passed_over_for_the_next_player_clockwise():
    tables = table(2, 8, 8, button=3, dealers=frozenset({7})), short_of(5)
    assert moves(SAME, *tables) == [(8, 5)]
    assert SAME.cite("dealers_stay") in plan(Room(tables), SAME).rule
    assert moves(but(SAME, dealers_stay=False), *tables) == [(7, 5)]


def test_a_playing_dealer_moves_in_a_merge_without_the_floor_being_asked():
    made = plan(Room((table(1, 4, 8, dealers=frozenset({2})), table(2, 8, 8), table(3, 4, 8))), MERGE)
    assert Spot(1, 2) in [move.origin for move in made.moves]
    assert not made.needs_floor


def test_players_who_pick_their_seats_need_the_floor():
    room, picking = room_of(4, 7, 7, size=9), Seating(broken_table_seats="pick")
    assert not plan(room, Seating()).needs_floor
    assert plan(room, picking).needs_floor
    assert picking.cite("broken_table_seats") in plan(room, picking).rule


def test_a_table_down_to_four_stops_until_it_is_evened_out():
    room = room_of(6, 4, size=9)
    assert halted(room, Seating()) == set()
    assert balancing.halt_rules(room, plan(room, AT_FOUR), AT_FOUR) == {2: AT_FOUR.cite("halt_at")}


def test_a_table_that_has_stopped_is_evened_out_whatever_the_gap():
    assert plan(room_of(6, 4, size=9), Seating(balance_gap=4)) is None
    assert counts_after(room_of(6, 4, size=9), but(AT_FOUR, balance_gap=4)) == [5, 5]


def test_the_halt_for_a_gap_can_be_switched_off():
    room = Room((table(2, 8), table(1, 5, button=3)))
    assert (halted(room, Seating()), halted(room, Seating(halt_gap=0))) == ({1}, set())


@pytest.mark.parametrize("rules", [AT_FOUR, MERGE])
def test_the_last_table_and_one_that_no_move_can_help_play_on(rules):
    for room in (room_of(3), room_of(5, 5, 4, size=6, overdue=[3])):
        assert (plan(room, rules), halted(room, rules)) == (None, set())


def test_with_no_running_balance_a_table_of_four_waits_and_the_rest_play():
    assert plan(room_of(8, 5, 5), Seating())
    assert (plan(room_of(8, 5, 5), MERGE), halted(room_of(8, 5, 5), MERGE)) == (None, set())
    assert (plan(room_of(8, 4, 8), MERGE), halted(room_of(8, 4, 8), MERGE)) == (None, {2})


def test_a_second_table_of_four_merges_with_the_first_and_all_eight_draw():
    room = room_of(4, 8, 4)
    made = plan(room, MERGE)
    assert (made.kind, made.closes, halted(room, MERGE)) == (PlanKind.MERGE, (1,), {1, 3})
    assert [move.target for move in made.moves] == [Spot(3, seat) for seat in range(1, 9)]


def test_after_a_levels_wait_all_play_stops_and_the_tables_are_evened_out():
    room = room_of(8, 4, 8, overdue=[2])
    assert counts_after(room, MERGE) == [7, 6, 7]
    waited, short = MERGE.cite("merge_timeout"), MERGE.cite("halt_at")
    assert balancing.halt_rules(room, plan(room, MERGE), MERGE) == {1: waited, 2: short, 3: waited}
    assert plan(room, but(MERGE, merge_timeout=False)) is None


def test_after_a_levels_wait_a_table_breaks_if_the_field_fits():
    assert counts_after(room_of(6, 4, 6, overdue=[2]), MERGE) == [8, 8]


def test_a_wait_runs_out_after_one_level_of_real_time():
    now = datetime(2026, 3, 1, 20, tzinfo=UTC)
    assert overdue_at(now, 15, MERGE) == now + timedelta(minutes=15)
    assert overdue_at(now, 15, AT_FOUR) is overdue_at(now, 15, but(MERGE, merge_timeout=False)) is None


def test_when_every_table_has_stopped_and_no_two_fit_together_one_breaks():
    assert counts_after(room_of(4, 4, 4, size=6), MERGE) == [6, 6]


def test_a_player_left_alone_does_not_wait_for_a_merge():
    assert counts_after(room_of(8, 8, 1), MERGE) == [6, 6, 5]


def test_the_final_table_ends_a_wait():
    assert plan(room_of(5, 4), MERGE).kind is PlanKind.FINAL


def test_no_table_halts_for_a_merge_that_the_floor_has_dismissed():
    assert balancing.halted(room_of(4, 8, 4), None, MERGE) == set()


@pytest.mark.parametrize(
    ("clock_stops", "stands"),
    [("never", [False, False, False]), ("for_moves", [False, False, True]), ("from_halt", [False, True, True])],
)
def test_the_clock_stands_for_the_merge_or_from_the_first_halt(clock_stops, stands):
    rules, night = but(MERGE, clock_stops=clock_stops), [room_of(5, 8, 5), room_of(4, 8, 5), room_of(4, 8, 4)]
    assert [balancing.clock_stands(room, plan(room, rules), rules) for room in night] == stands


@st.composite
def houses(draw):
    values = {name: draw(st.sampled_from(s.choices)) for name, s in Seating.settings().items() if s.choices}
    merging = values["merge_halted"]
    halts = {"halt_at": draw(st.integers(merging, 8)), "halt_gap": 0 if merging else draw(st.integers(1, 4))}
    return Seating(**values, **halts, balance_gap=draw(st.integers(2, 5)))


def with_history(one, rng):
    """The table with a playing dealer, vacated seats and a long wait, or without."""
    dealers = frozenset(rng.sample(sorted(one.players), rng.randint(0, 1)))
    vacated = tuple(rng.sample(range(1, one.size + 1), rng.randint(0, 2)))
    return replace(one, dealers=dealers, vacated=vacated, overdue=rng.random() < 0.2)


def check_the_event_can_be_played_out(room, rules, seed):
    rng = Random(seed)
    while room.players > 1:
        room = replace(room, tables=tuple(with_history(one, rng) for one in room.tables))
        for _ in range(len(room.tables) + 3):
            if (made := balancing.plan(room, rules, rng)) is None:
                break
            assert len({move.entry for move in made.moves}) == len(made.moves) > 0
            room = carried_out(room, made)
        assert made is None, "the suggestions never end"
        stopped = balancing.halted(room, None, rules)
        playing = [one for one in room.tables if len(one.players) > 1 and one.number not in stopped]
        assert playing, "nobody can play, and nothing is suggested"
        at = rng.choice(playing)
        out = rng.sample(sorted(at.players), rng.randint(1, min(3, len(at.players) - 1)))
        left = replace(at, players={seat: entry for seat, entry in at.players.items() if seat not in out})
        room = replace(room, tables=tuple(left if one is at else one for one in room.tables))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(rooms(), houses(), st.integers(0, 999))
def test_under_any_rules_suggestions_end_and_then_some_table_can_play(room, rules, seed):
    check_the_event_can_be_played_out(room, rules, seed)


@pytest.mark.soak
@settings(max_examples=5_000, derandomize=True, deadline=None)
@given(rooms(), houses(), st.integers(0, 999))
def test_many_more_events_can_be_played_out(room, rules, seed):
    check_the_event_can_be_played_out(room, rules, seed)
