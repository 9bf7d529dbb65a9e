"""Marking the tables in action mode whose stacks an untracked game may have changed. `Seat.is_tracked` reads it."""

from tables.mixed import selectors
from tables.mixed.selectors import Programme
from tables.models import EventTable
from tournaments.core.change import EventChange
from tournaments.events.selectors import past_clock
from tournaments.models import Event, sql


def settle(change: EventChange) -> None:
    """A hand concerns only its own table, and a new level or structure all of them."""
    event, altered = change.event, change.unsaved()
    if not (event.structure.is_mixed or "structure_data" in altered):
        return
    if altered & {"announced_stage", "structure_data", "status"}:
        tables = event.tables.all()
    else:
        tables = event.tables.filter(
            pk__in={one.row.pk for one in change.unsettled() if isinstance(one.row, EventTable)}
        )
    programme = Programme.of(event, event.announced_stage)
    for table in tables:
        _mark(table, _may_be_stale(event, table) and programme.unseen(table.games, table.games.place) is not None)


def as_it_was(change: EventChange, table: EventTable) -> None:
    """For a tap that arrives late. Settling brings the mark up to date again."""
    if change.ask.is_late and _may_be_stale(change.event, table):
        programme = Programme.of(change.event, past_clock.at(change.event, change.happened_at).stage)
        _mark(table, programme.unseen(table.games, selectors.place_at(table.games, change.happened_at)) is not None)


def _may_be_stale(event: Event, table: EventTable) -> bool:
    return table.in_action_mode and event.is_running and event.structure.is_mixed


def _mark(table: EventTable, is_stale: bool) -> None:
    if table.stacks_stale != is_stale:
        table.stacks_stale = is_stale
        sql.save([table], "stacks_stale")
