"""A league's standings, for a television. A season is added up only when its scores or its terms change."""

from dataclasses import dataclass

from rules_engine.leagues.seasons import Stretch
from rules_engine.leagues.standings import Standing
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.leagues.screens.standings import LobbyStandings, lobby_standings
from tournaments.leagues.selectors import league_finals, seasons, standings
from tournaments.leagues.selectors.standings import Table
from tournaments.models import League, Venue

LEAST_SHOWN = 100
LATEST, THIS_SEASON = "latest", ""  # in place of a key: the latest period with results, and its whole season


@dataclass(frozen=True)
class Season:
    name: str
    period: Stretch | None = None  # None until there are results
    ranked: tuple[Standing, ...] = ()


def season(read: Reader, league_id: int, venue_id: int, key: str = LATEST) -> Season | None:
    """None once the league has been deleted. With a venue that is not 0, it is that venue's table."""
    read.watch(sources.league(league_id))
    if (league := League.objects.filter(pk=league_id).first()) is None:
        return None
    venue = None
    if venue_id:
        read.watch(sources.venue(venue_id))
        venue = Venue.objects.get(pk=venue_id)
    name, calendar = f"{venue.name} · {league.name}" if venue else league.name, seasons.calendar_of(league)
    if key not in (LATEST, THIS_SEASON):
        period = calendar.named(key)
    elif latest := seasons.latest_scored(league, calendar, seasons.scored_periods(league, calendar, venue), venue):
        period = latest if key == LATEST else calendar.season_of(latest)
    else:
        return Season(name)
    return Season(name, period, tuple(Table(league, period, venue=venue).ranked))


def shown(read: Reader, league_id: int, venue_id: int) -> LobbyStandings | None:
    return with_names(read, league_id, venue_id, read(season, league_id, venue_id))


def with_names(read: Reader, league_id: int, venue_id: int, added_up: Season | None) -> LobbyStandings | None:
    """As the strictest of the league's venues words them, and with places in the period's final."""
    league = League.objects.filter(pk=league_id).first()
    if not (league and added_up and added_up.period):
        return None
    venues = list(Venue.objects.filter(organisation=league.organisation_id).values_list("pk", flat=True))
    read.watch(*map(sources.venue, venues), *map(sources.publicity, venues))
    read.watch(*(sources.person(one.player) for one in added_up.ranked[: 2 * LEAST_SHOWN]))
    if final := league_finals.final(league, added_up.period):
        read.watch(sources.field(final.pk))
    table = standings.public_table(league, added_up.period, venue=Venue(pk=venue_id) if venue_id else None)
    if table.choices.shortens:  # anybody's new name may renumber those who come out alike
        read.watch(sources.doors(league.organisation_id))
    table.ranked = list(added_up.ranked)
    return lobby_standings(table, LEAST_SHOWN)
