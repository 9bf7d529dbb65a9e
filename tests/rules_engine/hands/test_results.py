"""A hand's result as a dealer reports it. Seats 1 and 2 have the blinds, of 100 and 200."""

from itertools import permutations

import pytest

from rules_engine.games import AnteKind, Game
from rules_engine.hands.actions import Count, Kill, Lost, OutOfTurn, Raise
from rules_engine.hands.history import history
from rules_engine.hands.outcome import outcome
from rules_engine.hands.rules import Betting
from tests.rules_engine.hands.dealing import stacks, table
from tests.rules_engine.hands.reporting import STREET, bets, calls, refused, shoves, side_pot, told, wins

DEEP = 9000
THREE = table(DEEP, DEEP, DEEP)
SHORT = table(DEEP, DEEP, 1000)
FLOP = told(THREE, bets(3, 600), calls(2), STREET)
ALL_IN = told(SHORT, shoves(3), calls(2))


def all_in(*chips, **changes):
    hand = table(*chips, **changes)
    while hand.to_act:
        hand = told(hand, shoves(hand.to_act))
    return hand


LADDER = all_in(1000, 2000, 3000, 3000)  # pots of 4,000, 3,000 and 2,000
HI_LO = all_in(1000, 2000, 3000, 3000, game=Game.OMAHA_HI_LO)


def test_checks_to_the_end_need_no_reports():
    hand = told(FLOP, wins(2))
    assert (stacks(hand), hand.skipped) == ([8900, 9700, 8400], False)


def test_a_winner_who_faced_a_bet_has_called_it():
    hand = told(FLOP, bets(2, 1000), wins(3))
    assert (stacks(hand), hand.skipped) == ([8900, 7400, 10_700], True)


def test_a_loss_is_all_that_was_bet_in_the_hand_and_a_second_replaces_the_first():
    assert stacks(told(FLOP, Lost(2, 5000), Lost(2, 2000), wins(3))) == [8900, 7000, 11_100]


def test_a_player_who_has_folded_may_be_said_to_have_lost_what_they_did():
    assert stacks(told(FLOP, Lost(1, 100), Lost(2, 2000), wins(3))) == [8900, 7000, 11_100]


@pytest.mark.parametrize(
    ("kind", "after"), [(AnteKind.PER_PLAYER, [8850, 7950, 10_200]), (AnteKind.BIG_BLIND, [8900, 7950, 10_150])]
)
def test_a_loss_leaves_out_the_ante(kind, after):
    assert stacks(told(table(DEEP, DEEP, DEEP, ante=50, ante_kind=kind), Lost(2, 1000), wins(3))) == after


def test_losing_every_chip_is_a_knockout():
    [out] = outcome(told(SHORT, Lost(3), wins(1))).knockouts
    assert (out.seat, out.by, out.starting_stack) == (3, (1,), 1000)


@pytest.mark.parametrize(("hand", "skipped"), [(SHORT, True), (ALL_IN, False)])
def test_every_chip_from_a_covering_player_is_what_the_winner_had(hand, skipped):
    hand = told(hand, Lost(2), wins(3))
    assert (stacks(hand), outcome(hand).uncalled, hand.skipped) == ([8900, 8000, 2100], {}, skipped)


@pytest.mark.parametrize("sides", list(permutations([side_pot(2), side_pot(3)])))
def test_side_pots_are_named_in_any_order_before_the_main_pot(sides):
    assert stacks(told(LADDER, *sides, wins(1))) == [4000, 3000, 2000, 0]
    assert stacks(told(table(1000, 2000, 3000, 3000), Lost(4), *sides, wins(1))) == [4000, 3000, 2000, 0]


def test_after_the_main_pot_a_winner_takes_every_side_pot_that_is_left_to_them():
    hand = told(LADDER, wins(1))
    assert outcome(hand) is None
    assert stacks(told(hand, wins(2), side_pot(3))) == [4000, 3000, 2000, 0]
    assert stacks(told(hand, wins(3))) == [4000, 0, 5000, 0]


def test_the_best_hand_takes_every_pot_that_it_is_in():
    assert stacks(told(LADDER, wins(4))) == [0, 0, 0, 9000]


def test_a_side_pot_that_one_player_is_left_in_needs_no_name():
    hand = told(SHORT, shoves(3), calls(1), calls(2), STREET, bets(1, 500), calls(2), STREET, bets(1, 2000))
    assert stacks(told(hand, wins(3))) == [8500, 7500, 3000]


def test_a_side_pots_winner_pays_the_main_pot_in_a_skip():
    assert stacks(told(SHORT, Lost(2, 1500), side_pot(1), wins(3))) == [8500, 7500, 3000]


def test_a_side_pots_winner_whose_hand_dies_wins_nothing():
    assert stacks(told(SHORT, Lost(2), side_pot(2), Kill(2), wins(3))) == [8900, 8000, 2100]


def test_a_split_with_a_short_stack_leaves_the_side_pots_to_the_other():
    assert stacks(told(LADDER, wins(1, 3))) == [2000, 0, 7000, 0]


