"""Each betting setting, against the standard rule in the same spot."""

import pytest

from rules_engine.errors import Refusal
from rules_engine.games import Limit
from rules_engine.hands import rulings
from rules_engine.hands.actions import (
    AllIn,
    Award,
    Back,
    Call,
    Check,
    Count,
    Fold,
    FoldTo,
    Forfeit,
    Kill,
    Misdeal,
    Muck,
    OutOfTurn,
    Raise,
)
from rules_engine.hands.hand import State
from rules_engine.hands.history import history, outcome_lines
from rules_engine.hands.options import options
from rules_engine.hands.outcome import outcome
from rules_engine.hands.phh.reading import replay_file
from rules_engine.hands.phh.writing import write_hand
from rules_engine.hands.rules import Betting
from rules_engine.hands.showdown import showing_order
from rules_engine.hands.sizes import preset_sizes
from tests.rules_engine.hands.dealing import RULEBOOKS, STANDARD, call_down, call_round, refusal, stacks, table, then

DEEP = 20_000
IN_TURN = Betting(absent_hand_dies="in_turn")
ALWAYS = Betting(out_of_turn="always")
FORFEITS = Betting(pot_forfeit=True)


def four(rules=STANDARD, **changes):
    """Seat 3 is to act, facing the big blind of 200."""
    return table(DEEP, DEEP, DEEP, DEEP, rules=rules, **changes)


def replayed(hand):
    [result] = replay_file(write_hand(hand).encode(), RULEBOOKS.get)
    return result.answer


def test_a_spoken_raise_may_go_on_top_of_the_bet():
    rules = Betting(spoken_amount="increment")
    hand = four(rules, small_blind=200, big_blind=400)
    assert rulings.said_raise(hand, 1700) == rulings.Ruling(
        Raise(3, 2100), "Seat 3 raises to 2,100.", rules.cite("spoken_amount")
    )
    assert (
        rulings.said_raise(hand, 1700, said_to=True).action == rulings.said_raise(four(), 1700).action == Raise(3, 1700)
    )


@pytest.mark.parametrize(
    ("motions", "usual", "with_two"),
    [([1000], 1000, 1000), ([200, 800], 400, 1000), ([500, 500], 400, 400), ([200, 400, 400], 400, 400)],
)
def test_after_saying_raise_a_house_may_allow_the_call_and_one_more_motion(motions, usual, with_two):
    assert rulings.raised_in_motions(four(), motions).action == Raise(3, usual)
    assert rulings.raised_in_motions(four(Betting(two_motions=True)), motions).action == Raise(3, with_two)


@pytest.mark.parametrize(
    "rule_on",
    [
        lambda hand: rulings.silent_chips(hand, [500, 500]),
        lambda hand: rulings.silent_amount(hand, 900),
        rulings.string_bet,
    ],
)
def test_where_a_raise_must_be_announced_silent_chips_call_but_may_still_open(rule_on):
    rules = Betting(silent_chips="call")
    assert isinstance(rule_on(four()).action, Raise)
    assert (rule_on(four(rules)).action, rule_on(four(rules)).rule) == (Call(3), rules.cite("silent_chips"))
    assert isinstance(rule_on(call_round(four(rules))).action, Raise)


def test_a_call_out_of_turn_stays_in_after_a_raise_and_cannot_become_a_raise():
    actions = OutOfTurn(Call(4)), Raise(3, 600)
    free, bound = then(four(), *actions), then(four(ALWAYS), *actions)
    assert (free.seat(4).bet, options(free).min_to) == (0, 1000)
    assert (bound.to_act, options(bound).to_call) == (4, 400)
    assert refusal(bound, Raise(4, 1000)).rule == ALWAYS.cite("out_of_turn")
    assert history(bound)[-1].words == "Seat 3 raises to 600. Seat 4 must leave 200 in the pot."
    over = then(bound, Fold(4), Fold(1), Fold(2))
    assert stacks(over) == replayed(over)["stacks"] == [DEEP - 100, DEEP - 200, DEEP + 500, DEEP - 200]


@pytest.mark.parametrize(
    ("held", "bet"), [(Raise(4, 2000), 2000), (Raise(4, 700), 1000), (Raise(4, 600), 600), (AllIn(4), DEEP)]
)
def test_a_raise_out_of_turn_that_the_bet_has_not_passed_is_carried_out(held, bet):
    hand = then(four(ALWAYS), OutOfTurn(held), Raise(3, 600))
    assert (hand.seat(4).bet, hand.to_act) == (bet, 1)


