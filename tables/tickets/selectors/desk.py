"""The tickets of the people at an event's desk."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from tournaments.models import Event, Ticket
from tournaments.tickets.selectors import satellites, tickets, unused


@dataclass(frozen=True)
class InHand:
    """By player."""

    usable: Mapping[int, Ticket] = field(default_factory=dict)
    not_given: Mapping[int, Event] = field(default_factory=dict)  # the satellite whose Winnings page has it


def in_hand(event: Event, player_ids: Collection[int]) -> InHand:
    if not (player_ids and event.price and (entering := list(satellites.entering(event)))):
        return InHand()
    owed = unused.owed().filter(satellite__in=entering, holder__in=player_ids).select_related("entry__event__venue")
    # Of several the oldest is offered, unless it is on hold.
    best_last = sorted(owed, key=lambda ticket: (tickets.is_still_won(ticket.entry), -ticket.number))
    return InHand(
        usable={ticket.holder_id: ticket for ticket in best_last},
        not_given={entry.player_id: entry.event for entry, _ in tickets.not_given(entering)},
    )
