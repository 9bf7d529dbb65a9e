"""What a director's pages for a league show."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings

from rules_engine.leagues.points import Formula
from tournaments.core.screens.forms import EditPage, FormPage
from tournaments.leagues.forms.leagues import FormulaForm, LeagueForm
from tournaments.leagues.screens.imported import Imported
from tournaments.leagues.screens.seasons import LeaguePage
from tournaments.leagues.screens.standings_table import Final, ShownTable
from tournaments.models import Event, League, Venue
from tournaments.tokens import fingerprint

SAMPLE_FIELDS = (10, 20, 50, 100)
SAMPLE_BUY_IN = 20


@dataclass(frozen=True)
class Sample:
    """What a formula gives in fields of a few sizes, or else what is wrong with it."""

    faults: Sequence[str] = ()
    fields: Sequence[int] = SAMPLE_FIELDS
    places: Sequence[Sequence[float]] = ()
    buy_in: int | None = None


class LeaguesPage(FormPage):
    leagues: list[tuple[League, list[str]]]  # with the names of its venues


class OverviewPage(LeaguePage):
    table: ShownTable
    has_final: bool  # whether or not it has been created
    final: Final | None
    address: str
    coming: list[Event]
    export: str
    decimal_comma: bool
    imports: list[Imported]


class SettingsPage(LeaguePage, EditPage):
    venues: list[tuple[Venue, bool]]  # and whether it is in the league
    hosted: str
    needs_hosting: bool
    sample: Sample
    has_results: bool


def settings_page(about: LeaguePage, form: LeagueForm, formula: Formula) -> SettingsPage:
    venues = [(venue, venue.pk in form.initial["venues"]) for venue in form.all_venues]
    return SettingsPage(
        **about,
        form=form,
        seen=fingerprint(form.initial),
        venues=venues,
        hosted=settings.PUBLIC_URL,
        needs_hosting=len(venues) > 1 and not settings.PUBLIC_URL,
        sample=_sample(formula),
        has_results=about["league"].scores.exists(),
    )


def typed_sample(form: FormulaForm) -> Sample:
    if form.is_valid():
        return _sample(form.cleaned_data["formula"])
    return Sample(faults=[" ".join(map(str, errors)) for errors in form.errors.values()])


def _sample(formula: Formula) -> Sample:
    columns = formula.preview(SAMPLE_FIELDS, min(SAMPLE_FIELDS), buy_in=SAMPLE_BUY_IN)
    return Sample(
        places=list(zip(*columns.values(), strict=True)),
        buy_in=SAMPLE_BUY_IN if formula.kind == "expression" else None,
    )