def test_a_check_out_of_turn_gives_up_one_raise():
    hand = then(call_round(four(ALWAYS)), OutOfTurn(Check(2)), Raise(1, 200))
    assert (hand.to_act, options(hand).min_to) == (2, None)
    assert options(then(hand, Call(2), Raise(3, 600), Fold(4), Fold(1))).min_to == 1000


def test_chips_put_in_out_of_turn_stay_when_the_hand_is_killed():
    actions = OutOfTurn(Raise(4, 900)), Kill(4)
    assert [then(four(rules), *actions).seat(4).staked for rules in (STANDARD, ALWAYS)] == [0, 200]


def test_chips_left_in_survive_a_count_of_an_all_in():
    hand = then(table(DEEP, DEEP, 600, DEEP, rules=ALWAYS), OutOfTurn(Call(4)), AllIn(3), Count(3, 700))
    assert (options(hand).to_call, options(hand).min_to) == (500, None)


def test_an_action_that_the_dealer_caused_does_not_bind_where_all_others_do():
    assert rulings.out_of_turn(four(ALWAYS), Fold(4), dealer_caused=True).action is None
    assert rulings.out_of_turn(four(ALWAYS), Fold(4)).action == OutOfTurn(Fold(4))
    assert rulings.out_of_turn(four(), Fold(4), dealer_caused=True).action == OutOfTurn(Fold(4))


def test_an_absent_hand_may_live_until_its_turn():
    assert four(absent=[4]).seat(4).state is State.DEAD
    hand = four(IN_TURN, absent=[4])
    assert hand.seat(4).live
    assert then(hand, Back(4), Call(3)).to_act == 4
    assert then(hand, Call(3)).to_act == 1
    assert refusal(then(hand, Call(3)), Back(4)).rule == IN_TURN.cite("absent_hand_dies")


def test_an_absent_player_first_to_act_is_dead_at_once_and_an_absent_big_blind_never_checks():
    hand = four(IN_TURN, absent=[2, 3])
    assert history(hand)[0].words.endswith("Seat 2 is away. Seat 3 is away. Seat 3 has a dead hand.")
    assert [seat.number for seat in then(hand, Call(4), Call(1)).live] == [1, 4]


def test_an_absent_big_blind_wins_a_walk_only_if_the_hand_lives_until_its_turn():
    assert stacks(then(four(IN_TURN, absent=[2]), FoldTo(2)))[1] == DEEP + 100
    assert stacks(then(four(absent=[2]), FoldTo(1)))[1] == DEEP - 200


def test_an_absent_player_all_in_on_the_blind_is_dead_at_the_showdown():
    assert stacks(then(table(150, DEEP, absent=[1], rules=IN_TURN), Call(2))) == [0, DEEP + 150]


@pytest.mark.parametrize(
    ("setting", "of_raise", "of_bet"), [("bet_or_raise", 400, 600), ("raise", 400, 0), ("nothing", 0, 0)]
)
def test_what_a_killed_hand_gets_back(setting, of_raise, of_bet):
    rules = Betting(dead_hand_gets_back=setting)
    raised, opened = then(four(rules), Raise(3, 600)), then(call_round(four(rules)), Raise(1, 600))
    for hand, seat, back, bet in ((raised, 3, of_raise, 200), (opened, 1, of_bet, 0)):
        ruling = rulings.hand_killed(hand, seat)
        assert (ruling.says, ruling.rule) == (
            f"Seat {seat} has a dead hand, and takes {back or 'nothing'} back.",
            rules.cite("dead_hand_gets_back"),
        )
        after = then(hand, ruling.action)
        assert (hand.in_the_middle - after.in_the_middle, after.price.bet) == (back, bet)


@pytest.mark.parametrize(
    ("setting", "misdeals"),
    [
        ("first_two_cards", [True, False, False, True]),
        ("first_round", [True, True, False, True]),
        ("two_exposed", [False, False, False, True]),
    ],
)
def test_which_exposed_cards_make_a_misdeal(setting, misdeals):
    hand = four(Betting(misdeal=setting))
    cases = [{"among_first_two": True}, {"first_round": True}, {}, {"cards": 2}]
    made = [rulings.exposed_in_the_deal(hand, **case) for case in cases]
    assert [ruling.action == Misdeal() for ruling in made] == misdeals
    assert made[-1].rule == hand.rules.cite("misdeal")


@pytest.mark.parametrize(
    ("setting", "order", "heads_up"), [("river", [1, 2, 3, 4], [1, 2]), ("any_street", [3, 4, 1, 2], [2, 1])]
)
def test_who_shows_first_after_a_checked_river(setting, order, heads_up):
    rules = Betting(showing_order=setting)
    assert showing_order(call_down(then(four(rules), Raise(3, 600)))) == order
    assert showing_order(call_down(table(DEEP, DEEP, rules=rules))) == heads_up


