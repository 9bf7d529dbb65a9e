"""What is the same on every day of a tournament. `act` gives the other days whatever of it a change has altered."""

from collections.abc import Collection
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.rules.rulebook import EventTemplate
from tournaments.bounties.selectors import drums
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.days.services import days
from tournaments.events.services import clock, events
from tournaments.models import Action, Event, Tournament
from tournaments.money.services import tabs
from tournaments.rulebooks.selectors import rulebooks

_OWN = {"capacity", "table_size", "held_seats", "lapse_minutes", "lapse_automatically", "time_limit_minutes"}
_PLAIN = [name for name in EventTemplate.model_fields if name not in {*_OWN, *EventTemplate.parts}]
# Each of the event's fields, and what the log calls it.
_SHARED = {name: name.replace("_", " ") for name in _PLAIN} | {
    "name": "name",
    "league_id": "league",
    "rulebook_data": "rules",
    "structure_data": "blinds",
    "payouts_data": "payouts",
    "prize_plan_data": "prizes",
    "offers_data": "rebuys and add-ons",
}


def of(event: Event) -> dict[str, Any]:
    return {name: getattr(event, name) for name in _SHARED} if event.tournament_id else {}


def altered(event: Event, before: dict[str, Any]) -> list[str]:
    return [name for name, value in of(event).items() if before and before[name] != value]


def take(change: EventChange, edit: EventChange, names: Collection[str]) -> None:
    """Any approval was asked for on the day that was edited. What has happened on this one can still refuse it."""
    event, source = change.event, edit.event
    is_new_price = not set(names).isdisjoint(EventTemplate.money)
    events.require_still_open(event, names)
    if is_new_price and event.status == Event.Status.BAGGED:
        raise Refusal("It has been played, so the price cannot change.")
    if source.rulebook.days != event.rulebook.days and (event.day.drawn_at or source.day.drawn_at):
        raise Refusal("The draw has decided which bags play, so the rules on bags cannot change.")
    if source.bounty_terms != event.bounty_terms and drums.drawn(event):
        raise Refusal("An envelope has been drawn, so the bounties cannot change.")
    if "structure_data" in names:
        _take_blinds(change, source)
    if others := [name for name in names if name != "structure_data"]:
        what = ", ".join(_SHARED[name] for name in others)
        change.log(Action.EVENT_EDITED, what=f"{what}, as in day {source.day.label}")
    for name in others:
        setattr(event, name, getattr(source, name))
    if "name" in names:
        event.name = days.name_of(Tournament.objects.get(events=event), event.day)
    if not {"entry_levels", "entry_through_break"}.isdisjoint(names):
        event.entry_override = None
    if is_new_price:
        tabs.reprice(change)
    change.notes += [note for note in edit.notes if note[0] == Action.FORMAT_APPROVED]
    rulebooks.of_event(event, event.room.table_size)  # refuses terms that contradict the rules


def _take_blinds(change: EventChange, source: Event) -> None:
    """A flight that got further than the later day has keeps the levels that it played."""
    try:
        clock.store_structure(change, source.structure, f"The blind structure was edited in day {source.day.label}")
    except Refusal:
        if not carried.is_left_behind(change.event):
            raise
