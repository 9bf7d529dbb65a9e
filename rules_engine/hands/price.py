"""How bets and raises move the price of staying in, and the size of the next raise."""

from rules_engine.games import Limit
from rules_engine.hands.hand import Hand, Price
from rules_engine.hands.setup import Setup


def blind_price(setup: Setup) -> Price:
    """A straddle raises the price of staying in, but not what a raise has to add."""
    bet = setup.blind_due(setup.last_to_act)
    step = setup.least_bet if setup.limit is Limit.FIXED_LIMIT else max(setup.least_bet, setup.big_blind)
    return Price(bet, step, last_full=bet, full_bets=1)


def opening_price(hand: Hand) -> Price:
    """For a hand that has just reached a new street."""
    carried = hand.rules.raise_size_lasts == "hand" and hand.setup.limit is not Limit.FIXED_LIMIT
    return Price(0, hand.price.step if carried else hand.least_bet, last_full=0, full_bets=0)


def raised(hand: Hand, price: Price, seat: int, to: int) -> Price:
    if hand.setup.limit is Limit.FIXED_LIMIT:
        full, step = 2 * (to - price.last_full) >= price.step, price.step
    else:
        full, step = to >= least_full_raise(hand, price), max(price.step, to - price.bet)
    return Price(to, step, to if full else price.last_full, price.full_bets + full, seat, price)


def least_full_raise(hand: Hand, price: Price) -> int:
    if hand.setup.limit is Limit.FIXED_LIMIT:
        return price.last_full + price.step
    return price.bet + price.step if price.bet else hand.least_bet


def is_reopened(hand: Hand, acted_at: int) -> bool:
    growth = hand.price.bet - acted_at
    if hand.setup.limit is Limit.FIXED_LIMIT:
        return 2 * growth >= hand.price.step
    # Where the step carries over from an earlier street, a full opening bet can be smaller than it.
    return growth >= (hand.price.step if acted_at else hand.least_bet)