def test_each_pot_of_a_skipped_split_has_its_own_odd_chip():
    hand = told(table(DEEP, DEEP, 325, 450, smallest_chip=25), Lost(3), Lost(4), wins(1, 2))
    assert stacks(hand) == stacks(told(all_in(DEEP, DEEP, 325, 450, smallest_chip=25), wins(1, 2)))
    assert [one.pot.amount for one in outcome(hand).pots] == [1300, 375]


def test_a_quartered_player_says_how_large_the_pot_was():
    hand = told(table(DEEP, DEEP, game=Game.OMAHA_HI_LO), Lost(2, 4000), wins(1, low=(1, 2)))
    assert stacks(hand) == [11_000, 7000]


def test_a_side_pot_waits_for_its_low_when_the_best_low_is_not_in_it():
    hand = told(HI_LO, wins(4, low=(1,)))
    assert outcome(hand) is None
    assert stacks(told(hand, side_pot(4, low=(3,)))) == [2000, 0, 2500, 4500]
    assert stacks(told(hand, side_pot(4))) == [2000, 0, 0, 7000]


@pytest.mark.parametrize("sides", list(permutations([side_pot(4, low=(2,)), side_pot(4, low=(3,))])))
def test_the_lows_of_side_pots_are_named_in_any_order(sides):
    assert stacks(told(HI_LO, *sides, wins(4, low=(1,)))) == [2000, 1500, 1000, 4500]


@pytest.mark.parametrize(("total", "counted", "won"), [(None, 1500, 1500), (1000, 1500, 1000), (1000, 700, 700)])
def test_a_count_after_a_loss_was_entered(total, counted, won):
    assert stacks(told(SHORT, Lost(3, total), Count(3, counted), wins(2))) == [8900, 9100 + won, counted - won]


def test_a_count_of_an_all_in_keeps_the_result_so_far():
    hand = told(SHORT, shoves(3), Lost(2, 3000), side_pot(1), shoves(3, 1200), wins(3))
    assert stacks(hand) == [9600, 6000, 3600]


@pytest.mark.parametrize("dies", ["at_deal", "in_turn"])
def test_an_absent_player_loses_their_blind(dies):
    hand = table(*[DEEP] * 4, absent=[2], rules=Betting(absent_hand_dies=dies))
    assert stacks(told(hand, Lost(3, 1000), wins(4))) == [8900, 8800, 8000, 10_300]


def test_an_action_out_of_turn_binds_in_a_hand_that_is_not_skipped():
    hand = told(table(*[DEEP] * 4), OutOfTurn(Raise(4, 600)))
    assert told(hand, wins(4)).seat(4).staked == 600
    assert stacks(told(hand, Lost(4, 2000), wins(3))) == [8900, 8800, 11_300, 7000]


def test_the_history_says_what_was_reported():
    hand = told(SHORT, shoves(3), calls(1), calls(2), STREET, Lost(2, 3000), side_pot(1), wins(3))
    assert [step.words for step in history(hand)[-4:]] == [
        "The flop is dealt.",
        "Seat 2 loses 3,000.",
        "Seat 1 wins a side pot.",
        "The rest of the betting was not entered. Seat 3 wins the pot.",
    ]
    assert history(told(FLOP, wins(2, 3)))[-1].words.endswith("Seat 2 and Seat 3 share the pot.")
    assert history(told(HI_LO, wins(4, low=(3,))))[-1].words == (
        "In the pot, the high goes to Seat 4 and the low to Seat 3."
    )


ONLY = "Seat 3 can win only 1,000 from each player. Name the side pot's winner first, or correct what was lost"


@pytest.mark.parametrize(
    ("hand", "report", "words"),
    [
        (FLOP, Lost(9, 100), "Seat 9 is not in this hand"),
        (FLOP, Lost(1, 500), "Seat 1 has folded"),
        (FLOP, Lost(2, 500), "Seat 2 cannot have lost only 500: they have already put in 600"),
        (FLOP, Lost(2, 9001), "Seat 2 cannot have lost 9,001: they had only 9,000"),
        (FLOP, wins(), "Say who won"),
        (FLOP, wins(1), "Seat 1 has folded"),
        (FLOP, wins(2, 2), "A winner is named twice"),
        (FLOP, wins(2, low=(3,)), "There is no low in Hold'em"),
        (told(FLOP, Lost(2, 900)), wins(2), "Seat 2 cannot have both lost and won"),
        (told(HI_LO, Lost(4)), wins(4, low=(4,)), "Seat 4 cannot have both lost and won"),
        (told(SHORT, Lost(2, 3000)), wins(3), ONLY),
        (told(SHORT, Lost(1), Lost(2)), wins(3), ONLY),
        (told(FLOP, side_pot(2)), wins(3), "No pot is left for Seat 2 to win. If a stack is wrong, count it first"),
        (told(LADDER, wins(1)), Lost(4), "The winner has been named. Undo that to say what somebody lost"),
        (told(LADDER, wins(1)), Count(1, 1500), "The winner has been named. Undo that to count a stack"),
        (told(LADDER, wins(2)), calls(3), "Side pot 2 has no winner yet. It is between Seat 3 and Seat 4"),
    ],
)
def test_a_result_that_cannot_be_says_why(hand, report, words):
    assert refused(hand, report) == words
