"""Seating somebody who walks up to a cash table: they join the list and buy in, in one change."""

from typing import Literal

from rules_engine.errors import Refusal
from tables.cash.selectors import walk_ups
from tables.cash.services import buy_ins
from tables.models import EventTable
from tournaments.core.change import EventChange
from tournaments.core.names import clean_name
from tournaments.entries.selectors import line
from tournaments.entries.selectors.door import Barred
from tournaments.entries.services import door, entries
from tournaments.models import Entry, Player
from tournaments.players.services import players


def identify(change: EventChange, typed: str, chosen: int | Literal["new"] | None) -> Player:
    """With nobody chosen, as when the tablet could not search, a known player's whole name means that player."""
    name = clean_name(typed)
    if isinstance(chosen, int):
        player = Player.objects.filter(organisation=change.venue.organisation_id, pk=chosen, erased=False).first()
        if player is None or not walk_ups.could_mean(name, player):
            raise Refusal("No such player has that name. Type the name, and choose again.")
        return player
    known = [] if chosen == "new" else walk_ups.named(change.venue, name)
    if len(known) > 1:
        raise Refusal("More than one player has that name. Choose which, or send them to the desk.")
    return known[0] if known else players.create(change, name)


def seat(change: EventChange, table: EventTable, number: int, player: Player, amount: int, word: door.Word) -> str:
    listed = next((one for one in line.of_player(change.event.pk, player.pk) if one.status in Entry.LIVE), None)
    if not (listed and listed.vetted):
        _require_no_doubt(change, player)
    entry = change.entry(listed.pk) if listed else _register(change, player)
    return buy_ins.buy_in(change, table, number, entry, amount, word)


def _require_no_doubt(change: EventChange, player: Player) -> None:
    """A dealer is not told why. The floor is, by the door's own checks."""
    if not change.ask.is_floor and Barred(change.venue.organisation_id, change.now).doubt(change.event, player):
        raise Refusal(f"Send {player.name} to the desk before they play.")


def _register(change: EventChange, player: Player) -> Entry:
    entry = entries.register(change, player)
    if entry.status == Entry.Status.WAITING and not change.ask.is_floor:
        raise Refusal(
            f"No seat is free for a walk-up. {player.name} can join the list on their phone or at the desk.",
            change.event.cash_rules.cite("queue"),
        )
    change.first_logged = None  # joining the list is not a step to undo by itself
    return entry
