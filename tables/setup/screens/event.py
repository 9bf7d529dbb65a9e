"""What the set-up pages that only an event has show."""

from typing import TypedDict

from django.forms import BaseForm

from rules_engine.structure.blinds import Level, Stage
from rules_engine.structure.designer import Design
from tables.operations.screens.address_choice import AddressChoice
from tournaments.core.screens.forms import FormPage
from tournaments.models import League, Venue


class NewEventPage(FormPage):
    leagues: list[League]
    newest_league: int | None


class TablesPage(TypedDict):
    tables: list[tuple[int, int]]  # each one's number and size
    seen: str


class CodesPage(TypedDict):
    play: str
    lobby: str
    lobby_is_secret: bool
    tablet: str
    unreachable: bool
    is_local: bool
    choice: AddressChoice | None


class DesignPage(FormPage):
    design: Design | None
    stages: list[tuple[int, Stage, bool]]  # with its level's number, and whether it is a level
    fault: str


def new_event_page(venue: Venue, form: BaseForm) -> NewEventPage:
    leagues = list(venue.leagues.all())
    return NewEventPage(form=form, leagues=leagues, newest_league=max((one.pk for one in leagues), default=None))


def design_page(form: BaseForm, design: Design | None = None, fault: str = "") -> DesignPage:
    if design is None:
        return DesignPage(form=form, design=None, stages=[], fault=fault)
    structure = design.structure
    stages = [(structure.level_number(at), one, isinstance(one, Level)) for at, one in enumerate(structure.stages)]
    return DesignPage(form=form, design=design, stages=stages, fault=fault)