def test_a_forfeited_pot_goes_to_nobody():
    assert refusal(then(call_down(four()), Award(0, (3,))), Forfeit(3)).rule == STANDARD.cite("pot_forfeit")
    won = then(call_down(four(FORFEITS)), Award(0, (3,)))
    hand = then(won, rulings.pot_forfeited(won, 3).action)
    assert outcome(hand).forfeited == {3: 800}
    assert stacks(hand) == replayed(hand)["stacks"] == [DEEP - 200] * 4
    assert outcome_lines(hand)[-1] == "Seat 3 forfeits 800, which leaves play."
    assert "Undo" in refusal(hand, Award(0, (4,))).message


def test_in_a_split_pot_only_the_offenders_share_is_forfeited():
    hand = then(call_down(four(FORFEITS)), Award(0, (3, 4)), Forfeit(3))
    assert (outcome(hand).forfeited, stacks(hand)[3]) == ({3: 400}, DEEP + 200)


@pytest.mark.parametrize(
    ("actions", "message"),
    [([], "Award every pot"), ([Award(0, (2,))], "has won nothing"), ([Award(0, (1,))], "nobody in this hand")],
)
def test_a_forfeit_needs_a_pot_that_was_won_and_somebody_left_to_play(actions, message):
    with pytest.raises(Refusal, match=message):
        then(table(900, 900, rules=FORFEITS), AllIn(2), Call(1), *actions, Forfeit(1))


def test_a_fold_out_of_turn_may_be_changed_after_a_raise_only_where_the_house_says_so():
    early = table(*[9000] * 4, rules=Betting(out_of_turn="even_folds_unless_raised"))
    ruling = rulings.out_of_turn(early, Fold(4))
    assert ruling.says.endswith("folds, unless somebody bets or raises first.")
    assert then(early, ruling.action, Raise(3, 600)).to_act == 4
    assert then(early, ruling.action, Call(3)).seat(4).state is State.FOLDED
    assert then(table(*[9000] * 4), ruling.action, Raise(3, 600)).seat(4).state is State.FOLDED


def test_nobody_mucks_after_an_all_in_where_the_house_says_so():
    rules = Betting(all_ins_must_show=True)
    all_in = [AllIn(3), Fold(1), Call(2)]
    for seat in (2, 3):
        assert "no hand may be mucked" in refusal(then(table(9000, 9000, 1000, rules=rules), *all_in), Muck(seat)).rule
    assert stacks(then(table(9000, 9000, 1000), *all_in, Muck(3))) == [8900, 10100, 0]
    assert stacks(then(call_down(table(9000, 9000, rules=rules)), Muck(1))) == [8800, 9200]


def test_no_size_is_named_after_the_pot_where_that_is_no_bet():
    def labels(hand):
        return [size.label for size in preset_sizes(hand)]

    rules = Betting(pot_names_a_bet=False)
    hand = table(9000, 9000, 9000, rules=rules)
    assert labels(hand) == ["Min", "2½×", "3×", "4×"]
    assert labels(call_round(hand)) == ["Min", "2 BB", "3 BB", "4 BB"]
    assert "Pot" in labels(table(9000, 9000, 9000, rules=rules, limit=Limit.POT_LIMIT))


@pytest.mark.parametrize("absent_hand_dies", ["at_deal", "in_turn"])
def test_a_big_blind_serving_a_penalty_wins_nothing(absent_hand_dies):
    serving = {"penalised": [2], "rules": Betting(absent_hand_dies=absent_hand_dies)}
    folded_round = then(table(9000, 9000, 9000, **serving), Fold(3))
    assert stacks(folded_round)[:2] == [9200, 8800]
    assert "Seat 2 is serving a penalty" in history(folded_round)[0].words
    assert stacks(table(9000, 9000, 9000, absent=[1, 3], **serving)) == stacks(folded_round)


def test_a_string_bet_goes_by_its_first_motion():
    hand = then(table(9000, 9000, 9000), Raise(3, 600))
    assert rulings.string_bet(hand, called_first=True).action == Call(1)
    assert rulings.string_bet(hand).action == Raise(1, 1000)
    least = rulings.least_silent_raise(hand)
    assert [rulings.silent_amount(hand, chips).action for chips in (least - 1, least)] == [Call(1), Raise(1, 1000)]
    with_no_bet = call_round(hand)
    assert rulings.least_silent_raise(with_no_bet) is None
    assert rulings.string_bet(with_no_bet, called_first=True).action == Raise(1, 200)
