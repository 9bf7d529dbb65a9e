"""The top of a league's table."""

from dataclasses import dataclass

from django.shortcuts import get_object_or_404
from django.urls import reverse

from rules_engine.errors import Refusal
from tables.displays.screens import words
from tables.displays.screens.event_list import Message
from tables.displays.selectors import standings
from tables.embeds.inputs import Options
from tables.embeds.screens.frame import Frame
from tables.live.store import Reader
from tournaments.leagues.screens.standings_table import Line
from tournaments.leagues.selectors.standings import venues_with_tables
from tournaments.models import League


@dataclass(frozen=True)
class Standings:
    frame: Frame
    rows: tuple[Line, ...] = ()
    key: str = ""  # what a tick means


def of_league(read: Reader, code: str, options: Options) -> Standings:
    league = get_object_or_404(League, code=code)
    venue_id = _venue_id(league, options.at)
    try:
        season = read(standings.season, league.pk, venue_id, options.period) or standings.Season(league.name)
    except Refusal:
        raise Refusal("The period is not one of this league’s seasons or periods.") from None
    query = {"period": season.period.key if season.period else "", "at": options.at}
    address = reverse("standings", args=[code], query={name: value for name, value in query.items() if value})
    if (table := standings.with_names(read, league.pk, venue_id, season)) is None:
        message = Message("No results yet", "The standings appear when a night has finished.")
        label = season.period.label if season.period else "Standings"
        return Standings(Frame(season.name, label, address, "Full standings", message))
    rows = tuple(table.rows[: options.most_rows])
    subtitle = f"Standings, {table.period.label} · {words.counted(len(season.ranked), 'player')}"
    key = table.key if any(row.is_through for row in rows) else ""
    return Standings(Frame(season.name, subtitle, address, "Full standings"), rows, key)


def _venue_id(league: League, code: str) -> int:
    """0 for the whole league, which is also a lone venue's table."""
    if not code:
        return 0
    with_tables = {venue.code: venue.pk for venue in venues_with_tables(league)}
    if code not in with_tables and not league.venues.filter(code=code).exists():
        raise Refusal("The venue after “at” is not in this league.")
    return with_tables.get(code, 0)
