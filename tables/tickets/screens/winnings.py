"""What a satellite's Winnings page has for its tickets."""

from dataclasses import dataclass
from typing import TypedDict

from tables.dealer.screens.parts import Button
from tournaments.core.controls import sheet, tap
from tournaments.models import Action, Entry, Event, Satellite, Ticket
from tournaments.money.selectors import winnings
from tournaments.money.selectors.winnings import Due
from tournaments.tickets.selectors import satellites, seats, tickets, unused

_NEEDS_THE_FLOOR = "Only the floor can give it to somebody else, or pay its value."


@dataclass(frozen=True)
class WonSeat:
    ticket: Ticket | None
    note: str
    others: tuple[Button, ...]
    instead: Button | None  # of the button that hands over what is due


@dataclass(frozen=True)
class WonSeats:
    enters: str
    give_all: Button | None
    can_print: bool
    by_entry: dict[int, WonSeat]


class SeatSheet(TypedDict):
    entry: Entry
    said: str
    rule: str
    nominee_seen: int  # what the winner is due, while they can still name somebody
    pay_value: Button | None


def won_seats(event: Event, due: list[Due]) -> WonSeats | None:
    if not due or (satellite := satellites.of_event(event)) is None:
        return None
    plain = len(seats.plainly_due(satellite, due))
    cashing = event.log.filter(action=Action.SEAT_CASHED, undone=False)
    cashed = dict(cashing.values_list("entries", "pk"))
    return WonSeats(
        enters=satellites.in_words(satellites.targets(satellite)),
        give_all=Button(f"Give {plain} tickets", tap("give-tickets", event.code, seen=plain), style="primary for-desk")
        if plain > 1
        else None,
        can_print=unused.owed().filter(entry__event=event).exists(),
        by_entry={
            row.result.entry.pk: _won_seat(event, satellite, row, cashed.get(row.result.entry.pk)) for row in due
        },
    )


def _won_seat(event: Event, satellite: Satellite, due: Due, cashed_by: int | None) -> WonSeat:
    entry = due.result.entry
    if cashed_by:
        back = Button("A ticket after all", tap("undo", event.code, log=cashed_by), style="quiet for-desk")
        return WonSeat(None, "Takes the seat's value in money.", (back,), None)
    ticket = tickets.of_seat(entry) if due.slips else None
    use = tickets.use_of(ticket) if ticket else None
    opens = sheet("won-seat-sheet", event.code, entry.pk)
    others = (Button("Other ways", opens, style="quiet for-desk"),) if due.result.seat and not use else ()
    if ticket:
        note = f"{ticket.label} is {ticket.holder.name}'s. " * (ticket.holder != entry.player)
        note += f"Used in {use.payment.entry.event.name}." if use else "The ticket is void." * bool(ticket.ended)
        return WonSeat(ticket, note.strip(), () if ticket.ended else others, None)
    held = tickets.already_held(satellite, entry.player_id) if due.seat > 0 else None
    note = f"Already has {held.label.lower()}." if held else ""
    if due.seat > 0 and seats.may_be_cashed(event, satellite, entry):
        return WonSeat(
            None, note or "The event that it was for takes no more entries.", others, _pay_value(event, due, "primary")
        )
    if held:
        return WonSeat(None, note, (), Button("Name somebody else", opens, style="primary for-desk"))
    return WonSeat(None, "", others, None)


def _pay_value(event: Event, due: Due, style: str) -> Button:
    does = tap("seat-value", event.code, entry=due.result.entry.pk, seen=due.result.seat)
    return Button(f"Pay its value, {event.venue.money(due.result.seat)}", does, style=f"{style} for-desk")


def seat_sheet(event: Event, entry: Entry) -> SeatSheet:
    satellite, ticket = satellites.of_event(event), tickets.of_seat(entry)
    due = next((row for row in winnings.due(event) if row.result.entry == entry and row.result.seat), None)
    if satellite is None or due is None:
        return SeatSheet(entry=entry, said="They have not won a ticket.", rule="", nominee_seen=0, pay_value=None)
    held = tickets.already_held(satellite, entry.player_id, besides=ticket)
    is_allowed = seats.may_be_cashed(event, satellite, entry)
    return SeatSheet(
        entry=entry,
        said=f"They already have {held.label.lower()}." if held else _NEEDS_THE_FLOOR * (not is_allowed),
        rule=event.rulebook.tickets.cite("second_ticket" if held else "ticket"),
        nominee_seen=0 if ticket else due.total,
        pay_value=_pay_value(event, due, ""),
    )
