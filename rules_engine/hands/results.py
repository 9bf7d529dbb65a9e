"""A hand's result as a dealer reports it, at any point: what players lost, and who won."""

from collections.abc import Collection, Iterable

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
    seat = hand.seat(lost.seat)
    if has_best_hand(hand):
        raise Refusal("The winner has been named. Undo that to say what somebody lost")
    if lost.total != seat.put_in:
        hand.live_seat(lost.seat)
    check_loss(hand, lost)
    return hand.but(losses=(*(other for other in hand.losses if other.seat != lost.seat), lost))


def check_loss(hand: Hand, lost: Lost) -> None:
    seat, name = hand.seat(lost.seat), hand.name(lost.seat)
    if lost.total is not None and lost.total < seat.put_in:
        raise Refusal(f"{name} cannot have lost only {lost.total:,}: they have already put in {seat.put_in:,}")
    if lost.total is not None and lost.total > (most := seat.put_in + seat.stack):
        raise hand.refusal(f"{name} cannot have lost {lost.total:,}: they had only {most:,}", "table_stakes")


def win(hand: Hand, won: Won) -> Hand:
    """A side pot's winners wait for the best hand, so the pots can be named in any order."""
    if not won.high:
        raise Refusal("Say who won")
    check_halves(hand, won.high, won.low)
    # Halves and quarters can be less than went in, and a loss is the only way to say how much that was.
    is_part = won.side or bool(won.low and len({*won.high, *won.low}) > 1)
    for number in (*won.high, *won.low):
        hand.live_seat(number)
        if not is_part and any(lost.seat == number for lost in hand.losses):
            raise Refusal(f"{hand.name(number)} cannot have both lost and won")
    hand = hand.but(winners=(*hand.winners, won))
    if not has_best_hand(hand):
        return hand
    hand = _checked_down(hand) or skip_to_result(hand, hand.losses, _named(hand))
    for pot in undecided(hand):
        hand = name_winners(hand, _award(hand, pot))
    _require_all_are_paid(hand)
    return hand


def _named(hand: Hand) -> set[int]:
    """Without any whose hand has died since."""
    return {number for won in hand.winners for number in (*won.high, *won.low) if hand.seat(number).live}


def _checked_down(hand: Hand) -> Hand | None:
    """Nothing if more chips must have gone in."""
    if hand.losses:
        return None
    named = _named(hand)
    while hand.to_act is not None:
        hand = pass_over(hand)
    return hand if _named(hand) == named else None


def skip_to_result(hand: Hand, losses: Iterable[Lost], winners: Collection[int]) -> Hand:
    """The hand as it is, if its betting is over and accounts for every loss."""
    seats = _matched(hand, {lost.seat: lost.total for lost in losses}, winners)
    if hand.phase is not Phase.BETTING and seats == list(hand.seats):
        return hand
    # A beaten all-in still marks off a side pot, and each pot has its own odd chip.
    most = max(seat.staked for seat in seats if seat.number in winners)
    others = [seat for seat in seats if seat.live and seat.number not in winners]
    beaten = tuple(seat.number for seat in others if not seat.stack and seat.staked <= most)
    out = {seat.number: State.MUCKED if seat.number in beaten else State.FOLDED for seat in others}
    return hand.but(
        seats=tuple(seat.but(out=out.get(seat.number, seat.out)) for seat in seats),
        phase=Phase.SHOWDOWN if len(winners) > 1 else Phase.UNCONTESTED,
        to_act=None,
        held=(),
        away=frozenset(),
        named=(),
        gave_up=beaten,
        skipped=True,
    )


def _matched(hand: Hand, totals: dict[int, int | None], winners: Collection[int]) -> list[Seat]:
    """Each loser's chips go in, and the winners match them as far as they can."""
    seats = [_after_losing(seat, totals[seat.number]) if seat.number in totals else seat for seat in hand.seats]
    top = max(seat.staked for seat in seats)
    seats = [_up_to(seat, top) if seat.number in winners else seat for seat in seats]
    deepest = max((seat for seat in seats if seat.number in winners), key=lambda seat: seat.staked)
    beyond = [seat.number for seat in seats if seat.staked > deepest.staked]
    if len(beyond) > 1 or any(totals.get(number) for number in beyond):
        message = (
            f"{hand.name(deepest.number)} can win only {deepest.put_in:,} from each player. "
            "Name the side pot's winner first, or correct what was lost"
        )
        raise hand.refusal(message, "side_pots")
    # "Every chip", from a player who covers the winners, is as many as they can win.
    return [_up_to(hand.seat(seat.number), deepest.staked) if seat.number in beyond else seat for seat in seats]


def _up_to(seat: Seat, staked: int) -> Seat:
    return _put_in(seat, min(max(staked - seat.staked, 0), seat.stack))


def _after_losing(seat: Seat, total: int | None) -> Seat:
    """A count since the loss was entered may have left the player with less."""
    return _put_in(seat, seat.stack if total is None else min(max(total - seat.put_in, 0), seat.stack))


def _put_in(seat: Seat, chips: int) -> Seat:
    return seat.but(stack=seat.stack - chips, staked=seat.staked + chips)


def _award(hand: Hand, pot: Pot) -> Award:
    """To nobody while a half is open: a low that is all-in for less says nothing of the lows that are in this pot."""
    high = _best(hand, pot, [(won.side, won.high) for won in hand.winners])
    low = _best(hand, pot, [(won.side, won.low) for won in hand.winners if won.low])
    has_no_low = any(not won.low and (not won.side or set(won.high) & set(high)) for won in hand.winners)
    return Award(pot.index, high, low) if high and (low or has_no_low) else Award(pot.index, ())


def _best(hand: Hand, pot: Pot, halves: list[tuple[bool, tuple[int, ...]]]) -> tuple[int, ...]:
    """Whoever wins anything with a shorter stack has beaten those with longer ones."""
    ranked = sorted((side, min(hand.seat(seat).staked for seat in half), -len(half), half) for side, half in halves)
    claims = (tuple(seat for seat in half if seat in pot.claimants) for *_, half in ranked)
    return next(filter(None, claims), ())


def _require_all_are_paid(hand: Hand) -> None:
    results = pot_results(hand)
    paid = {share.seat for result in results for share in result.shares} | uncalled(hand).keys()
    waiting = {seat for result in results if not result.shares for seat in result.pot.claimants}
    if results and (unpaid := _named(hand) - paid - waiting):
        message = f"No pot is left for {hand.name(min(unpaid))} to win. If a stack is wrong, count it first"
        raise hand.refusal(message, "side_pots")
