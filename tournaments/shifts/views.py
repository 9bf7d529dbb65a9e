"""Shifts' pages and taps, and the director's choices for the cage."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_POST

from tournaments.core import access
from tournaments.core.change import Change, change_venue
from tournaments.core.views.declaring import Sent, input_of, reads
from tournaments.core.views.pages import venue_page
from tournaments.core.views.spreadsheets import spreadsheet, wants_decimal_comma
from tournaments.core.views.taps import ask, respond
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Power
from tournaments.shifts import inputs, screens, selectors
from tournaments.shifts.services import shifts

View = Callable[..., HttpResponse]


@require_GET
def listing(request: HttpRequest, code: str) -> HttpResponse:
    venue, reader = access.venue_for(request, code, Power.WATCH)
    page = screens.shifts_page(venue, reader, request.GET.get("page"), decimal_comma=wants_decimal_comma(request))
    return venue_page(request, venue, "shifts/list.html", page)


@require_GET
def sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    venue, reader = access.venue_for(request, code, Power.WATCH)
    if (shift := selectors.shifts(venue).filter(number=min(number, MAX_ID)).first()) is None:
        raise Http404
    return venue_page(request, venue, "shifts/shift.html", screens.shift_page(shift, reader))


@require_GET
def export(request: HttpRequest, code: str) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.WATCH)
    header, rows = screens.as_rows(venue)
    name, as_xlsx = f"{slugify(venue.name)}-shifts", request.GET.get("as") == "xlsx"
    return spreadsheet(request, header, rows, name=name, title="Shifts", as_xlsx=as_xlsx)


def _tap(power: Power) -> Callable[[Callable[[Change, Sent], str]], View]:
    def as_view(work: Callable[[Change, Sent], str]) -> View:
        declared = input_of(work)

        @reads(declared)
        @require_POST
        def view(request: HttpRequest, code: str) -> HttpResponse:
            venue, staff = access.venue_for(request, code, power)
            outcome = change_venue(
                ask(request, staff, ""), venue.pk, lambda change: work(change, declared.read(request.POST)), alone=True
            )
            return respond(request, outcome, _page_after(request, code, declared) if outcome.ok else "")

        return view

    return as_view


def _page_after(request: HttpRequest, code: str, declared: type) -> str:
    if issubclass(declared, inputs.OfShift):
        return reverse("shift-sheet", args=[code, inputs.OfShift.read(request.POST).shift])
    return reverse("venue-settings" if declared is inputs.Cage else "shifts", args=[code])


@_tap(Power.DIRECT)
def set_up(change: Change, sent: inputs.Cage) -> str:
    return shifts.set_up(change, cards=sent.cards, transfers=sent.transfers, shifts=sent.shifts)


@_tap(Power.DESK)
def open_own(change: Change, sent: inputs.Amount) -> str:
    return shifts.open_own(change, sent.cents(change.venue.currency, "the float"))


@_tap(Power.DESK)
def correct_float(change: Change, sent: inputs.ForShift) -> str:
    shift = shifts.numbered(change, sent.shift)
    return shifts.correct_float(change, shift, sent.cents(shift.currency, "the float"))


@_tap(Power.DESK)
def move_cash(change: Change, sent: inputs.CashMoved) -> str:
    shift = shifts.numbered(change, sent.shift)
    return shifts.move_cash(change, shift, sent.cents(shift.currency, "the amount"), drop=sent.drop)


@_tap(Power.DESK)
def hand_in(change: Change, sent: inputs.HandIn) -> str:
    return shifts.hand_in(change, shifts.numbered(change, sent.shift), sent.staff, sent.event, sent.through)


@_tap(Power.DESK)
def hand_back(change: Change, sent: inputs.HandBack) -> str:
    return shifts.hand_back(change, shifts.numbered(change, sent.shift), sent.log)


@_tap(Power.DESK)
def close(change: Change, sent: inputs.Closing) -> str:
    shift = shifts.numbered(change, sent.shift)
    return shifts.close(change, shift, sent.cents(shift.currency, "the count"), sent.seen)


@_tap(Power.FLOOR)
def recount(change: Change, sent: inputs.ForShift) -> str:
    shift = shifts.numbered(change, sent.shift)
    return shifts.recount(change, shift, sent.cents(shift.currency, "the count"))
