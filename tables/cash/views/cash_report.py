"""The cash games' report, and correcting the money in it."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from rules_engine.errors import Refusal
from tables.cash import inputs
from tables.cash.screens.report import collection_sheet, report_page
from tables.cash.selectors import cash_report
from tables.cash.services import collection, corrections
from tables.cash.views.cash_floor import game_tap
from tables.core.views.common import event_page
from tables.models import EventTable
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import reads
from tournaments.core.views.errors import problem
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import get_or_post
from tournaments.models import Event, Power
from tournaments.tokens import fingerprint


@reads(inputs.OfDay)
@require_GET
def report(request: HttpRequest, code: str) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.WATCH)
    try:
        day = inputs.OfDay.read(request.GET).day
    except Refusal as refusal:
        return problem(request, 400, refusal.message)
    return venue_page(request, venue, "cash/report.html", report_page(venue, day, request.GET.get("page")))


@game_tap(Power.FLOOR)
def correct(change: EventChange, sent: inputs.Correction) -> str:
    if sent.move is not None:
        return corrections.correct_move(change, sent.move, sent.amount)
    return corrections.correct(change, sent.payment(), sent.amount)


@game_tap(Power.FLOOR)
def seat_again(change: EventChange, sent: inputs.OfPayment) -> str:
    return corrections.seat_again(change, sent.payment)


@reads(inputs.TableAndDay, inputs.Collection)
@get_or_post
def correct_collection(request: HttpRequest, code: str) -> HttpResponse:
    """The sheet is fetched as it opens, since a table in play collects with every hand."""
    if request.method == "POST":
        return _save_collection(request, code)
    event, _ = access.event_for(request, code, Power.FLOOR, Kind.CASH)
    try:
        table, day = _table_and_day(event, inputs.TableAndDay.read(request.GET))
    except Refusal as refusal:
        return problem(request, 400, refusal.message)
    return event_page(request, event, "cash/collection.html", collection_sheet(event.venue, table, day))


@game_tap(Power.FLOOR)
def _save_collection(change: EventChange, sent: inputs.Collection) -> str:
    table, day = _table_and_day(change.event, sent)
    recorded, really = cash_report.collected(table, day), {}
    if sent.seen not in ("", fingerprint(recorded)):
        raise Refusal("The collection has changed since you opened this, so nothing was saved. Open it again.")
    for row in sent.rows:
        if not (row.hands.is_given or row.amount.is_given):
            continue
        dealer = row.dealer()
        if dealer is None and (None not in recorded or None in really):
            raise Refusal("Choose the dealer who took that collection.")
        if dealer in really:
            raise Refusal("Enter each dealer once.")
        was = recorded.get(dealer, cash_report.Collected())
        really[dealer] = cash_report.Collected(row.hands() if row.hands.is_given else was.hands, row.amount())
    return collection.correct(change, table, day, really)


def _table_and_day(event: Event, sent: inputs.TableAndDay) -> tuple[EventTable, date]:
    if (table := event.tables.filter(number=sent.table).first()) is None:
        raise Refusal("This game has no such table.")
    return table, sent.day or cash_report.gaming_day(event, event.ended_at or timezone.now())
