"""What the set-up pages that only an event has show."""

from collections.abc import Collection, Iterable
from typing import TypedDict

from django.forms import BaseForm

from rules_engine.rules.rulebook import Preset
from rules_engine.structure.blinds import Level, Stage
from rules_engine.structure.designer import Design
from tables.operations.screens.address_choice import AddressChoice
from tournaments.core.screens.forms import FormPage
from tournaments.events.selectors.events import tournaments
from tournaments.models import Event, League, Power, Venue


class NewEventPage(FormPage):
    leagues: list[League]
    newest_league: int | None
    lacks_league: bool  # its organisation has one
    joinable: list[League]
    usual: str  # the key of the rulebook that is chosen at first


class TablesPage(TypedDict):
    tables: list[tuple[int, int]]  # each one's number and size
    seen: str


class CodesPage(TypedDict):
    play: str
    lobby: str
    lobby_is_secret: bool
    television: str
    tablet: str
    floor: str
    unreachable: bool
    is_local: bool
    choice: AddressChoice | None


class DesignPage(FormPage):
    design: Design | None
    stages: list[tuple[int, Stage, bool]]  # with its level's number, and whether it is a level
    fault: str


def new_event_page(venue: Venue, form: BaseForm, presets: dict[str, Preset], powers: Collection[Power]) -> NewEventPage:
    leagues = list(venue.leagues.all())
    others = [] if leagues else list(venue.organisation.leagues.order_by("-pk"))
    return NewEventPage(
        form=form,
        leagues=leagues,
        newest_league=usual_league(leagues),
        lacks_league=bool(others),
        joinable=others if Power.DIRECT in powers else [],
        usual=usual_rulebook(venue, presets),
    )


def usual_league(leagues: Iterable[League]) -> int | None:
    return max((one.pk for one in leagues), default=None)


def usual_rulebook(venue: Venue, presets: dict[str, Preset]) -> str:
    """The house's newest rulebook. If it has none, the preset that is most like its last event, or else the first.

    A new venue goes by its organisation's last event.
    """
    anywhere = Event.objects.filter(venue__organisation=venue.organisation_id, stake_high=None)
    first, last = next(iter(presets)), tournaments(venue).order_by("pk").last() or anywhere.order_by("pk").last()
    if first.isdecimal() or last is None:
        return first
    return max(
        presets, key=lambda key: sum(section in last.rulebook.sections for section in presets[key].rulebook.sections)
    )


def design_page(form: BaseForm, design: Design | None = None, fault: str = "") -> DesignPage:
    if design is None:
        return DesignPage(form=form, design=None, stages=[], fault=fault)
    structure = design.structure
    stages = [(structure.level_number(at), one, isinstance(one, Level)) for at, one in enumerate(structure.stages)]
    return DesignPage(form=form, design=design, stages=stages, fault=fault)
