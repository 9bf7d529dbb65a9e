"""Making or editing an event from its valid form, which a page or a program has filled in."""

from collections.abc import Sequence
from functools import partial

from tables.leagues.inputs import ForNewEvent
from tables.leagues.services import enrolling
from tables.seating.services import floor_plan
from tables.setup.services import new_night
from tournaments.bounties.services import terms as bounty_terms
from tournaments.core.change import Change, EventChange
from tournaments.days.services import days
from tournaments.events.forms.events import EventForm, NewEventForm
from tournaments.events.services import events
from tournaments.models import Player
from tournaments.rulebooks.selectors.rulebooks import of_event


def create(change: Change, form: NewEventForm, sent: ForNewEvent, players: Sequence[Player] = ()) -> str:
    typed = {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
    key = typed.pop("preset")
    make = partial(new_night.create, change, key, form.presets[key], sent.league, players, **typed)
    return enrolling.list_new(change, sent, make)


def edit(change: EventChange, form: EventForm) -> str:
    """Only the fields that the form has can change."""
    terms = dict(form.cleaned_data)
    if change.event.tournament_id and "name" in terms:
        days.rename(change, terms.pop("name"))
    events.edit(change, terms)
    bounty_terms.edit(change, form.bounty_terms or change.event.bounty_terms)
    of_event(change.event, change.event.room.table_size)  # refuses terms that contradict the rules
    floor_plan.cover_capacity(change)
    return "The event is saved."
