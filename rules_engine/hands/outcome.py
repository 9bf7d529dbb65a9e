"""How a finished hand leaves the table."""

from dataclasses import dataclass, field

from rules_engine.hands.hand import Hand, Phase, Seat
from rules_engine.hands.pots import uncalled
from rules_engine.hands.winnings import PotResult, pot_results


@dataclass(frozen=True)
class Knockout:
    seat: int
    by: tuple[int, ...]  # the other winners of the last pot that the player had chips in; of a split one, the high
    starting_stack: int  # as corrected by any count
    after_ante: int


@dataclass(frozen=True)
class Outcome:
    stacks: dict[int, int]
    pots: list[PotResult]
    uncalled: dict[int, int]
    knockouts: list[Knockout]
    forfeited: dict[int, int] = field(default_factory=dict)  # by seat, winnings that leave play


def outcome(hand: Hand) -> Outcome | None:
    """None until every pot is decided."""
    if hand.phase is Phase.BETTING:
        return None
    results = pot_results(hand)
    if not all(result.shares for result in results):
        return None
    back = uncalled(hand)
    stacks = {seat.number: seat.stack + back.get(seat.number, 0) for seat in hand.seats}
    forfeited = dict.fromkeys(hand.forfeited, 0)
    for result in results:
        for share in result.shares:
            (forfeited if share.seat in forfeited else stacks)[share.seat] += share.amount
    knockouts = [_knockout(seat, results) for seat in hand.seats if not stacks[seat.number]]
    return Outcome(stacks, results, back, knockouts, forfeited)


def _knockout(seat: Seat, results: list[PotResult]) -> Knockout:
    last = next(result for result in reversed(results) if seat.number in result.pot.payers)
    # A share of a pot too small to go round can be no chips at all.
    shares = [share for share in last.shares if share.amount and share.seat != seat.number]
    winners = [share.seat for share in shares if share.half != "low"] or [share.seat for share in shares]
    return Knockout(seat.number, tuple(winners), seat.starting_stack, seat.starting_stack - seat.ante)
