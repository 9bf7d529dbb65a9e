"""A hand's result as a dealer reports it, at any point: what players lost, and who won."""

from rules_engine.errors import Refusal
from rules_engine.hands.actions import Award, Lost, Won
from rules_engine.hands.hand import Hand, Phase, Seat, State
from rules_engine.hands.pots import Pot, uncalled
from rules_engine.hands.rounds import pass_over
from rules_engine.hands.showdown import check_halves, name_winners
from rules_engine.hands.winnings import pot_results, undecided


def has_best_hand(hand: Hand) -> bool:
    return any(not won.side for won in hand.winners)


def lose(hand: Hand, lost: Lost) -> Hand:
    """A second figure for a player replaces the first."""
    seat, name = hand.seat(lost.seat), hand.name(lost.seat)
    if has_best_hand(hand):
        raise Refusal("The winner has been named. Undo that to say what somebody lost")
    if lost.total != seat.put_in:
        hand.live_seat(lost.seat)
    if lost.total is not None and lost.total < seat.put_in:
        raise Refusal(f"{name} cannot have lost only {lost.total:,}: they have already put in {seat.put_in:,}")
    if lost.total is not None and lost.total > (most := seat.put_in + seat.stack):
        raise hand.refusal(f"{name} cannot have lost {lost.total:,}: they had only {most:,}", "table_stakes")
    return hand.but(losses=(*(other for other in hand.losses if other.seat != lost.seat), lost))


def win(hand: Hand, won: Won) -> Hand:
    """A side pot's winners wait for the best hand, so the pots can be named in any order."""
    if not won.high:
        raise Refusal("Say who won")
    check_halves(hand, won.high, won.low)
    for number in (*won.high, *won.low):
        hand.live_seat(number)
        if not won.side and any(lost.seat == number for lost in hand.losses):
            raise Refusal(f"{hand.name(number)} cannot have both lost and won")
    hand = hand.but(winners=(*hand.winners, won))
    if not has_best_hand(hand):
        return hand
    hand = _checked_down(hand) or _skipped(hand)
    for pot in undecided(hand):
        hand = name_winners(hand, _award(hand, pot))
    _require_all_are_paid(hand)
    return hand


def _named(hand: Hand) -> set[int]:
    return {number for won in hand.winners for number in (*won.high, *won.low)}


def _checked_down(hand: Hand) -> Hand | None:
    """Nothing if more chips must have gone in."""
    if hand.losses:
        return None
    while hand.to_act is not None:
        hand = pass_over(hand)
    return hand if all(hand.seat(number).live for number in _named(hand)) else None


def _skipped(hand: Hand) -> Hand:
    """Each loser's chips go in, and the winners match them as far as they can."""
    winners, totals = _named(hand), {lost.seat: lost.total for lost in hand.losses}
    seats = [_after_losing(seat, totals[seat.number]) if seat.number in totals else seat for seat in hand.seats]
    top = max(seat.staked for seat in seats)
    seats = [
        _put_in(seat, min(top - seat.staked, seat.stack))
        if seat.number in winners
        else seat.but(out=seat.out or State.FOLDED)
        for seat in seats
    ]
    deepest = max((seat for seat in seats if seat.number in winners), key=lambda seat: seat.staked)
    beyond = [seat.number for seat in seats if seat.staked > deepest.staked]
    if len(beyond) > 1 or any(totals.get(number) for number in beyond):
        message = (
            f"{hand.name(deepest.number)} can win only {deepest.put_in:,} from each player. "
            "Name the side pot's winner first, or correct what was lost"
        )
        raise hand.refusal(message, "side_pots")
    phase = Phase.SHOWDOWN if len(winners) > 1 else Phase.UNCONTESTED
    unplayed = hand.phase is Phase.BETTING or any(new.staked != hand.seat(new.number).staked for new in seats)
    if not unplayed:
        return hand
    return hand.but(
        seats=tuple(seats), phase=phase, to_act=None, held=(), away=frozenset(), named=(), gave_up=(), skipped=True
    )


def _after_losing(seat: Seat, total: int | None) -> Seat:
    """A count since the loss was entered may have left the player with less."""
    return _put_in(seat, seat.stack if total is None else min(max(total - seat.put_in, 0), seat.stack))


def _put_in(seat: Seat, chips: int) -> Seat:
    return seat.but(stack=seat.stack - chips, staked=seat.staked + chips)


def _award(hand: Hand, pot: Pot) -> Award:
    """Whoever wins anything with a shorter stack has beaten those with longer ones."""
    ranked = sorted(hand.winners, key=lambda won: (won.side, min(hand.seat(seat).staked for seat in won.high)))

    def best(halves: list[tuple[int, ...]]) -> tuple[int, ...]:
        claims = (tuple(seat for seat in half if seat in pot.claimants) for half in halves)
        return next(filter(None, claims), ())

    high = best([won.high for won in ranked])
    return Award(pot.index, high, best([won.low for won in ranked]) if high else ())


def _require_all_are_paid(hand: Hand) -> None:
    results = pot_results(hand)
    paid = {share.seat for result in results for share in result.shares} | uncalled(hand).keys()
    waiting = {seat for result in results if not result.shares for seat in result.pot.claimants}
    if results and (unpaid := _named(hand) - paid - waiting):
        message = f"No pot is left for {hand.name(min(unpaid))} to win. If a stack is wrong, count it first"
        raise hand.refusal(message, "side_pots")
