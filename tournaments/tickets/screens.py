"""A ticket as a line of a list."""

from typing import NamedTuple

from tournaments.models import Player
from tournaments.tickets.selectors import satellites, tickets
from tournaments.tickets.selectors.tickets import Standing, State

MOST_LISTED = 50
_STYLES = {State.OWED: "good", State.ON_HOLD: "warn", State.VOID: "bad"}


class Line(NamedTuple):
    number: int
    label: str
    holder: str
    value: str
    state: str
    style: str
    details: str


def line(standing: Standing) -> Line:
    ticket = standing.ticket
    won_in = ticket.entry.event
    winner = f" by {ticket.entry.name}" * (ticket.entry.player != ticket.holder)
    return Line(
        number=ticket.number,
        label=ticket.label,
        holder=ticket.holder.name,
        value=won_in.venue.money(ticket.value),
        state=standing.state,
        style=_STYLES.get(standing.state, ""),
        details=f"{_prospects(standing)} Won in {won_in.name}{winner}.".strip(),
    )


def _prospects(standing: Standing) -> str:
    if standing.use:
        return f"Used in {standing.use.payment.event.name}."
    if standing.state == State.ON_HOLD:
        return "The satellite's result no longer gives it."
    if not standing.is_owed:
        return ""
    if standing.open_targets:
        return f"Enters {satellites.in_words(standing.open_targets)}."
    return f"It was for {satellites.in_words(standing.targets)}, which takes no more entries."


def of_player(player: Player) -> list[Line]:
    return [line(one) for one in tickets.standings(player.tickets.order_by("-number")[:MOST_LISTED])]
