import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.room.button import Positions, between, big_blind_order, from_button, next_hand, reported
from rules_engine.rules.sections.seating import Seating

A, B, C = 1, 2, 3
SEATINGS = st.sets(st.integers(1, 10), min_size=2)


def test_the_blinds_are_the_two_players_after_the_button():
    assert from_button(8, {2, 5, 8, 9}) == Positions(8, 9, 2)


def test_when_the_big_blind_busts_there_is_no_small_blind_and_then_a_dead_button():
    left = {1, 2, 4, 5}
    second = next_hand(from_button(1, {1, 2, 3, 4, 5}), left)
    assert second == Positions(button=2, small_blind=3, big_blind=4)
    assert next_hand(second, left) == Positions(button=3, small_blind=4, big_blind=5)


def test_big_blinds_run_round_seats_1_2_and_6():
    hands = [from_button(1, {1, 2, 6})]
    for _ in range(3):
        hands.append(next_hand(hands[-1], {1, 2, 6}))
    assert [hand.big_blind for hand in hands] == [6, 1, 2, 6]


@pytest.mark.parametrize(("out", "button", "big_blind"), [(A, C, B), (B, C, A), (C, B, A)])
def test_going_heads_up_the_button_posts_the_small_blind(out, button, big_blind):
    assert next_hand(Positions(A, B, C), {A, B, C} - {out}) == Positions(button, button, big_blind)


def test_heads_up_a_button_placed_on_an_empty_seat_goes_to_the_next_player():
    assert from_button(4, {2, 7}) == Positions(7, 7, 2)


def test_a_newcomer_between_the_button_and_the_small_blind_waits_one_hand():
    seats = {1, 3, 4, 5, 7}
    second = next_hand(Positions(1, 3, 5), seats)
    assert second == Positions(3, 5, 7, waiting=frozenset({4}))
    assert next_hand(second, seats) == Positions(5, 7, 1)


def test_a_newcomer_takes_on_the_blind_that_the_seat_owes():
    assert next_hand(Positions(1, 3, 5), {1, 3, 5, 6, 7}).big_blind == 6


def test_nobody_waits_if_that_would_leave_one_player():
    assert next_hand(Positions(1, 3, 5), {4, 5}) == Positions(5, 5, 4)


def test_nobody_waits_if_the_big_blind_would_fall_on_the_button():
    assert next_hand(Positions(1, 1, 5), {1, 3, 5}) == Positions(button=3, small_blind=5, big_blind=1)


def test_a_button_whose_hand_is_still_to_come_stays_where_it_is():
    placed = from_button(1, {1, 4, 6}, dealt=False)
    assert next_hand(placed, {1, 2, 4, 6}) == Positions(1, 2, 4)
    assert big_blind_order(placed, {1, 4, 6}) == [6, 1, 4]


def test_one_player_cannot_be_dealt_a_hand():
    with pytest.raises(Refusal, match="two players"):
        next_hand(Positions(1, 2, 3), {2})
    with pytest.raises(Refusal, match="two players"):
        from_button(2, {2})


def test_a_button_reported_where_it_was_keeps_its_dead_small_blind():
    assert reported(Positions(2, 3, 4), 2, {1, 2, 4, 5}, dealt=True) == Positions(2, 3, 4)


def test_a_button_reported_one_hand_on_lets_nobody_skip_the_big_blind():
    assert reported(Positions(1, 2, 3), 2, {1, 2, 4, 5}, dealt=True) == Positions(2, 3, 4)


def test_a_button_reported_anywhere_else_starts_afresh():
    assert reported(Positions(1, 2, 3), 5, {1, 2, 4, 5}, dealt=True) == Positions(5, 1, 2)


@settings(max_examples=300, derandomize=True)
@given(
    SEATINGS, st.integers(1, 10), st.lists(st.tuples(SEATINGS, st.sets(st.integers(1, 10))), min_size=1, max_size=12)
)
def test_whoever_comes_and_goes_the_blinds_stay_in_order_and_nobody_skips_or_repeats(first, button, later):
    last = from_button(button, first)
    for seats, from_waitlist in later:
        hand = next_hand(last, seats, from_waitlist, WAITS)
        playing = seats - hand.waiting
        assert len(playing) >= 2
        assert hand.big_blind in playing - {last.big_blind}
        assert not any(between(last.big_blind, seat, hand.big_blind) for seat in seats)
        assert not any(between(hand.small_blind, seat, hand.big_blind) for seat in playing)
        if len(playing) == 2:
            assert {hand.button, hand.small_blind} == playing - {hand.big_blind}
        else:
            assert between(hand.button, hand.small_blind, hand.big_blind) and hand.button != hand.big_blind
            assert not any(between(hand.button, seat, hand.small_blind) for seat in playing)
        last = hand


WAITS = Seating(newcomer="waits_for_button")


def test_off_the_waitlist_into_the_small_blind_a_player_waits_for_the_button_to_pass():
    last, seats = Positions(1, 3, 5), {1, 3, 5, 7, 9}
    assert next_hand(last, seats, {5}) == next_hand(last, seats, (), WAITS) == Positions(3, 5, 7)
    first = next_hand(last, seats, {5}, WAITS)
    second = next_hand(first, seats, {5}, WAITS)
    assert (first, second) == (Positions(3, 5, 7, frozenset({5})), Positions(5, 7, 9, frozenset({5})))
    assert next_hand(second, seats, {5}, WAITS) == Positions(7, 9, 1)
    assert reported(last, 3, seats, dealt=True, from_waitlist={5}, rules=WAITS) == first


def test_off_the_waitlist_into_the_big_blind_a_player_posts_it():
    assert next_hand(Positions(1, 3, 5), {1, 3, 5, 6}, {6}, WAITS) == Positions(3, 5, 6)


def test_a_player_off_the_waitlist_does_not_wait_if_that_would_stop_the_game():
    assert next_hand(Positions(1, 3, 5), {1, 5}, {5}, WAITS) == Positions(5, 5, 1)
