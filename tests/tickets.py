"""A satellite whose tickets enter other events."""

from tables.desk.services import desk
from tables.floor.services import ending
from tables.tickets.services import desk as ticket_desk
from tests.factories import CHECKED, Night
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Entry, Player, Ticket
from tournaments.money.selectors import winnings
from tournaments.money.services import payouts
from tournaments.players.services import players
from tournaments.tickets.selectors import tickets
from tournaments.tickets.services import giving, naming

PRICE = {"buy_in": 80_00, "fee": 8_00, "dealer_fee": 2_00, "bounty": 20_00}


def main_event(**options):
    """It costs $110."""
    return Night(**{"name": "Sample main event"} | PRICE | options)


def state(ticket):
    return tickets.standings(Ticket.objects.filter(pk=ticket.pk))[0].state


def satellite_to(*targets, winners=("Ada", "Bruno"), **options):
    """A satellite in play, whose pool buys a ticket for each of the `winners`: names, or players who are known.

    `targets` are `Night`s. The winners have the first entries, and as many others make up the field.
    """
    target = targets[0].event
    terms = {"venue": target.venue, "now": targets[0].now, "name": "Sample satellite", "entry_levels": 0}
    terms |= {"buy_in": (target.price + 1) // 2, "fee": 0}
    night = Night(**terms | options)
    night.do(lambda change: naming.name_events(change, [one.event_id for one in targets]))
    for who in [*winners, *(f"Runner-up {number + 1}" for number in range(len(winners)))]:
        night.do(lambda change, who=who: desk.walk_in(change, _player(change, who), paid=True, word=CHECKED))
    night.draw()
    night.do(clock.start)
    return night


def _player(change, who):
    return who if isinstance(who, Player) else players.create(change, who)


def play_out(satellite):
    """The latest entries go out until there is a seat for everybody left. Returns the outcome of the last tap."""
    for entry in reversed(list(field.in_play(satellite.event))[field.summary(satellite.event).seats :]):
        outcome = satellite.bust(entry)
    return outcome if satellite.event.is_over else satellite.do(ending.award_seats)


def hand_over(satellite, entry):
    """Work that gives a winner whatever is due."""
    due = next(row for row in winnings.due(satellite.event) if row.result.entry == entry)
    return satellite.on(entry, payouts.pay_out, due.total)


def win_tickets(*targets, winners=("Ada", "Bruno"), **options):
    """Plays a satellite, and gives its tickets. Returns it, and the tickets in the order of the `winners`."""
    satellite = satellite_to(*targets, winners=winners, **options)
    play_out(satellite)
    satellite.do(lambda change: giving.give_all(change, len(winners)))
    return satellite, list(Ticket.objects.filter(entry__event=satellite.event_id).order_by("entry__number"))


def using(ticket):
    """Work for the desk of an event, at which the ticket's holder walks in with it."""
    return lambda change: ticket_desk.walk_in(change, Ticket.objects.get(pk=ticket.pk).holder, ticket.number, CHECKED)


def enter_with(night, ticket):
    night.do(using(ticket))
    return Entry.objects.filter(event=night.event_id).latest("number")
