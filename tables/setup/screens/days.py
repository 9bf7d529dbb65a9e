"""The forms that make a tournament, and change its days."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict

from tables.setup.screens.event import NewEventPage
from tournaments.days.selectors import days
from tournaments.models import Event, Venue
from tournaments.tokens import fingerprint


class Typed(NamedTuple):
    """A day as its form holds it."""

    kind: str
    start: str
    ends: str = ""
    ends_at: str = ""
    takes_entries: bool = False


class NewTournamentPage(NewEventPage):
    flights: list[Typed]
    later: list[Typed]


class DayForm(NamedTuple):
    code: str
    label: str
    typed: Typed
    seen: str


class DaysPage(TypedDict):
    """What a director can change. The rest of the page is live."""

    name: str
    set_up: Event | None  # a day on which what they share can be edited, until the tournament is over
    changes: list[DayForm]
    additions: list[tuple[str, Typed]]
    to_cancel: list[Event]
    has_begun: bool


def new_tournament_page(page: NewEventPage, first: datetime) -> NewTournamentPage:
    starts = [_as_typed(first + timedelta(days=index)) for index in range(3)]
    flights = [Typed("flight", start, "percent", "15") for start in starts[:2]]
    return NewTournamentPage(**page, flights=flights, later=[Typed("later", starts[2])])


def typed(event: Event) -> Typed:
    day = event.day
    ends = ("level", str(day.last_level)) if day.last_level else ("percent", f"{day.percent_left.normalize():f}")
    start, has_end = _as_typed(event.starts_at.astimezone(event.venue.zone)), day.last_level or day.percent_left
    return Typed("later" if day.number > 1 else "flight", start, *(ends if has_end else ("", "")), day.takes_entries)


def days_page(event: Event) -> DaysPage:
    assert event.tournament is not None
    listed = list(days.of_tournament(event.tournament.pk))
    standing = [one for one in listed if one.status != Event.Status.CANCELLED]
    has_finished = any(one.status == Event.Status.FINISHED for one in standing)
    to_come = [] if has_finished else [one for one in standing if not one.is_over]
    return DaysPage(
        name=event.tournament.name,
        set_up=next(iter(to_come), None),
        changes=[DayForm(one.code, one.day.label, typed(one), fingerprint(typed(one))) for one in to_come],
        additions=list(_additions(listed, standing, event.venue)) if to_come else [],
        to_cancel=[one for one in standing if _may_cancel(one, standing)],
        has_begun=any(one.started_at for one in standing),
    )


def _may_cancel(event: Event, standing: Sequence[Event]) -> bool:
    if event.day.is_flight:
        return not any(one.day.drawn_at or one.day.opened_at for one in standing)
    return event.day.awaits_bags and event == standing[-1] and not days.is_needed_for_bags(event)


def _additions(listed: Sequence[Event], standing: Sequence[Event], venue: Venue) -> Iterator[tuple[str, Typed]]:
    flights = [one for one in listed if one.day.is_flight]
    if flights and not any(one.day.drawn_at or one.day.opened_at for one in standing):
        yield "Add a flight", typed(flights[-1])._replace(start="")
    next_start = standing[-1].starts_at.astimezone(venue.zone) + timedelta(days=1)
    yield "Add a later day", Typed("later", _as_typed(next_start))


def _as_typed(local: datetime) -> str:
    return f"{local:%Y-%m-%dT%H:%M}"
