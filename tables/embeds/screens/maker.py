"""The page on which a director makes an embed."""

from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict

from django.urls import reverse
from django.utils.html import escape

from tables.displays.selectors.standings import LATEST, THIS_SEASON
from tables.embeds.inputs import MOST_ROWS, USUAL_ROWS, Show, Theme, Wanted
from tables.embeds.screens import reach
from tournaments.core.filters import day
from tournaments.events.selectors import events
from tournaments.leagues.selectors import seasons, standings
from tournaments.models import Event, League, Venue

EVENTS_OFFERED = 20  # of those to come, and of those that are over
ROWS_OFFERED = (3, 5, USUAL_ROWS, 20, 50, MOST_ROWS)
LABELS = {
    Show.STANDINGS: "League standings",
    Show.SCHEDULE: "Schedule",
    Show.RESULTS: "Results",
    Show.CLOCK: "Clock",
    Show.STREAM: "Clock for a stream",
}
# In pixels. A longer list scrolls inside its frame.
AROUND_ROWS, CLOCK_HEIGHT, TALLEST = 170, 420, 720
ROW_HEIGHTS = {Show.STANDINGS: 38, Show.RESULTS: 38, Show.SCHEDULE: 72}
SNIPPET = '<iframe src="{}" title="{}" width="100%" height="{}" style="border: 0" loading="lazy"></iframe>'


@dataclass(frozen=True)
class Select:
    name: str
    label: str
    options: dict[str, str]
    chosen: str

    @classmethod
    def of(cls, name: str, label: str, options: dict[str, str], wanted: object) -> "Select":
        """A choice that was left over from another kind of embed gives way to the first."""
        return cls(name, label, options, str(wanted) if str(wanted) in options else next(iter(options)))

    @property
    def words(self) -> str:
        return self.options[self.chosen]


class MakerPage(TypedDict):
    selects: list[Select]
    is_stream: bool
    results_lapse: bool
    title: str
    path: str
    height: int
    to_copy: str
    warning: str


def page(venue: Venue, wanted: Wanted, origin: str, now: datetime) -> MakerPage:
    leagues = {league.code: league for league in venue.leagues.order_by("name", "pk")}
    kinds = {str(show): label for show, label in LABELS.items() if leagues or show != Show.STANDINGS}
    what = Select.of("show", "What to show", kinds, wanted.show)
    show, options = Show(what.chosen), list[Select]()
    if show == Show.STANDINGS:
        which = Select.of("of", "League", {code: league.name for code, league in leagues.items()}, wanted.of)
        subject, name, options = "league", which.words, _tables(leagues[which.chosen], wanted, now)
    else:
        which = Select.of("of", "Event", _events(venue, show, now), wanted.of)
        subject, name = ("venue", venue.name) if which.chosen == venue.code else ("event", which.words)
    height = CLOCK_HEIGHT
    if show in ROW_HEIGHTS:
        options.append(Select.of("rows", "Rows", {str(rows): str(rows) for rows in ROWS_OFFERED}, wanted.most_rows))
        height = min(AROUND_ROWS + int(options[-1].chosen) * ROW_HEIGHTS[show], TALLEST)
    is_stream, themes = show == Show.STREAM, {str(theme): theme.title() for theme in Theme}
    options.append(Select.of("theme", "Colours", themes, wanted.theme))
    query = {one.name: one.chosen for one in options if one.chosen}
    path, title = reverse(f"embed-{subject}-{show}", args=[which.chosen], query=query), f"{what.words}: {name}"
    address = origin + path
    return MakerPage(
        selects=[one for one in (what, which, *options) if len(one.options) > 1],
        is_stream=is_stream,
        results_lapse=show == Show.RESULTS and subject == "venue" and not venue.has_public_history,
        title=title,
        path=path,
        height=height,
        to_copy=address if is_stream else SNIPPET.format(escape(address), escape(title), height),
        warning=reach.of_stream(origin) if is_stream else reach.of_website(origin),
    )


def _events(venue: Venue, show: Show, now: datetime) -> dict[str, str]:
    """The venue's own code stands for whichever event it is at the time."""
    if show == Show.SCHEDULE:
        return {venue.code: venue.name}
    listed = list(events.current(venue, now)[:EVENTS_OFFERED])
    if show == Show.RESULTS:
        finished = events.tournaments(venue).filter(status=Event.Status.FINISHED)
        listed[:0] = finished.order_by("-starts_at", "-pk")[:EVENTS_OFFERED]
    following = "The latest results" if show == Show.RESULTS else "Whatever is running"
    return {venue.code: following} | {one.code: f"{one.name}, {day(one.starts_at, venue)}" for one in listed}


def _tables(league: League, wanted: Wanted, now: datetime) -> list[Select]:
    known = [*seasons.recent_periods(league, now), *seasons.scored_seasons(league, seasons.calendar_of(league))[::-1]]
    periods = {THIS_SEASON: "Always the current season"}
    if not all(one.is_season for one in known):
        periods[LATEST] = "Always the current period"
    venues = {"": "All venues"} | {one.code: one.name for one in standings.venues_with_tables(league)}
    return [
        Select.of("period", "Season", periods | {one.key: one.label for one in known}, wanted.period),
        Select.of("at", "Nights at", venues, wanted.at),
    ]
