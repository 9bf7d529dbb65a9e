"""Entering cards, the order in which hands are shown, and naming winners."""

from rules_engine.errors import Refusal
from rules_engine.games import Game
from rules_engine.hands.actions import Award
from rules_engine.hands.cards import Cards, check_readable, hole_count, repeated
from rules_engine.hands.hand import Hand, Phase, Street, Verb
from rules_engine.hands.pots import pots


def all_turned_up(hand: Hand) -> bool:
    contenders = [seat for seat in hand.seats if seat.live or seat.number in hand.gave_up]
    return hand.phase is Phase.SHOWDOWN and any(not seat.stack for seat in contenders)


def showing_order(hand: Hand) -> list[int]:
    if hand.phase is not Phase.SHOWDOWN:
        return []
    opener = _first_to_show(hand)
    first = 0 if opener is None else hand.setup.position[opener]
    return [seat.number for seat in hand.seats[first:] + hand.seats[:first] if seat.live]


def enter_board(hand: Hand, cards: Cards) -> Hand:
    if len(cards) not in (0, 3, 4, 5):
        raise hand.refusal(f"A board has three, four or five cards, not {len(cards)}", "board")
    if len(cards) > hand.board_due:
        street = next(street for street in Street if street.board_size > hand.board_due)
        raise hand.refusal(f"The hand has not reached the {street.label.lower()}", "board")
    return _from_one_deck(hand.but(board=tuple(cards)))


def show(hand: Hand, number: int, cards: Cards) -> Hand:
    seat = hand.live_seat(number)
    if hand.phase is Phase.BETTING:
        raise hand.refusal(f"{hand.name(number)} cannot show before the betting is over", "turned_up")
    if cards:
        check_hole_count(hand, number, cards)
    return _from_one_deck(hand.with_seat(seat.but(cards=tuple(cards))))


def check_hole_count(hand: Hand, number: int, cards: Cards) -> None:
    due = hole_count(hand.setup.game)
    if len(cards) != due:
        message = f"{hand.name(number)} must have {due} cards in {hand.setup.game.label}, not {len(cards)}"
        raise hand.refusal(message, "best_hand")


def check_one_deck(hand: Hand, cards: list[str]) -> None:
    check_readable(cards)
    if card := repeated(cards):
        raise hand.refusal(f"{card} cannot be in two places", "one_deck")


def name_winners(hand: Hand, award: Award) -> Hand:
    if hand.phase is Phase.BETTING:
        raise hand.refusal("No pot can be awarded before the betting is over", "side_pots")
    built = pots(hand)
    if not 0 <= award.pot < len(built):
        raise hand.refusal("There is no such pot in this hand", "side_pots")
    check_halves(hand, award.high, award.low)
    pot = built[award.pot]
    for number in (*award.high, *award.low):
        if number not in pot.claimants:
            hand.live_seat(number)
            claimants = ", ".join(map(hand.name, pot.claimants))
            message = f"{hand.name(number)} cannot win this pot: it is between {claimants}"
            raise hand.refusal(message, "side_pots")
    others = tuple(named for named in hand.named if named.pot != award.pot)
    return hand.but(named=(*others, award) if award.high else others)


def check_halves(hand: Hand, high: tuple[int, ...], low: tuple[int, ...]) -> None:
    if low and hand.setup.game is not Game.OMAHA_HI_LO:
        raise hand.refusal(f"There is no low in {hand.setup.game.label}", "low_hand")
    if low and not high:
        raise hand.refusal("Name the winner of the high half too", "low_hand")
    if any(len(set(half)) < len(half) for half in (high, low)):
        raise Refusal("A winner is named twice")


def _first_to_show(hand: Hand) -> int | None:
    if hand.rules.showing_order == "river":
        return hand.price.bettor if hand.street is Street.RIVER else None
    bettors = (move.seat for move in reversed(hand.moves) if move.verb in (Verb.BET, Verb.RAISE))
    return next((seat for seat in bettors if hand.seat(seat).live or seat in hand.gave_up), hand.setup.small_blind_seat)


def _from_one_deck(hand: Hand) -> Hand:
    check_one_deck(hand, [*hand.board, *(card for seat in hand.seats for card in seat.cards)])
    return hand
