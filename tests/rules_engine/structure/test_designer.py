from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import Break, Level
from rules_engine.structure.chip_set import Chip, ChipSet
from rules_engine.structure.designer import design


def chip_set(counts):
    return ChipSet(chips=[Chip(value=v, colour=f"Colour {v}", hex="#FFAA00", count=n) for v, n in counts.items()])


HOME = chip_set({1_000: 100, 25: 150, 100: 150, 500: 100})
CASINO = chip_set(dict.fromkeys((25, 100, 500, 1_000, 5_000, 25_000, 100_000), 200_000))
ODD = chip_set(dict.fromkeys((3, 10, 20, 64, 640), 200_000))


def test_a_starting_stack_has_handy_counts_and_fits_the_set():
    assert [(chip.value, n) for chip, n in HOME.starting_stack(10_000, 10)] == [(25, 8), (100, 8), (500, 8), (1_000, 5)]
    assert [(chip.value, n) for chip, n in HOME.starting_stack(8_300, 20)] == [(25, 4), (100, 7), (500, 5), (1_000, 5)]
    for stack, players in ((10_000, 20), (10_010, 2)):
        with pytest.raises(Refusal, match="cannot make"):
            HOME.starting_stack(stack, players)


@pytest.mark.parametrize("change", [{"value": 25}, {"colour": " colour 25 "}, {"hex": "red;"}, {"count": 0}])
def test_a_faulty_chip_is_refused(change):
    with pytest.raises(ValidationError):
        ChipSet(chips=[HOME.chips[0], HOME.chips[1].model_dump() | change])


@pytest.mark.parametrize(
    ("players", "chips", "hours"), [(8, HOME, 3), (18, HOME, 4), (40, CASINO, 5), (300, CASINO, 12)]
)
def test_an_ordinary_event_fits_its_hours_with_breaks_and_a_colour_up(players, chips, hours):
    made = design(players, chips, hours)
    assert 0.85 * hours * 60 <= made.expected_minutes <= hours * 60
    assert made.warnings == []
    assert any(isinstance(stage, Break) and stage.colour_up for stage in made.structure.stages)


def test_what_the_host_chooses_is_kept():
    made = design(40, CASINO, 6, stack=25_000, antes=True, level_minutes=20)
    levels = [stage for stage in made.structure.stages if isinstance(stage, Level)]
    assert (made.stack, {level.minutes for level in levels}) == (25_000, {20})
    assert (levels[0].big_blind, levels[0].ante, levels[-1].ante) == (200, 0, levels[-1].big_blind)


def test_hours_that_cannot_be_met_are_warned_of():
    assert "run long" in design(500, CASINO, 1, level_minutes=30).warnings[0]
    assert "end early" in design(2, HOME, 12, level_minutes=5).warnings[0]


@pytest.mark.parametrize(
    "change",
    [{"players": 1}, {"players": 200}, {"hours": 25}, {"hours": float("nan")}, {"stack": 500}, {"level_minutes": 0}],
)
def test_an_impossible_event_is_refused(change):
    with pytest.raises(Refusal):
        design(**{"players": 8, "chip_set": HOME, "hours": 3} | change)


@settings(max_examples=60)
@given(
    st.integers(2, 10_000),
    st.sampled_from([CASINO, ODD]),
    st.integers(1, 24),
    st.booleans(),
    st.none() | st.integers(3, 30),
)
def test_blinds_rise_and_can_always_be_paid_in_the_chips_still_in_play(players, chips, hours, antes, length):
    made = design(players, chips, hours, antes=antes, level_minutes=length)
    assert sum(chip.value * count for chip, count in made.stack_chips) == made.stack
    assert all(count * players <= chip.count for chip, count in made.stack_chips)
    values = [chip.value for chip in chips.chips if chip.value >= made.stack_chips[0][0].value]
    for stage in made.structure.stages:
        if isinstance(stage, Level):
            assert stage.small_blind % values[0] == stage.big_blind % values[0] == stage.ante % values[0] == 0
        elif stage.colour_up.startswith("all under "):
            values = [value for value in values if value >= int(stage.colour_up[10:].replace(",", ""))]
        else:
            values = [value for value in values if f"{value:,}s" not in stage.colour_up.split()]
        assert chips.worth(values[0]) >= players * made.stack
    blinds = [stage.big_blind for stage in made.structure.stages if isinstance(stage, Level)]
    assert all(earlier < later <= 2 * earlier for earlier, later in pairwise(blinds))
