"""A league, its seasons and its standings, as its public page gives them."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.http import Http404

from rules_engine.errors import Refusal
from rules_engine.leagues.calendar import Calendar
from rules_engine.leagues.seasons import DAY, Stretch
from tables.api.answers.base import Shape
from tables.api.answers.event import Named
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.leagues.filters import rounded
from tournaments.leagues.screens.standings_table import line
from tournaments.leagues.selectors import league_finals, seasons, standings
from tournaments.models import League, Venue


class LeaguePeriod(Shape):
    """A season, or one of its periods."""

    key: str
    """For the standings' `period`. It outlives a change of name or dates."""
    name: str
    season: str | None
    """The key of the season that it is a period of. Null for a season."""
    first_day: date
    last_day: date
    qualifiers: int
    """How many of the best go to its qualifier or championship."""
    final: str | None
    """The code of that event, once it has been created."""


class PublicLeague(Shape):
    code: str
    name: str
    venues: tuple[Named, ...]
    period: LeaguePeriod
    """The latest with results, or else today's. The standings are of this unless another is asked for."""


class LeagueStanding(Shape):
    rank: int
    is_tied: bool
    name: str
    points: float
    """To two decimals."""
    nights: int
    wins: int
    is_through: bool
    """Above the qualifying line or, once the final has been created, holding a place in it."""
    has_too_few_nights: bool


def league(read: Reader, code: str) -> PublicLeague:
    found = _league(read, code)
    calendar = seasons.calendar_of(found)
    return PublicLeague(
        code=found.code,
        name=found.name,
        venues=tuple(Named(**one) for one in found.venues.order_by("name", "pk").values("code", "name")),
        period=_period(found, calendar, _latest(read, found, calendar)),
    )


def periods(read: Reader, code: str) -> tuple[LeaguePeriod, ...]:
    found = _league(read, code)
    calendar = seasons.calendar_of(found)
    shown = {*seasons.scored_seasons(found, calendar), calendar.season_of(_todays(read, found, calendar))}
    latest_first = sorted(shown, key=lambda season: season.first_day, reverse=True)
    return tuple(_period(found, calendar, one) for season in latest_first for one in (season, *season.periods))


def table(read: Reader, code: str, key: str, venue_code: str) -> tuple[LeagueStanding, ...]:
    found = _league(read, code)
    venues = found.organisation.venues.values_list("pk", flat=True)
    read.watch(sources.doors(found.organisation_id), *map(sources.publicity, venues))  # for the names
    calendar = seasons.calendar_of(found)
    try:
        period = calendar.named(key) if key else _latest(read, found, calendar)
    except Refusal:
        raise Http404("That is not the key of one of this league's seasons or periods.") from None
    if final := league_finals.final(found, period):
        read.watch(sources.field(final.pk))
    shown = standings.public_table(found, period, venue=_venue(found, venue_code))
    places = league_finals.places(shown)
    return tuple(
        LeagueStanding(
            rank=one.standing.rank,
            is_tied=one.standing.tied,
            name=one.name,
            points=float(rounded(one.standing.points)),
            nights=one.standing.nights,
            wins=one.standing.wins,
            is_through=one.is_through,
            has_too_few_nights=one.has_too_few_nights,
        )
        for one in (line(row, shown, places) for row in shown.rows)
    )


def _league(read: Reader, code: str) -> League:
    """Its venues are watched for their names and time zones, and for the finals among their events."""
    for pk, organisation_id in League.objects.filter(code=code).values_list("pk", "organisation"):
        venues = Venue.objects.filter(organisation=organisation_id).values_list("pk", flat=True)
        read.watch(sources.league(pk), *map(sources.venue, venues))
        if found := League.objects.filter(pk=pk).first():
            return found
    raise Http404


def _venue(found: League, code: str) -> Venue | None:
    """A lone venue's table is the league's."""
    with_tables = standings.venues_with_tables(found)
    if code and code not in {one.code for one in with_tables or found.venues.all()}:
        raise Http404("That is not the code of one of this league's venues.")
    return next((one for one in with_tables if one.code == code), None)


def _latest(read: Reader, found: League, calendar: Calendar) -> Stretch:
    scored = seasons.latest_scored(found, calendar, seasons.scored_periods(found, calendar))
    return scored or _todays(read, found, calendar)


def _todays(read: Reader, found: League, calendar: Calendar) -> Stretch:
    for zone in [one.zone for one in found.venues.all()] or [ZoneInfo("UTC")]:
        read.changes_at(datetime.combine(read.now.astimezone(zone).date() + DAY, time(), zone))
    return calendar.shown_on(seasons.today(found, read.now))


def _period(found: League, calendar: Calendar, period: Stretch) -> LeaguePeriod:
    final = league_finals.final(found, period)
    return LeaguePeriod(
        key=period.key,
        name=period.label,
        season=None if period.is_season else calendar.season_of(period).key,
        first_day=period.first_day,
        last_day=period.last_day,
        qualifiers=standings.Table(found, period).line,
        final=final.code if final else None,
    )
