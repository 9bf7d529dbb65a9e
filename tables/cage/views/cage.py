"""The cage: winnings, receipts and slips, the chips in play, and the night's report."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from tables.cage import inputs
from tables.cage.selectors import chips, sheets
from tables.cage.selectors.report import contents
from tables.core.inputs import Stacks
from tables.core.views.common import View, event_page, event_tap
from tables.floor.services import stacks
from tables.history.selectors import log
from tables.seating.selectors import room
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.core.views.declaring import reads
from tournaments.core.views.spreadsheets import spreadsheet, wants_decimal_comma
from tournaments.core.whole_numbers import MAX_ID
from tournaments.entries.selectors import field
from tournaments.models import Action, Power
from tournaments.money.selectors import accounts, winnings
from tournaments.money.services import payouts, slips

PAGE = 100


@require_GET
def winnings_page(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    due = winnings.due(event)
    ready = [row for row in due if not row.is_back_in]
    paid = event.log.filter(action=Action.PAID_OUT, undone=False)
    return event_page(
        request,
        event,
        "money/winnings.html",
        due=due,
        unpaid=sum(row.cash for row in ready if row.cash > 0),
        overpaid=-sum(row.cash for row in ready if row.cash < 0),
        seats_due=sum(row.seat > 0 for row in ready),
        by_the_deal=len(ready) < len(due) and bool(event.deal),
        logged={one.data["payout"]: one.pk for one in paid},
    )


@event_tap(Power.DESK, "desk", goto="winnings")
def pay_out(change: EventChange, sent: inputs.PayOut) -> str:
    return payouts.pay_out(change, change.entry(sent.entry), sent.seen)


@require_GET
def receipts(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    listed = event.payments.select_related("entry__player", "staff", "reverses").order_by("-number")
    shown = Paginator(listed, PAGE).get_page(request.GET.get("page"))
    return event_page(request, event, "money/receipts.html", page=shown, refunds=field.refunds_due(event))


def _paper(rows: str, template: str) -> View:
    @require_GET
    def view(request: HttpRequest, code: str, number: int) -> HttpResponse:
        event, _ = access.event_for(request, code, Power.WATCH)
        if (paper := getattr(event, rows).filter(number=min(number, MAX_ID)).first()) is None:
            raise Http404
        return event_page(request, event, template, paper=paper)

    return view


payment = _paper("payments", "money/receipt.html")
payout = _paper("payouts_made", "money/payout_slip.html")
slip = _paper("slips", "money/chip_slip.html")


@require_GET
def chips_page(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    return event_page(
        request,
        event,
        "money/chips.html",
        field=field.summary(event),
        ledger=chips.ledger(event),
        groups=chips.groups(event) if event.has_seats else [],
        seats=room.seats(event).filter(table__mode="seats") if event.has_seats else [],
        recounts=log.lines(log.newest_first(event).filter(action=Action.RECOUNTED, undone=False)[:20]),
        slips=event.slips.order_by("number"),
        totals=accounts.slip_totals(event),
    )


@event_tap(Power.FLOOR, "floor", goto="chips")
def reconcile(change: EventChange, sent: Stacks) -> str:
    return stacks.reconcile(change, sent.counted())


@event_tap(Power.FLOOR, "floor", goto="chips")
def write_slip(change: EventChange, sent: inputs.ChipSlip) -> str:
    return slips.write(change, sent.kind, sent.counts)


@require_GET
def report(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    exports = {"sheets": sheets.SHEETS, "decimal_comma": wants_decimal_comma(request)}
    return event_page(request, event, "money/report.html", now=timezone.now(), **exports, **contents(event))


@reads(inputs.Export)
@require_GET
def export(request: HttpRequest, code: str) -> HttpResponse:
    sent = inputs.Export.read(request.GET)
    what = "results" if sent.what is None else sent.what
    event, _ = access.event_for(request, code, Power.DESK if what == "players" else Power.WATCH)  # it has addresses
    if what not in sheets.SHEETS:
        raise Http404
    header, rows = sheets.SHEETS[what](event)
    name = f"{event.starts_at.astimezone(event.venue.zone):%Y-%m-%d}-{slugify(event.name)}-{what}"
    return spreadsheet(request, header, rows, name=name, title=what.capitalize(), as_xlsx=sent.file_type == "xlsx")
