"""The venue's front page. What a role may not see is left empty."""

from typing import TypedDict

from django.core.paginator import Page, Paginator

from tables.models import Table
from tournaments.core.screens.may import May
from tournaments.entries.selectors import field
from tournaments.events.selectors.events import cash_games, tournaments
from tournaments.models import Event, Incident, Venue

SOON = 6  # events that are shown with their figures
PAST_ON_A_PAGE = 20


class VenuePage(TypedDict):
    reports_due: list[Incident]
    cash_games: list[str]
    coming: list[tuple[Event, field.Field]]
    later: list[Event]
    open_tables: list[Table]
    past: list[tuple[Event, bool]]  # and whether it was cancelled
    page: "Page[Event]"
    offers_cash: bool
    works_elsewhere: bool


def front_page(venue: Venue, may: May, page_number: str | None, *, works_elsewhere: bool) -> VenuePage:
    coming = list(tournaments(venue).exclude(status__in=Event.OVER).order_by("starts_at"))
    over = tournaments(venue).filter(status__in=Event.OVER).order_by("-starts_at")
    page = Paginator(over if may.watch else over.none(), PAST_ON_A_PAGE).get_page(page_number)
    games = [game.name for game in cash_games(venue)] if may.watch else []
    reports = Incident.objects.filter(event__venue=venue, completed_at=None).select_related("event")
    return VenuePage(
        reports_due=list(reports) if may.floor else [],
        cash_games=games,
        coming=[(event, field.summary(event)) for event in coming[:SOON]],
        later=coming[SOON:] if may.watch else [],
        open_tables=list(venue.tables.filter(loans__is_open=True).order_by("number")) if may.deal else [],
        past=[(event, event.status == Event.Status.CANCELLED) for event in page],
        page=page,
        offers_cash=may.floor and not games,
        works_elsewhere=works_elsewhere,
    )
