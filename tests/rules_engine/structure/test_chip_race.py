import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.structure.chip_race import Racer, Settled, draw_winners, settle, start, winners_by_cards

RACE = start({5: 25, 1: 1_075, 2: 450, 3: 800}, 25, 100, held={1: 11})


def test_whole_multiples_are_changed_and_each_odd_chip_gets_a_card():
    assert RACE.racers[0] == Racer(seat=1, stack=1_075, changes=8, receives=2, cards=3)
    assert [(racer.seat, racer.cards) for racer in RACE.racers] == [(1, 3), (2, 2), (3, 0), (5, 1)]


@pytest.mark.parametrize(("stack", "chips"), [(125, 0), (150, 1), (175, 1)])
def test_half_a_chip_or_more_buys_one(stack, chips):
    assert start({1: stack}, 25, 100).chips_to_win == chips


def test_one_chip_each_at_most_suits_break_ties_and_nobody_is_raced_out():
    winners = winners_by_cards(RACE, {1: ["As", "Ah", "2c"], 2: ["Kh"], 5: ["Kd"]})
    assert settle(RACE, winners) == Settled({1: 1_100, 2: 500, 3: 800, 5: 100}, (1, 2), saved=(5,), change=150)


@pytest.mark.parametrize(
    "step",
    [
        lambda: start({1: 100}, 100, 250),
        lambda: start({1: 110}, 25, 100),
        lambda: start({1: 125}, 25, 100, held={1: 4}),
        lambda: winners_by_cards(RACE, {1: ["As"], 2: ["Kh"]}),
        lambda: winners_by_cards(RACE, {1: ["As"], 2: ["Kh"], 5: ["As"]}),
        lambda: winners_by_cards(RACE, {1: ["As"], 2: ["Kh"], 5: ["??"]}),
        lambda: winners_by_cards(RACE, {1: ["As"], 2: ["Kh"], 3: ["2c"], 5: ["3c"]}),
        lambda: settle(RACE, [1]),
        lambda: settle(RACE, [1, 1]),
        lambda: settle(RACE, [1, 3]),
    ],
)
def test_a_wrong_step_is_refused(step):
    with pytest.raises(Refusal):
        step()


@given(st.dictionaries(st.integers(1, 10), st.integers(1, 60), min_size=1), st.integers(2, 20), st.randoms())
def test_any_race_leaves_whole_chips_and_accounts_for_the_change(chips, ratio, rng):
    new, before = 25 * ratio, {seat: 25 * count for seat, count in chips.items()}
    race = start(before, 25, new)
    after = settle(race, draw_winners(race, rng))
    assert all(
        stack > 0 and stack % new == 0 and abs(stack - before[seat]) < new for seat, stack in after.stacks.items()
    )
    assert sum(after.stacks.values()) == sum(before.values()) + after.change
    assert -new / 2 < after.change - len(after.saved) * new <= new / 2
