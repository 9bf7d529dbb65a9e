from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot, Table, draw, final_table_size, high_card, tables_for

NINE_HANDED = [Table(number, 9) for number in (5, 4, 3, 2, 1)]


def numbers(tables):
    return [table.number for table in tables]


def test_twenty_at_nine_handed_is_7_7_6():
    spots = draw(range(20), tables_for(20, NINE_HANDED), Random(1))
    counts = Counter(spot.table for spot in spots.values())
    assert (sorted(counts), sorted(counts.values())) == ([1, 2, 3], [6, 7, 7])


def test_the_largest_tables_are_used_so_that_there_are_fewest():
    assert numbers(tables_for(10, [Table(3, 10), Table(2, 6), Table(1, 6)])) == [3]


def test_blocked_seats_do_not_count():
    assert len(tables_for(9, [Table(number, 9, blocked=frozenset({5})) for number in (2, 1)])) == 2


def test_tables_are_kept_open_only_while_each_can_deal():
    assert numbers(tables_for(8, NINE_HANDED, keep_open=3)) == [1, 2, 3]
    assert numbers(tables_for(5, NINE_HANDED, keep_open=3)) == [1, 2]


def test_too_few_seats_is_refused():
    with pytest.raises(Refusal, match="46 players need seats, and the free tables have 45"):
        tables_for(46, NINE_HANDED)
    with pytest.raises(Refusal, match="no open seat"):
        draw([3], [Table(1, 2, {1: 1, 2: 2})], Random(1))


def test_every_open_seat_of_the_shortest_tables_is_as_likely():
    tables = [Table(1, 3, {1: 1, 2: 2}), Table(2, 5, {1: 3, 2: 4}), Table(3, 9, {1: 5, 2: 6, 3: 7})]
    rng = Random(1)
    drawn = Counter(draw([8], tables, rng)[8] for _ in range(2_000))
    assert set(drawn) == {Spot(1, 3), Spot(2, 3), Spot(2, 4), Spot(2, 5)}
    assert all(430 < times < 570 for times in drawn.values())


def test_the_order_of_signing_up_does_not_choose_the_table():
    rng = Random(1)
    draws = [draw(range(4), NINE_HANDED[:2], rng) for _ in range(900)]
    assert 250 < sum(spots[0].table == spots[1].table for spots in draws) < 350


def test_any_player_can_draw_the_high_card():
    assert {high_card([2, 5, 9], Random(seed)) for seed in range(30)} == {2, 5, 9}


@pytest.mark.parametrize(("size", "final"), [(2, 2), (5, 5), (6, 7), (7, 7), (8, 9), (9, 9), (10, 10)])
def test_the_final_tables_size_follows_from_the_tables(size, final):
    assert final_table_size(size) == final


@given(st.lists(st.integers(3, 10), min_size=1, max_size=6), st.data())
def test_a_draw_shares_no_seat_and_is_level_where_sizes_allow(sizes, data):
    tables = [Table(number, size, blocked=frozenset({2})) for number, size in enumerate(sizes)]
    players = data.draw(st.integers(2, sum(table.capacity for table in tables)))
    chosen = tables_for(players, tables)
    spots = set(draw(range(players), chosen, Random(players)).values())
    assert len(spots) == players
    assert all(spot.seat in tables[spot.table].open_seats for spot in spots)
    assert sum(sorted(table.capacity for table in tables)[::-1][: len(chosen) - 1]) < players
    counts = Counter(spot.table for spot in spots)
    assert all(counts[table.number] >= min(table.capacity, max(counts.values()) - 1) for table in chosen)
