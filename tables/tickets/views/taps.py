"""The taps that give, use, void and hand over tickets."""

from rules_engine.errors import Refusal
from tables.cage.inputs import PayOut
from tables.core.inputs import Seen
from tables.core.views.common import event_tap
from tables.tickets import inputs
from tables.tickets.services import desk
from tournaments.core.change import EventChange
from tournaments.models import Player, Power
from tournaments.players.services import players
from tournaments.tickets.services import amending, giving


@event_tap(Power.DESK, "desk")
def use(change: EventChange, sent: inputs.Use) -> str:
    if sent.entry is not None:
        entry = change.entry(sent.entry)
        return (
            desk.pay(change, entry, sent.ticket) if sent.absent else desk.admit(change, entry, sent.ticket, sent.word)
        )
    if sent.player is None:
        raise Refusal("Choose the player whose ticket it is.")
    return desk.walk_in(change, players.of_organisation(change, sent.player), sent.ticket, sent.word)


@event_tap(Power.DESK, "desk", goto="winnings")
def give_all(change: EventChange, sent: Seen) -> str:
    return giving.give_all(change, sent.seen)


@event_tap(Power.DESK, "desk", goto="winnings")
def give_to_nominee(change: EventChange, sent: inputs.Nominee) -> str:
    return giving.give_to_nominee(change, change.entry(sent.entry), sent.seen, _named(change, sent.name))


@event_tap(Power.DESK, "desk", goto="winnings")
def pay_value(change: EventChange, sent: PayOut) -> str:
    return giving.pay_value(change, change.entry(sent.entry), sent.seen)


@event_tap(Power.FLOOR, "floor")
def void(change: EventChange, sent: inputs.OfTicket) -> str:
    return amending.void(change, sent.ticket)


@event_tap(Power.FLOOR, "floor")
def hand_over(change: EventChange, sent: inputs.HandOver) -> str:
    return amending.hand_over(change, sent.ticket, _named(change, sent.name))


def _named(change: EventChange, typed: str) -> Player:
    if known := players.called(change, typed):
        return known
    player = players.create(change, typed)
    change.double_check(f"None of your players is called {player.name}, so this adds a new one.")
    return player
