"""The moves that the floor is offered."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules_engine.room.plans import Plan, PlanKind
from tables.floor.selectors import hand_for_hand, seating
from tables.floor.selectors.floor import MOST_LISTED
from tables.live.store import Reader
from tables.seating.selectors import layout, loans
from tables.seating.selectors.room import Suggestion
from tournaments.core import sources
from tournaments.entries.selectors import field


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
    moving = {entry.pk: entry.name for entry in field.by_ids([move.entry for move in suggestion.plan.moves])}
    return Advice(Offer(suggestion.key, suggestion.plan, moving, unsure))


def _draft(read: Reader, event_id: int) -> Suggestion | None:
    """The buttons decide only who moves to balance and to which seat, and never which tables are concerned."""
    return seating.view(read, event_id).suggestion()


def _by_the_buttons(read: Reader, event_id: int, draft: Suggestion) -> tuple[Suggestion, tuple[Unsure, ...]]:
    """Follows the hands at the tables that give or take a player, and at no others."""
    room, view = read(seating.room, event_id), seating.view(read, event_id)
    numbers = draft.plan.tables & room.loans.keys()
    read.watch(*(sources.table(room.loans[number].table_id) for number in numbers))
    concerned = {row.number: row for row in loans.rows(view.event, [room.loans[number] for number in numbers])}
    for number, row in concerned.items():
        if view.tables[number].players:
            view.tables[number] = replace(view.tables[number], positions=row.positions)
    suggestion = view.suggestion() or draft  # which a change meanwhile may have ended, and then this is drawn again
    unsure = [concerned[number] for number in suggestion.plan.unsure[:MOST_LISTED] if number in concerned]
    return suggestion, tuple(Unsure(row.pk, row.number, row.hand_number, (*layout.chairs(row, []),)) for row in unsure)
