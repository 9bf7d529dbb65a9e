"""The moves that the floor is offered."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules_engine.room.plans import Plan, PlanKind
from tables.floor.selectors import hand_for_hand, names, seating
from tables.floor.selectors.floor import MOST_LISTED
from tables.live.store import Reader
from tables.models import EventTable
from tables.seating.selectors import layout
from tables.seating.selectors.room import Suggestion
from tournaments.core import sources
from tournaments.models import Entry


@dataclass(frozen=True)
class Unsure:
    """A table whose button has to be confirmed."""

    pk: int
    number: int
    hand_number: int
    chairs: tuple[layout.Chair[layout.Numbered], ...]


@dataclass(frozen=True)
class Offer:
    key: str
    plan: Plan
    names: Mapping[int, str]  # by entry
    unsure: tuple[Unsure, ...] = ()


@dataclass(frozen=True)
class Advice:
    offer: Offer | None = None
    is_dismissed: bool = False


def advice(read: Reader, event_id: int) -> Advice:
    if read(hand_for_hand.this_hand, event_id).is_playing or (draft := read(_draft, event_id)) is None:
        return Advice()
    if draft.dismissed:
        return Advice(is_dismissed=True)
    suggestion, unsure = _by_the_buttons(read, event_id, draft) if draft.plan.kind is PlanKind.BALANCE else (draft, ())
    moving = Entry.objects.filter(pk__in=[move.entry for move in suggestion.plan.moves])
    return Advice(Offer(suggestion.key, suggestion.plan, dict(names.of(moving)), unsure))


def _draft(read: Reader, event_id: int) -> Suggestion | None:
    """The buttons decide only who moves to balance and to which seat, and never which tables are concerned."""
    return seating.view(read, event_id).suggestion()


def _by_the_buttons(read: Reader, event_id: int, draft: Suggestion) -> tuple[Suggestion, tuple[Unsure, ...]]:
    """Follows the hands at the tables that give or take a player, and at no others."""
    loans = read(seating.room, event_id).loans
    numbers = {spot.table for move in draft.plan.moves for spot in (move.origin, move.target)} & loans.keys()
    read.watch(*(sources.table(loans[number].table_id) for number in numbers))
    concerned = {row.number: row for row in EventTable.objects.filter(event=event_id, number__in=numbers)}
    view = seating.view(read, event_id)
    for number, row in concerned.items():
        if view.tables[number].players:
            view.tables[number] = replace(view.tables[number], positions=row.positions)
    suggestion = view.suggestion() or draft  # which a change meanwhile may have ended, and then this is drawn again
    unsure = [concerned[number] for number in suggestion.plan.unsure[:MOST_LISTED] if number in concerned]
    return suggestion, tuple(Unsure(row.pk, row.number, row.hand_number, (*layout.chairs(row, []),)) for row in unsure)
