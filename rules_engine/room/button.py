"""Where the button and the blinds fall, hand after hand. Seat numbers rise clockwise."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.rules.sections.seating import Seating

_USUAL = Seating()


@dataclass(frozen=True)
class Positions:
    """One hand's button and blinds. A button or small-blind seat that is empty, or whose player waits, is dead."""

    button: int
    small_blind: int
    big_blind: int
    waiting: frozenset[int] = frozenset()  # newcomers who are not dealt in until the button has passed
    dealt: bool = True  # False while the button has been placed and its hand is still to come

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"waiting": sorted(self.waiting)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Positions":
        values: dict[str, Any] = data | {"waiting": frozenset(data["waiting"])}
        return cls(**values)


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """The seats in the order that the deal reaches them from `after`, which itself comes last."""
    return sorted(seats, key=lambda seat: (seat <= after, seat))


def between(first: int, seat: int, last: int) -> bool:
    """Whether `seat` lies strictly between the other two, going clockwise."""
    return seat != last and clockwise((seat, last), first)[0] == seat


def from_button(button: int, occupied: Collection[int], *, dealt: bool = True) -> Positions:
    """The positions that follow from a button placed by hand or by the high card."""
    _need_two(occupied)
    order = clockwise(occupied, button)
    if len(order) > 2:
        return Positions(button, order[0], order[1], dealt=dealt)
    big, small = order if button in occupied else order[::-1]
    return Positions(small, small, big, dealt=dealt)


def next_hand(
    last: Positions, occupied: Collection[int], from_waitlist: Collection[int] = (), rules: Seating = _USUAL
) -> Positions:
    """The dead-button rule: the big blind moves to the next player, and the rest follow it.

    `from_waitlist` are the seats of players who came off the waitlist and have not yet been dealt a hand.
    """
    if not last.dealt:
        return from_button(last.button, occupied)
    _need_two(occupied)
    button, small, big = last.small_blind, last.big_blind, clockwise(occupied, last.big_blind)[0]
    waiting = frozenset(seat for seat in occupied if between(button, seat, small))
    if len(occupied) - len(waiting) < 2 or big in waiting or big == button:
        waiting = frozenset()
        *_, button, small, _ = [big, *clockwise(occupied, big)]
    elif rules.newcomer == "waits_for_button":
        held_back = waiting | {seat for seat in (button, small) if seat in from_waitlist and seat in occupied}
        if len(occupied) - len(held_back) >= 2:
            waiting = held_back
    playing = [seat for seat in occupied if seat not in waiting]
    if len(playing) == 2:
        button = small = clockwise(playing, big)[0]
    return Positions(button, small, big, waiting)


def hand_before(coming: Positions, occupied: Collection[int]) -> Positions:
    """Positions that `next_hand` leads on from to these, or to what they become as players come and go."""
    if coming.button == coming.small_blind:
        return Positions(coming.big_blind, coming.big_blind, coming.small_blind)
    others = clockwise(set(occupied) - {coming.button}, coming.button)
    return Positions(others[-1] if others else coming.button, coming.button, coming.small_blind)


def reported(
    last: Positions | None,
    button: int,
    occupied: Collection[int],
    *,
    dealt: bool,
    from_waitlist: Collection[int] = (),
    rules: Seating = _USUAL,
) -> Positions:
    """The positions when somebody says where the button is.

    The seat alone cannot tell of a dead small blind, so this hand's positions or the next's are kept if they fit it.
    """
    if last is not None and last.button == button:
        return last
    if (
        last is not None
        and last.dealt
        and (following := next_hand(last, occupied, from_waitlist, rules)).button == button
    ):
        return following
    return from_button(button, occupied, dealt=dealt)


def first_to_act(positions: Positions, dealt_in: Iterable[int]) -> int | None:
    """Before the flop."""
    return next((seat for seat in clockwise(dealt_in, positions.big_blind) if seat not in positions.waiting), None)


def big_blind_order(last: Positions, seats: Iterable[int]) -> list[int]:
    """The seats in the order that the big blind will reach them."""
    return clockwise(seats, last.big_blind if last.dealt else last.small_blind)


def _need_two(occupied: Collection[int]) -> None:
    if len(occupied) < 2:
        raise Refusal("A hand needs two players at the table.")
