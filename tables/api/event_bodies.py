"""What a program sends to make or edit an event, and how that is put into the pages' own forms."""

from typing import Annotated, Any, TypeVar

from django.forms import BaseForm
from pydantic import BaseModel, Field, StrictBool

from rules_engine.errors import Code, Refusal
from rules_engine.games import AnteKind, Game, Limit
from rules_engine.room.seating import MAX_SEATS, MIN_SEATS
from rules_engine.rules.rulebook import EventTemplate
from rules_engine.structure.blinds import MAX_STAGES
from tables.api.bodies import Write
from tables.api.times import Day, Moment
from tournaments.core.forms.fields import MAX_STACK
from tournaments.events.forms.events import EventForm, NewEventForm
from tournaments.events.repeats import Every
from tournaments.events.services.events import MAX_CAPACITY
from tournaments.models import Event, Venue
from tournaments.models.log import MAX_REASON
from tournaments.money.cents import to_units

F = TypeVar("F", bound=BaseForm)
_MONEY = (*EventTemplate.money, "rebuy")

_Name = Annotated[str, Field(min_length=1, max_length=80)]
_Code = Annotated[str, Field(min_length=1, max_length=40)]
_Price = Annotated[int, Field(strict=True, ge=0, le=10**12)]
_Capacity = Annotated[int, Field(strict=True, ge=2, le=MAX_CAPACITY)]
_Players = Annotated[int, Field(strict=True, ge=1, le=MAX_CAPACITY)]
_Stack = Annotated[int, Field(strict=True, ge=1, le=MAX_STACK)]


def _unsent() -> Any:
    """For a field that can be left out, which is not the same as null. The document then gives it no default."""
    return Field(default_factory=lambda: None)


class ApprovedWrite(Write):
    approval: Annotated[str, Field(max_length=MAX_REASON)] = ""
    """The reference under which a locked format is changed, after a refusal with the remedy `approval`."""


class NewEvent(ApprovedWrite):
    """Whatever is left out is as in the rulebook. Money is in whole cents of the venue's currency."""

    name: _Name
    starts_at: Moment
    rulebook: _Code | None = None
    """A rulebook's `key`. Left out, it is the venue's default."""
    league: _Code | None = _unsent()
    """The code of the league that it counts towards, or null for none. Left out, it is the venue's newest.
    Where the organisation has no league yet, a league's rulebook starts the first, unless the token is a host's."""
    capacity: _Capacity | None = None
    table_size: Annotated[int, Field(strict=True, ge=MIN_SEATS, le=MAX_SEATS)] | None = None
    buy_in: _Price | None = None
    """It goes to the prize pool."""
    rebuy: _Price | None = None
    """The price of a rebuy, if the rulebook has them."""
    every: Every | None = None
    """Makes it the first of a series, which needs `until`."""
    until: Day | None = None
    """The last date of a series. Without `every`, it is weekly."""

    def form(self, venue: Venue, usual_rulebook: str) -> NewEventForm:
        return _valid(NewEventForm(venue, _as_typed(self, venue) | {"preset": self.rulebook or usual_rulebook}))


class EventChanges(ApprovedWrite):
    """Only the fields that are sent change. Each means what it does in `EventDetails`."""

    name: _Name = _unsent()
    """For a flight or a later day, it is the name of the whole tournament. The day's own name changes nothing."""
    starts_at: Moment = _unsent()
    """`lapse_at` does not move with it."""
    capacity: _Capacity = _unsent()
    held_seats: Annotated[int, Field(strict=True, ge=0, le=MAX_CAPACITY)] = _unsent()
    game: Game = _unsent()
    limit: Limit = _unsent()
    spread_big_blinds: Annotated[int, Field(strict=True, ge=1, le=1_000)] = _unsent()
    ante_kind: AnteKind = _unsent()
    starting_stack: _Stack = _unsent()
    large_field: _Players | None = _unsent()
    large_field_stack: _Stack | None = _unsent()
    buy_in: _Price = _unsent()
    fee: _Price = _unsent()
    dealer_fee: _Price = _unsent()
    bounty: _Price = _unsent()
    entry_levels: Annotated[int, Field(strict=True, ge=0, le=MAX_STAGES)] = _unsent()
    entry_through_break: StrictBool = _unsent()
    reentries: Annotated[int, Field(strict=True, ge=0, le=1_000)] | None = _unsent()
    reentry_levels: Annotated[int, Field(strict=True, ge=1, le=MAX_STAGES)] | None = _unsent()
    time_limit_minutes: Annotated[int, Field(strict=True, ge=1, le=10_000)] | None = _unsent()
    qualifiers: _Players | None = _unsent()
    lapse_at: Moment | None = _unsent()
    lapse_automatically: StrictBool = _unsent()

    def form(self, event: Event) -> EventForm:
        form = EventForm(event, _as_typed(self, event.venue))
        sent = self.model_fields_set - {"name"} if self.name == event.name else self.model_fields_set
        form.fields = {name: field for name, field in form.fields.items() if name in sent}
        return _valid(form)


def _as_typed(sent: BaseModel, venue: Venue) -> dict[str, object]:
    """A form reads money in the currency's units."""
    values = sent.model_dump(exclude_unset=True, exclude_none=True)
    return values | {name: to_units(values[name], venue.currency) for name in _MONEY if name in values}


def _valid(form: F) -> F:
    for name, faults in form.errors.items():
        raise Refusal(f"{'rulebook' if name == 'preset' else name}: {' '.join(map(str, faults))}", code=Code.BAD_VALUE)
    return form
