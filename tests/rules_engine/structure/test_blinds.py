import pytest
from pydantic import ValidationError

from rules_engine.structure.blinds import MAX_CHIPS, Break, Level, Structure

ONE = Level(small_blind=25, big_blind=50, minutes=20)
TWO = Level(small_blind=50, big_blind=100, minutes=20)
BREAK = Break(minutes=10, colour_up="25s")
THREE = Level(small_blind=100, big_blind=200, ante=200, minutes=15)
STRUCTURE = Structure(stages=(ONE, TWO, BREAK, THREE))


def test_breaks_are_not_numbered_as_levels():
    assert [STRUCTURE.level_number(index) for index in range(6)] == [1, 2, 2, 3, 4, 5]


def test_a_break_looks_ahead_to_the_level_after_it():
    assert STRUCTURE.level_from(2, "double") == THREE


def test_past_the_last_level_it_doubles_or_repeats():
    assert STRUCTURE.stage(5, "double") == Level(small_blind=400, big_blind=800, ante=800, minutes=15)
    assert STRUCTURE.stage(5, "repeat") == THREE


def test_doubling_stops_before_it_overflows():
    assert MAX_CHIPS // 2 < STRUCTURE.stage(10**9, "double").big_blind <= MAX_CHIPS


@pytest.mark.parametrize(
    ("level", "after_break", "stage"),
    [(0, False, 0), (0, True, 0), (1, True, 1), (2, False, 2), (2, True, 3), (3, False, 4), (5, True, 6)],
)
def test_entry_can_close_before_or_after_the_break_that_follows_a_level(level, after_break, stage):
    assert STRUCTURE.stage_after_level(level, after_break=after_break) == stage


def test_the_next_break_is_a_later_one():
    assert [STRUCTURE.next_break(index) for index in range(4)] == [2, 2, None, None]


def test_the_smallest_chip_grows_at_a_colour_up():
    assert [STRUCTURE.smallest_chip(index) for index in range(5)] == [25, 25, 100, 100, 100]


@pytest.mark.parametrize(
    ("stages", "words"),
    [((), "at least one level"), ((BREAK, ONE), "starts and ends"), ((ONE, BREAK), "starts and ends")],
)
def test_a_structure_starts_and_ends_with_a_level(stages, words):
    with pytest.raises(ValidationError, match=words):
        Structure(stages=stages)


@pytest.mark.parametrize("fault", [{"small_blind": 51}, {"small_blind": 0}, {"ante": -1}, {"minutes": 0}])
def test_an_impossible_level_is_refused(fault):
    with pytest.raises(ValidationError):
        Level(**ONE.model_dump() | fault)
