from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.hands.rules import Betting
from rules_engine.room.button import Positions, between, from_button
from rules_engine.rules.rulebook import Rulebook
from rules_engine.structure.blinds import Level
from rules_engine.structure.short_blinds import before_the_deal

FORFEIT = Rulebook(betting=Betting(short_blind="forfeit"))
LEVEL = Level(small_blind=100, big_blind=200, minutes=15)
LAST = Positions(1, 2, 3)


def dealt(*stacks, last=LAST, rules=FORFEIT):
    result = before_the_deal(last, dict(enumerate(stacks, 1)), LEVEL, rules)
    assert result.rule == rules.betting.cite("short_blind")
    return list(result.chips.items()), result.positions


def test_a_short_big_blind_forfeits_only_where_the_house_says_so():
    assert dealt(900, 900, 900, 199, 900) == ([(4, 199)], Positions(2, 3, 5))
    assert dealt(900, 900, 900, 199, 900, rules=Rulebook()) == ([], Positions(2, 3, 4))


def test_exactly_the_blind_is_enough_and_nobody_else_is_tested():
    assert dealt(1, 1, 100, 200, 1) == ([], Positions(2, 3, 4))


def test_the_big_blind_passes_on_until_it_is_covered_and_then_a_short_small_blind_is_dead():
    assert dealt(900, 900, 50, 150, 25, 900) == ([(4, 150), (5, 25), (3, 50)], Positions(2, 3, 6))


def test_a_small_blind_forfeited_on_the_first_hand_is_dead_too():
    placed = from_button(1, range(1, 6), dealt=False)
    assert dealt(900, 50, 900, 900, 900, last=placed) == ([(2, 50)], Positions(1, 2, 3))


def test_the_last_player_left_keeps_their_chips_however_few():
    assert dealt(150, 25, last=Positions(1, 1, 2)) == ([(1, 150)], None)


@settings(max_examples=300, derandomize=True)
@given(st.dictionaries(st.integers(1, 9), st.integers(1, 400), min_size=2), st.integers(1, 9), st.booleans())
def test_whoever_posts_a_blind_can_cover_it_and_nobody_who_stays_is_skipped(stacks, button, was_dealt):
    last = from_button(button, stacks, dealt=was_dealt)
    result = before_the_deal(last, stacks, LEVEL, FORFEIT)
    left = {seat: stack for seat, stack in stacks.items() if seat not in result.chips}
    assert all(chips < 200 for chips in result.chips.values())
    if (hand := result.positions) is None:
        assert len(left) == 1
        return
    assert left[hand.big_blind] >= 200 and left.get(hand.small_blind, 100) >= 100
    assert not any(between(last.big_blind if was_dealt else last.small_blind, seat, hand.big_blind) for seat in left)
    assert len(left) > 2 or hand.button == hand.small_blind
