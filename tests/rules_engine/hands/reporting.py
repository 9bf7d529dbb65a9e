"""A dealer's reports in a test, and the fewest that tell a hand that was played in full."""

from contextlib import suppress
from dataclasses import replace

import pytest

from rules_engine.errors import Refusal
from rules_engine.games import Game
from rules_engine.hands import reports
from rules_engine.hands.actions import Award, Board, Forfeit, Lost, NextStreet
from rules_engine.hands.bots import choose
from rules_engine.hands.deck import deal
from rules_engine.hands.hand import Phase, Verb
from rules_engine.hands.outcome import outcome
from rules_engine.hands.play import play
from tests.rules_engine.hands.dealing import any_mishap, any_rules, any_setup, then

STREET = NextStreet()
ALL_FOLD = reports.all_folded


def calls(seat):
    return lambda hand: reports.called(hand, seat)


def bets(seat, size):
    return lambda hand: reports.made_it(hand, seat, size)


def shoves(seat, counted=None):
    return lambda hand: reports.all_in(hand, seat, counted)


def wins(*high, low=(), side=False):
    return lambda hand: reports.won(hand, high, low, side=side)


def side_pot(*high, low=()):
    return wins(*high, low=low, side=True)


def told(hand, *said):
    """Each is a report, or an action that needs no working out."""
    for one in said:
        hand = then(hand, *(one(hand) if callable(one) else [one]))
    return hand


def refused(hand, report):
    with pytest.raises(Refusal) as caught:
        told(hand, report)
    return caught.value.message


def bots_hand(rng):
    """Every state of a hand that the cards decide. Stacks are in whole chips."""
    setup = any_setup(rng)
    players = tuple(replace(player, stack=player.stack // 25 * 25 + 25) for player in setup.players)
    setup = replace(setup, players=players)
    dealt, states = deal(setup, rng), [play(setup, [], any_rules(rng))]
    while (hand := states[-1]).to_act:
        states.append(then(hand, choose(hand, dealt.holes[hand.to_act], dealt.board_so_far(hand), rng)))
    return [*states, then(hand, *dealt.showdown(hand))] if hand.phase is Phase.SHOWDOWN else states


def betting_reports(hand):
    """Only chips that go in are reported, and the streets that come before them."""
    said, street = [], 0
    for move in hand.moves:
        if move.verb in (Verb.CALL, Verb.BET, Verb.RAISE):
            said += [STREET] * (move.street - street)
            street = move.street
            if move.all_in:
                said.append(shoves(move.seat))
            else:
                said.append(calls(move.seat) if move.verb is Verb.CALL else bets(move.seat, move.to))
    return said


def pot_winners(hand):
    """The high and the low of each pot, from the main pot on."""

    def half(pot, *names):
        return tuple(share.seat for share in pot.shares if share.half in names)

    return [(half(pot, "whole", "high"), half(pot, "low")) for pot in outcome(hand).pots]


def result_reports(hand, rng):
    """The side pots in any order, and then the main pot."""
    main, *sides = pot_winners(hand) or [((hand.live[0].number,), ())]
    sides = [one for one in dict.fromkeys(sides) if one != main and hand.seat(one[0][0]).live]
    sides = [side_pot(*high, low=low) for high, low in sides]
    return [*rng.sample(sides, len(sides)), wins(*main[0], low=main[1])]


def loss_reports(now, hand):
    """For all who put in more after `now`, apart from those who share a main pot with no low, or scoop it."""
    result, (high, low) = outcome(hand), (pot_winners(hand) or [((), ())])[0]
    best = () if low and len({*high, *low}) > 1 else high
    totals = {seat.number: seat.put_in - result.uncalled.get(seat.number, 0) for seat in hand.seats}
    return [
        Lost(seat, total if result.stacks[seat] else None)
        for seat, total in totals.items()
        if total > now.seat(seat).put_in and seat not in best
    ]


def any_report(hand, rng):
    """Seldom a sensible one. Some are the rulings and counts that can come between reports."""
    numbers = [seat.number for seat in hand.live] * 6 + [seat.number for seat in hand.seats] + [11]
    seat, amount = rng.choice(numbers), rng.choice([0, 200, 400, rng.randint(1, 1200), rng.randint(1, 7000)])
    high = tuple(rng.choices(numbers, k=rng.choice([0, 1, 1, 1, 1, 2])))
    low = tuple(rng.choices(numbers, k=rng.choice([0, 0, 1, 2]) * (hand.setup.game is Game.OMAHA_HI_LO)))
    betting = [
        calls(seat),
        bets(seat, rng.choice([amount, "least", "most"])),
        shoves(seat),
        shoves(seat, amount),
        STREET,
    ]
    ending = [Lost(seat, amount), Lost(seat), wins(*high, low=low), side_pot(*high, low=low), ALL_FOLD]
    others = [any_mishap(hand, rng), Forfeit(seat), Award(rng.randint(0, 1), high, low), Board(("2c", "7d", "9h"))]
    return rng.choice(rng.choices([betting, ending, others[:1], others], [8, 3, 2, 1])[0])


def any_reported_hand(rng):
    """Every state of a hand under random reports, which go on after it is over."""
    states = [play(any_setup(rng), [], any_rules(rng))]
    for _ in range(50):
        with suppress(Refusal):
            states.append(told(states[-1], any_report(states[-1], rng)))
    return states
