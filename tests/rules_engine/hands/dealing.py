"""Short ways to set up and play a hand in a test."""

from contextlib import suppress

import pytest

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands.actions import (
    AllIn,
    Award,
    Back,
    Board,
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
    Show,
)
from rules_engine.hands.cards import parse_cards
from rules_engine.hands.deck import deal
from rules_engine.hands.hand import Phase
from rules_engine.hands.options import options, options_for
from rules_engine.hands.outcome import outcome
from rules_engine.hands.play import act, play
from rules_engine.hands.rules import Betting
from rules_engine.hands.setup import Player, Setup
from rules_engine.hands.winnings import undecided
from rules_engine.rules.rulebook import preset, preset_names

STANDARD = Betting()
RULEBOOKS = {name: preset(name).rulebook.betting for name in preset_names()}


def table(*stacks, absent=(), penalised=(), posts=(), rules=STANDARD, **changes):
    """Seats 1 to n at 100/200, with the button on the last."""
    small, big = (2, 1) if len(stacks) == 2 else (1, 2)
    usual = {"small_blind": 100, "big_blind": 200, "small_blind_seat": small, "big_blind_seat": big}
    players = tuple(
        Player(seat, stack, seat in absent, posts=seat in posts, penalised=seat in penalised)
        for seat, stack in enumerate(stacks, 1)
    )
    return play(Setup(**usual | {"button_seat": len(stacks)} | changes, players=players), [], rules)


def then(hand, *actions):
    for action in actions:
        hand = act(hand, action)
    return hand


def call_round(hand):
    street = hand.street
    while hand.to_act and hand.street is street:
        hand = act(hand, options(hand).check_or_call)
    return hand


def call_down(hand):
    while hand.to_act:
        hand = call_round(hand)
    return hand


def cards_speak(hand, board, **holes):
    shows = [Show(int(seat[1:]), parse_cards(cards)) for seat, cards in holes.items()]
    return then(hand, Board(parse_cards(board)), *shows)


def stacks(hand):
    return [stack for _, stack in sorted(outcome(hand).stacks.items())]


def refusal(hand, action):
    with pytest.raises(Refusal) as caught:
        act(hand, action)
    return caught.value


def any_setup(rng, tidy=False):
    """Mostly short stacks. A tidy setup has deep ones."""
    seats = sorted(rng.sample(range(1, 11), rng.choice([2, 2, 3, 3, 4, 5, 6, 9])))
    button = rng.choice(seats) if len(seats) == 2 else rng.randint(1, 10)
    order = sorted(seats, key=lambda seat: (seat <= button, seat))
    small, big = order[::-1] if len(seats) == 2 else rng.choice([order[:2], order[:2], (None, order[0])])
    depths = [(30_000, 30_000)] if tidy else [(1, 250), (100, 1200), (1000, 6000)]
    away = rng.choice([0, 0, 0, 0.3, 0.3 if tidy else 0.9])
    sent_out = rng.choice([big, *seats]) if rng.random() < away else None
    return Setup(
        game=rng.choice(list(Game)),
        limit=rng.choice(list(Limit)),
        small_blind=rng.choice([100, 100, 150, 200]),
        big_blind=200,
        ante=rng.choice([0, 25, 200]),
        ante_kind=rng.choice(list(AnteKind)),
        spread_top=800,
        smallest_chip=rng.choice([1, 25]),
        two_left=len(seats) == 2 and rng.random() < 0.5,
        button_seat=button,
        small_blind_seat=small,
        big_blind_seat=big,
        players=tuple(
            Player(seat, rng.randint(*rng.choice(depths)), rng.random() < away, penalised=seat == sent_out)
            for seat in seats
        ),
    )


def any_rules(rng):
    """A preset's, or a mix that no preset has."""
    mixed = {name: rng.choice(setting.choices) for name, setting in Betting.settings().items() if setting.choices}
    return rng.choice([rng.choice(list(RULEBOOKS.values())), Betting(**mixed)])


def any_decision(offer, rng):
    decisions = [Fold(offer.seat), *[offer.check_or_call] * 4]
    if offer.min_to:
        decisions += [Raise(offer.seat, offer.min_to), Raise(offer.seat, rng.randint(offer.min_to, offer.max_to))]
    if offer.all_in_to:
        decisions.append(AllIn(offer.seat))
    return rng.choice(decisions)


def any_mishap(hand, rng):
    """Not always a legal one."""
    seat = rng.choice(hand.seats)
    total = rng.choice([seat.bet, rng.randint(1, 400), rng.randint(1, 4000), seat.all_in_for + 25])
    held = rng.choice([Check(seat.number), Call(seat.number), any_decision(options_for(hand, seat), rng)])
    mishaps = [FoldTo(seat.number), Kill(seat.number), Muck(seat.number), OutOfTurn(held), Count(seat.number, total)]
    mishaps += [OutOfTurn(held), Back(seat.number)]
    return Misdeal() if rng.random() < 0.03 else rng.choice([*mishaps, AllIn(hand.to_act or seat.number, total)])


def any_hand(rng, mishaps=0.25, setup=None):
    """Every state of a randomly played hand, from the deal to the last award."""
    setup = setup or any_setup(rng)
    dealt, states = deal(setup, rng), [play(setup, [], any_rules(rng))]
    by_cards = rng.random() < 0.5
    while outcome(hand := states[-1]) is None:
        assert len(states) < 400, "the hand never ends"
        if rng.random() < mishaps:
            with suppress(Refusal):
                states.append(act(hand, any_mishap(hand, rng)))
        elif hand.phase is Phase.BETTING:
            states.append(act(hand, any_decision(options(hand), rng)))
        elif by_cards and rng.random() > mishaps:
            states.append(act(hand, next(entry for entry in dealt.showdown(hand) if entry not in hand.actions)))
        else:
            pot = rng.choice(undecided(hand))
            high, low = (tuple(rng.sample(pot.claimants, rng.randint(least, 2))) for least in (1, 0))
            states.append(act(hand, Award(pot.index, high, low if setup.game is Game.OMAHA_HI_LO else ())))
    if rng.random() < mishaps:
        with suppress(Refusal):
            states.append(act(hand, Forfeit(rng.choice(hand.seats).number)))
    return states
