"""The betting as a dealer reports it. Seats 1 and 2 have the blinds, of 100 and 200."""

import pytest

from rules_engine.games import Limit
from rules_engine.hands.actions import Call, Check, Count, Fold, FoldTo, Lost, OutOfTurn, Raise
from rules_engine.hands.hand import Phase, State, Street
from rules_engine.hands.rounds import awaits_cards, street_on_the_table
from rules_engine.hands.rules import Betting
from tests.rules_engine.hands.dealing import stacks, table
from tests.rules_engine.hands.reporting import ALL_FOLD, STREET, bets, calls, refused, shoves, told, wins

DEEP = 9000
SIX = table(*[DEEP] * 6)
CALLED = told(SIX, bets(4, 600), calls(2))
FLOP = told(CALLED, STREET)
ALL_IN = told(table(DEEP, DEEP, 1000), shoves(3), calls(2))


def still_in(hand):
    return [seat.number for seat in hand.live]


def test_those_who_are_passed_over_fold():
    assert calls(3)(SIX) == [Call(3)]
    assert bets(5, 600)(SIX) == [FoldTo(5), Raise(5, 600)]
    assert still_in(CALLED) == [2, 4]


def test_those_who_are_passed_over_check_where_that_is_free():
    hand = told(FLOP, bets(4, 500))
    assert (still_in(hand), hand.to_act) == ([2, 4], 2)


def test_a_call_of_nothing_is_a_check_and_the_amount_of_a_call_is_a_call():
    assert calls(2)(FLOP) == [Check(2)]
    assert bets(3, 200)(SIX) == [Call(3)]


@pytest.mark.parametrize(
    ("limit", "size", "to"),
    [(Limit.FIXED_LIMIT, "least", 400), (Limit.POT_LIMIT, "most", 700), (Limit.NO_LIMIT, "most", DEEP)],
)
def test_the_limit_needs_no_amount(limit, size, to):
    assert bets(3, size)(table(DEEP, DEEP, DEEP, limit=limit)) == [Raise(3, to)]


def test_a_round_lasts_until_the_next_cards_are_dealt():
    assert (awaits_cards(CALLED), street_on_the_table(CALLED)) == (True, Street.PREFLOP)
    assert (awaits_cards(FLOP), street_on_the_table(FLOP), FLOP.to_act) == (False, Street.FLOP, 2)


def test_the_street_ends_the_round_for_those_yet_to_act():
    raised, limped = told(SIX, bets(3, 600), calls(4), STREET), told(SIX, calls(3), STREET)
    assert (raised.street, still_in(raised)) == (Street.FLOP, [3, 4])
    assert (limped.street, still_in(limped)) == (Street.FLOP, [2, 3])


def test_streets_that_are_checked_round_lead_to_the_showdown():
    river = told(FLOP, STREET, STREET)
    assert (river.street, river.to_act) == (Street.RIVER, 2)
    assert told(river, STREET).phase is Phase.SHOWDOWN


def test_the_board_may_be_run_out_after_an_all_in():
    assert stacks(told(ALL_IN, *[STREET] * 5, wins(3))) == [8900, 8000, 2100]


def test_all_fold_gives_the_pot_to_the_last_bettor_or_the_big_blind():
    assert stacks(told(FLOP, bets(4, 500), ALL_FOLD)) == [8900, 8400, DEEP, 9700, DEEP, DEEP]
    assert stacks(told(SIX, ALL_FOLD))[:2] == [8900, 9100]


def test_an_all_in_that_nobody_could_call_is_a_call():
    assert shoves(2)(told(table(DEEP, DEEP, 1000), shoves(3))) == [FoldTo(2), Call(2)]


def test_a_second_report_of_an_all_in_is_its_count():
    assert shoves(3, 1200)(ALL_IN) == [Count(3, 1200)]
    assert stacks(told(ALL_IN, shoves(3, 1200), wins(3))) == [8900, 7800, 2500]


def test_an_absent_player_is_passed_over_and_one_who_acts_is_back():
    hand = table(*[DEEP] * 6, absent=[4, 5], rules=Betting(absent_hand_dies="in_turn"))
    hand = told(hand, bets(5, 600))
    assert (hand.seat(4).state, hand.seat(5).bet, hand.to_act) == (State.DEAD, 600, 6)


def test_an_action_out_of_turn_binds_as_its_player_is_passed_over():
    hand = told(SIX, OutOfTurn(Raise(4, 600)), calls(6))
    assert (still_in(hand), hand.seat(6).bet) == ([1, 2, 4, 6], 600)
    assert still_in(told(SIX, OutOfTurn(Call(4)), STREET)) == [2, 4]


def test_a_raise_frees_a_call_that_was_out_of_turn():
    assert told(SIX, OutOfTurn(Call(5)), bets(3, 600), bets(5, 2000)).seat(5).bet == 2000


@pytest.mark.parametrize(
    ("hand", "report", "words"),
    [
        (SIX, calls(9), "Seat 9 is not in this hand"),
        (FLOP, calls(3), "Seat 3 has folded"),
        (table(*[DEEP] * 4, absent=[4]), calls(4), "Seat 4 has a dead hand"),
        (told(SIX, shoves(3)), shoves(3), "Seat 3 is already all-in"),
        (ALL_IN, calls(2), "Seat 2 cannot act: the betting is over"),
        (SIX, bets(4, 300), "Seat 4 cannot raise to 300: the least raise is to 400 and the most is 9,000"),
        (
            told(table(DEEP, DEEP, 1000), shoves(3)),
            bets(2, "least"),
            "Seat 2 cannot raise to 1,800: nobody left could call a raise, so they may only call 1,000 or fold",
        ),
        (CALLED, bets(2, 500), "The betting before the flop is over, and the flop comes before Seat 2 can act"),
        (SIX, calls(2), "Seat 2 has no turn before the flop: nobody has called or raised"),
        (
            told(SIX, bets(3, 600), calls(4)),
            bets(3, 2000),
            "Seat 3 has no turn before the flop: nobody has bet or raised since they acted",
        ),
        (told(SIX, OutOfTurn(Fold(5))), calls(5), "Seat 5 has already acted out of turn, and that stands"),
        (told(SIX, bets(3, 600)), STREET, "Nobody has called Seat 3. Say who called, or that all fold"),
        (CALLED, ALL_FOLD, "Seat 2 and Seat 4 have no bet to fold to. Say who won"),
        (FLOP, ALL_FOLD, "Seat 2 and Seat 4 have no bet to fold to. Say who won"),
    ],
)
def test_a_report_that_cannot_be_says_why(hand, report, words):
    assert refused(hand, report) == words


@pytest.mark.parametrize("report", [calls(2), bets(2, 500), shoves(2), STREET, ALL_FOLD])
@pytest.mark.parametrize("result", [Lost(4, 2000), wins(2)])
def test_no_betting_follows_a_result(result, report):
    words = "This hand's result is being entered. Say who won, or undo back to the betting"
    assert refused(told(FLOP, result), report) == words
