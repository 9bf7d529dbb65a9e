"""The reports that an accountant reads."""

from django.http import HttpRequest
from ninja import Query, Router

from tables.api import access, problems
from tables.api.answers import cash_report, night_report
from tables.api.answers.cash_report import CashDay, CashReport
from tables.api.answers.night_report import NightReport, Winnings
from tables.api.paging import Page, Paging
from tables.api.times import Day
from tables.cash.selectors.cash_report import days
from tournaments.core.whole_numbers import MAX_ID
from tournaments.days.selectors import carried
from tournaments.models import Power
from tournaments.money.selectors import winnings

router = Router(auth=access.Token(), tags=["Reports"])


@router.get("/events/{slug:code}/report", response=problems.of_read(NightReport), operation_id="get_report")
def get_report(request: HttpRequest, code: str) -> NightReport:
    """A tournament's money in and out, so far. A flight whose next day has opened gives that day's."""
    event, _ = access.event_for(request, code, Power.WATCH)
    return night_report.of_event(carried.went_on_to(event) or event)


@router.get("/events/{slug:code}/winnings", response=problems.of_read(Page[Winnings]), operation_id="list_winnings")
def list_winnings(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[Winnings]:
    """Everybody who has won something or been paid something, best place first. A flight's follow its report."""
    event, _ = access.event_for(request, code, Power.WATCH)
    return paging.of([night_report.of_due(due) for due in winnings.due(carried.went_on_to(event) or event)])


@router.get("/venues/{slug:code}/cash-reports", response=problems.of_read(Page[CashDay]), operation_id="list_cash_days")
def list_cash_days(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[CashDay]:
    """The totals of each gaming day on which money moved, the latest first."""
    venue, _ = access.venue_for(request, code, Power.WATCH)
    return paging.of([cash_report.of_day(*row) for row in days(venue, None, MAX_ID)])


@router.get(
    "/venues/{slug:code}/cash-reports/{day}", response=problems.of_read(CashReport), operation_id="get_cash_report"
)
def get_cash_report(request: HttpRequest, code: str, day: Day) -> CashReport:
    """One gaming day of all the venue's cash games, by table, by dealer and by method."""
    venue, _ = access.venue_for(request, code, Power.WATCH)
    return cash_report.report(venue, day)
