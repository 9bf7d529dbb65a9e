"""The messages that take a receiver from what it last heard of an event to how the event stands."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from rules_engine.structure.blinds import Break
from tables.live.store import Reader, for_one_use
from tables.webhooks.kinds import Kind, Subject
from tables.webhooks.states import Data, EntryState, EventState, Standing
from tournaments.models import Entry, Event

_Status = Entry.Status
_ENDINGS: dict[str, Kind] = {
    Event.Status.BAGGED: Kind.EVENT_BAGGED,
    Event.Status.FINISHED: Kind.EVENT_FINISHED,
    Event.Status.CANCELLED: Kind.EVENT_CANCELLED,
}
EVERYBODY = frozenset(Subject)


class News(NamedTuple):
    kind: Kind
    subjects: frozenset[Subject]  # a receiver that wants any of them gets it
    data: Data  # ids and figures: see `wording`


class Changed(NamedTuple):
    entry: Entry
    before: EntryState | None  # unknown for a new one, and for one of an event that was long over
    is_new: bool


def of_event(standing: Standing, before: EventState, changed: Sequence[Changed], now: datetime) -> Iterator[News]:
    """An event opens before anything else happens in it, and ends after."""
    event = standing.event
    about = {"id": event.pk, "code": event.code, "status": event.status, **standing.counts}
    first_out_first = sorted(changed, key=lambda one: (-standing.places.get(one.entry.pk, 0), one.entry.pk))
    found = [news for one in first_out_first for news in _of_entry(one, standing.places)]
    if not event.is_cash:
        found += [*_of_places(standing, before, found), *_of_clock(standing, before, now)]
        status = list(_of_status(standing, before))
        found = found + status if event.is_over else status + found
    return (news._replace(data={"event": about, **news.data}) for news in found)


def _of_entry(changed: Changed, places: Mapping[int, int]) -> Iterator[News]:
    entry, before = changed.entry, changed.before
    kind = Kind.ENTRY_CREATED if changed.is_new else _entry_kind(entry, before)
    subjects = set() if kind in (Kind.ENTRY_BUSTED, Kind.ENTRY_REINSTATED) else {Subject.ENTRIES}
    was_out = before is not None and before.status == _Status.BUSTED
    if was_out != (entry.status == _Status.BUSTED):
        subjects.add(Subject.BUSTS)
    if before and (before.event, before.paid) != (entry.event_id, entry.paid):
        subjects.add(Subject.ENTRIES)
    said = {
        "id": entry.pk,
        "status": entry.status,
        "why_cancelled": entry.why_cancelled or None,
        "paid": entry.paid,
        "place": places.get(entry.pk),
    }
    yield News(kind, frozenset(subjects), {"entry": said})


def _entry_kind(entry: Entry, before: EntryState | None) -> Kind:
    match before and before.status, entry.status:
        case None, _:
            return Kind.ENTRY_UPDATED
        case was, now if was == now:
            return Kind.ENTRY_UPDATED if before and before.event == entry.event_id else Kind.ENTRY_MOVED
        case _, _Status.CANCELLED:
            return Kind.ENTRY_CANCELLED
        case _Status.CANCELLED, _:
            return Kind.ENTRY_RESTORED
        case _, _Status.BUSTED:
            return Kind.ENTRY_BUSTED
        case _Status.BUSTED, _:
            return Kind.ENTRY_REINSTATED
        case _Status.WAITING, _Status.ACTIVE:
            return Kind.ENTRY_CALLED
    return Kind.ENTRY_UPDATED


def _of_places(standing: Standing, before: EventState, told: Sequence[News]) -> Iterator[News]:
    """A late entry, a reinstatement or a late bust moves those who are out already."""
    known = dict(before.places)
    known |= {one.data["entry"]["id"]: one.data["entry"]["place"] for one in told if Subject.BUSTS in one.subjects}
    if moved := [(pk, place) for pk, place in standing.state.places if known.get(pk) != place]:
        yield News(Kind.PLACES_CHANGED, frozenset({Subject.BUSTS}), {"places": moved})


def _of_clock(standing: Standing, before: EventState, now: datetime) -> Iterator[News]:
    event, clock, was = standing.event, standing.state.clock, before.clock
    if clock == was or (was is None and event.is_over):
        return
    if clock and (was is None or was.stage != clock.stage):
        stage = event.structure.stage(clock.stage, event.rulebook.timing.past_last_level)
        kind = Kind.BREAK_STARTED if isinstance(stage, Break) else Kind.LEVEL_STARTED
    elif (is_running := bool(clock and clock.running)) != bool(was and was.running):
        kind = Kind.CLOCK_RESUMED if is_running else Kind.CLOCK_PAUSED
    else:
        kind = Kind.CLOCK_ADJUSTED
    from tables.api.answers.clock import project  # not at the top: the API loads only when it is used

    shown = project(Reader(for_one_use(), now), event.pk).at(now)
    yield News(kind, frozenset({Subject.LEVELS}), {"clock": shown.model_dump(mode="json")})


def _of_status(standing: Standing, before: EventState) -> Iterator[News]:
    """Everybody hears of these, since a finish or a cancellation ends the entries, the clock and the places too."""
    event, results = standing.event, {"results": standing.results}
    if event.status == before.status:
        if standing.state.results != before.results:
            yield News(Kind.RESULTS_CORRECTED, frozenset({Subject.RESULTS, Subject.BUSTS}), results)
    elif event.is_over:
        yield News(_ENDINGS[event.status], EVERYBODY, results if event.status == Event.Status.FINISHED else {})
    elif before.status in Event.OVER:
        yield News(Kind.EVENT_REOPENED, EVERYBODY, {})
    else:
        yield News(Kind.EVENT_STARTED if event.is_running else Kind.EVENT_UPDATED, EVERYBODY, {})
