import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.prizes.bubble import Jump, Prize, Reward, bubble, next_jump, rewarded


@pytest.mark.parametrize(("left", "to_go"), [(9, 6), (4, 1), (3, 0), (1, 0)])
def test_the_bubble_counts_the_busts_to_come(left, to_go):
    found = bubble(left, 20, 3, Reward.MONEY)
    assert (found.to_go, found.has_burst) == (to_go, not to_go)


@pytest.mark.parametrize("places", [0, 6, 7])
def test_there_is_no_bubble_if_nobody_or_everybody_wins_something(places):
    assert bubble(6, 6, places, Reward.GIFT) is None


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((3, 0, 3, 3), (3, Reward.MONEY)),
        ((3, 2, 0, 0), (2, Reward.SEAT)),
        ((3, 0, 5, 0), (5, Reward.GIFT)),
        ((3, 0, 5, 8), (8, Reward.QUALIFYING)),
    ],
)
def test_the_bubble_is_at_the_worst_place_that_is_played_for(counts, expected):
    assert rewarded(**dict(zip(("paid", "seats", "gifts", "qualifiers"), counts, strict=True))) == expected


def test_a_jump_passes_over_equal_prizes():
    assert next_jump(5, [500, 300, 100, 100, 100], []) == Jump(Prize(5, 100), Prize(2, 300))


def test_a_gift_is_a_jump():
    assert next_jump(3, [100, 100, 100], ["A cup"]) == Jump(Prize(3, 100), Prize(1, 100, "A cup"))


@given(st.lists(st.integers(1, 5), max_size=8), st.integers(0, 10))
def test_a_jump_is_the_nearest_better_prize(amounts, left):
    prizes = sorted(amounts, reverse=True)
    jump = next_jump(left, prizes, [])
    assert (jump is None) == (left > len(prizes) or len(set(prizes[:left])) < 2)
    if jump:
        assert jump.better.cents > jump.next_out.cents
        assert set(prizes[jump.better.place : left]) == {jump.next_out.cents}
