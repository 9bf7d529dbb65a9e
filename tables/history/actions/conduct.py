"""Penalties and incidents."""

from tables.dealer.services import seats_mode
from tables.floor.services import penalties, removals
from tables.history.declaration import Declared, Undo
from tournaments.core.change import EventChange
from tournaments.entries.services import entries
from tournaments.models import Action, ChipChange, Entry, LogEntry


def _unpenalise(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    penalties.withdraw(change, step.data["penalty"])


def _give_chips_back(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    seat = removals.playing_seat(change, concerned[0])
    seats_mode.require_between_hands(seat)
    entries.adjust_chips(change, seat.entry, step.data["chips"], ChipChange.Why.PENALTY)


DECLARED = (
    Declared(Action.PENALISED, "{who} was penalised with {what}: {offence}", Undo(_unpenalise, on_a_later_day=True)),
    Declared(Action.PENALTY_ENDED, "{who}'s penalty was ended early"),
    Declared(Action.CHIPS_FORFEITED, "{who} forfeited {chips:,} chips", Undo(_give_chips_back)),
    Declared(Action.POT_FORFEITED, "{who} forfeited a pot of {chips:,} at table {table}"),
    Declared(Action.INCIDENT_OPENED, "An incident needs a report: {subject}"),
    Declared(Action.INCIDENT_REPORTED, "The {by}'s report was filed: {subject}"),
)
