"""Where an event stands for the floor, and what it has to decide next."""

from tables.api.answers import clock, details
from tables.api.answers.base import Shape
from tables.api.answers.clock import Clock
from tables.floor.screens.tables import caution_about, title_of
from tables.floor.selectors import hand_for_hand
from tables.floor.selectors.suggestion import Offer, advice
from tables.floor.selectors.terms import terms
from tables.live import states
from tables.live.store import Reader
from tournaments import models


class SuggestedMove(Shape):
    entry: int
    name: str
    from_table: int
    from_seat: int
    table: int
    seat: int
    locked: bool
    """The player is locked to a seat, so the floor has to say where they go."""


class Suggestion(Shape):
    key: str
    """Send it as `seen`, to accept or dismiss this very suggestion."""
    kind: str
    """`balance`, `break`, `merge`, `final` or `redraw`."""
    title: str
    rule: str
    """The house rule that calls for it."""
    caution: str | None
    """Why it may be wrong, such as a tablet that is out of touch."""
    moves: tuple[SuggestedMove, ...]
    """Empty while it `needs_button`, because the buttons decide who moves."""
    closes: tuple[int, ...]
    """The tables that it breaks."""
    needs_button: tuple[int, ...]
    """The tables whose button has to be set before it can be accepted. Another may be asked for after them."""
    needs_seats: bool
    """Players pick their seats, or one is locked, so it is accepted only with `moves`."""


class FloorState(Shape):
    event: details.EventDetails
    clock: Clock
    players_left: int
    suggestion: Suggestion | None
    """The moves that would balance or break tables. Null if there are none, or they were dismissed."""
    suggestion_dismissed: bool
    hand_for_hand: int | None
    """The number of the hand, while play is hand for hand."""
    hand_for_hand_due: bool
    """The house's rules say that it is time to go hand for hand."""


class FloorResult(FloorState):
    """What was done, and how the event stands now. A repeated key gives the same `message`, and the rest afresh."""

    message: str
    """What the screens would say."""
    undo: int | None
    """The id of the log's line that takes this back, if there is one."""


def project(read: Reader, event_id: int) -> FloorState:
    [event] = details.with_details(models.Event.objects.filter(pk=event_id))
    advised = advice(read, event_id)
    return FloorState(
        event=details.of_events([event])[0],
        clock=clock.project(read, event_id).at(read.now),
        players_left=read(states.summary, event_id).left,
        suggestion=_suggestion(read, event_id, advised.offer) if advised.offer else None,
        suggestion_dismissed=advised.is_dismissed,
        hand_for_hand=event.hand_for_hand or None,
        hand_for_hand_due=read(hand_for_hand.is_due, event_id),
    )


def _suggestion(read: Reader, event_id: int, offer: Offer) -> Suggestion:
    plan = offer.plan
    moves = (
        SuggestedMove(
            entry=move.entry,
            name=offer.names.get(move.entry, ""),
            from_table=move.origin.table,
            from_seat=move.origin.seat,
            table=move.target.table,
            seat=move.target.seat,
            locked=move.locked,
        )
        for move in plan.moves
    )
    return Suggestion(
        key=offer.key,
        kind=plan.kind,
        title=title_of(plan),
        rule=plan.rule,
        caution=caution_about(read, read(terms, event_id), plan) or None,
        moves=() if plan.unsure else tuple(moves),
        closes=plan.closes,
        needs_button=plan.unsure,
        needs_seats=plan.needs_floor and not plan.unsure,
    )
