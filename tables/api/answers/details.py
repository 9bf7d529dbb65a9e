"""An event's set-up, as staff see it."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from tables.api.answers.base import Shape
from tournaments import models


class EventDetails(Shape):
    """Money is in whole cents of the `currency`."""

    code: str
    name: str
    venue: str
    """The venue's code."""
    status: str
    """`sign_up`, `drawn`, `running`, `bagged`, `finished` or `cancelled`."""
    starts_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    day: str | None
    """Such as `1A` or `2`, for a flight or a later day."""
    league: str | None
    """The code of the league that it counts towards."""
    entry_open: bool
    announcement: str | None
    """The latest, unless it has been taken down. The screens show it only for a while."""
    capacity: int
    """The most players at once. Anybody after that joins a waitlist."""
    held_seats: int
    """Of the capacity, those that the desk has yet to give out."""
    table_size: int
    game: str
    """`holdem`, `omaha` or `omaha_hi_lo`. The structure may name others."""
    limit: str
    """`no_limit`, `pot_limit`, `fixed_limit` or `spread_limit`."""
    spread_big_blinds: int
    """The largest bet, in spread-limit."""
    ante_kind: str
    """`big_blind` or `per_player`."""
    starting_stack: int
    large_field: int | None
    """With more players than this at the start, the stack is `large_field_stack`."""
    large_field_stack: int | None
    currency: str
    buy_in: int
    """It goes to the prize pool. The fees and the bounty are on top of it."""
    fee: int
    dealer_fee: int
    bounty: int
    entry_levels: int
    """Entry closes when this level ends. 0 is at the start."""
    entry_through_break: bool
    """Entry stays open through a break that follows that level."""
    reentries: int | None
    """For each player. Null is no limit."""
    reentry_levels: int | None
    """Re-entry closes when this level ends. Null is with entry."""
    time_limit_minutes: int | None
    """After this long, chip counts give the places."""
    qualifiers: int | None
    """Places that qualify for something. They set the bubble, as prizes do."""
    lapse_at: datetime | None
    """When unpaid reservations lapse."""
    lapse_automatically: bool
    """They lapse without the floor being asked."""


_OFF_WHEN_EMPTY = (
    "announcement", "large_field", "large_field_stack", "reentry_levels", "time_limit_minutes", "qualifiers",
)  # fmt: skip


def with_details(events: QuerySet[models.Event]) -> QuerySet[models.Event]:
    return events.select_related("venue", "league", "room", "day")


def of_events(events: Iterable[models.Event]) -> list[EventDetails]:
    """They come `with_details`."""
    return [_of_event(event) for event in events]


def _of_event(event: models.Event) -> EventDetails:
    values = {
        "venue": event.venue.code,
        "currency": event.venue.currency,
        "day": event.day.label if event.tournament_id else None,
        "league": event.league.code if event.league else None,
        "table_size": event.room.table_size,
    } | {name: getattr(event, name) or None for name in _OFF_WHEN_EMPTY}
    stored = {name: getattr(event, name) for name in EventDetails.model_fields.keys() - values.keys()}
    return EventDetails.model_validate(stored | values)
