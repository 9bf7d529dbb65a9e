"""Making a tournament of several days."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from tournaments.core.change import Change, EventChange
from tournaments.models import Action, Day, Event, Tournament

_NAME_LENGTH = 80


@dataclass(frozen=True)
class Planned:
    number: int
    letter: str
    starts_at: datetime
    last_level: int = 0
    percent_left: Decimal = Decimal(0)
    takes_entries: bool = False

    @property
    def label(self) -> str:
        return f"{self.number}{self.letter}"

    @property
    def has_end(self) -> bool:
        return bool(self.last_level or self.percent_left)


def join(change: Change, name: str, days: Sequence[tuple[Event, Planned]]) -> Tournament:
    tournament = Tournament.objects.create(venue=change.venue, name=name)
    for event, planned in days:
        add(tournament, event, planned)
    return tournament


def add(tournament: Tournament, event: Event, planned: Planned) -> Day:
    """Makes an event that has been saved one of the tournament's days, and names it so."""
    day = Day.objects.create(
        event=event,
        number=planned.number,
        letter=planned.letter,
        last_level=planned.last_level,
        percent_left=planned.percent_left,
        takes_entries=planned.takes_entries,
    )
    event.tournament, event.name = tournament, name_of(tournament, day)
    event.entry_open = event.entry_open and not day.is_closed
    event.save(update_fields=["tournament", "name", "entry_open"])
    return day


def play_to_a_winner(change: EventChange) -> None:
    """No day follows this one any more, so it has no set end."""
    day = change.event.day
    if day.last_level or day.percent_left:
        day.last_level, day.percent_left = 0, Decimal(0)
        day.save(update_fields=["last_level", "percent_left"])
        change.log(Action.EVENT_EDITED, what="the end of the day")


def rename(change: EventChange, name: str) -> None:
    """Of the event's tournament. Its other days follow this one's name."""
    event, tournament = change.event, change.event.tournament
    if tournament and name != tournament.name:
        tournament.name = name
        tournament.save(update_fields=["name"])
        event.name = name_of(tournament, event.day)
        change.log(Action.EVENT_EDITED, what="name")


def name_of(tournament: Tournament, day: Day) -> str:
    ending = f", day {day.label}"
    return tournament.name[: _NAME_LENGTH - len(ending)] + ending
