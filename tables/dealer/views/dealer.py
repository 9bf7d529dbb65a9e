"""The tablet's pages, and who may tap at its table."""

from collections.abc import Callable
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from rules_engine.errors import Refusal
from tables.core.access import TABLET_COOKIE, dealer_at, physical_table
from tables.core.services.act import act
from tables.core.views.common import View, undo_offer
from tables.dealer import inputs
from tables.dealer.screens.pages import DealersSheet, PairingPage, ProceduresSheet, TabletPage
from tables.dealer.selectors import dealer
from tables.dealer.services import tablets
from tables.live.pages import live
from tables.models import EventTable
from tables.seating.services import tables
from tables.simulation import demo
from tournaments.core import access, throttle
from tournaments.core.change import Ask, Change, EventChange, Outcome, change_venue
from tournaments.core.inputs.sources import Data
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import Sent, input_of, reads
from tournaments.core.views.errors import too_often
from tournaments.core.views.taps import ask, respond
from tournaments.models import Action, Power
from tournaments.models.staff import POWERS
from tournaments.tokens import new_token

TableTap = Callable[[EventChange, EventTable, Sent], str]
DEALERS_UNDO = {Action.BUSTED, Action.RACED}


@require_GET
def tablet(request: HttpRequest) -> HttpResponse:
    """A code to pair with, which the page asks for again until the floor has approved it."""
    token = access.device_token(request, TABLET_COOKIE) or new_token()
    if not tablets.is_known(token) and (wait := throttle.PAIRING_CODES_FROM.take(throttle.address(request))):
        return too_often(request, "Too many tablets on this network have asked for a code", wait)
    mine, polling = tablets.show_code(token, timezone.now()), "HX-Request" in request.headers
    response: HttpResponse
    if mine.table_id:
        table_page = reverse("dealer", args=[mine.table_id])
        response = HttpResponseClientRedirect(table_page) if polling else redirect(table_page)
    else:
        template = "dealer/code.html" if polling else "dealer/pairing.html"
        response = render(request, template, PairingPage(code=mine.code))
    access.keep_device_token(response, TABLET_COOKIE, token)
    return response


@require_GET
def page(request: HttpRequest, table_id: int) -> HttpResponse:
    table = physical_table(table_id)
    try:
        dealer_at(request, table)
    except PermissionDenied:
        if access.device_token(request, TABLET_COOKIE):
            return redirect("tablet")
        raise
    context: TabletPage = {"physical": table, **live(request, "dealer", str(table_id))}
    return render(request, "dealer/page.html", context)


@require_GET
def dealers_sheet(request: HttpRequest, table_id: int) -> HttpResponse:
    table = physical_table(table_id)
    dealer_at(request, table)
    roles = [role for role, powers in POWERS.items() if Power.DEAL in powers]
    people = table.venue.staff.filter(active=True, role__in=roles).order_by("name")
    return render(request, "dealer/dealers_sheet.html", DealersSheet(physical=table, people=list(people)))


@reads(inputs.NamedDealer)
@require_POST
def name_dealer(request: HttpRequest, table_id: int) -> HttpResponse:
    table = physical_table(table_id)
    asking = ask(request, dealer_at(request, table).staff, f"tablet {table.number}", signed_in=False)

    def work(change: Change) -> str:
        return tablets.name_dealer(change, table, inputs.NamedDealer.read(request.POST).staff)

    return respond(request, change_venue(asking, table.venue_id, work))


def loan_and_ask(request: HttpRequest, loan_id: int) -> tuple[EventTable, Ask]:
    loan = dealer.with_venue(loan_id)
    if loan is None:
        raise Http404
    who = dealer_at(request, loan.table)
    demo.visitor_takes(loan, timezone.now())
    return loan, ask(request, who.staff, f"tablet {loan.number}" if who.tablet else "", signed_in=who.tablet is None)


@require_GET
def procedures(request: HttpRequest, loan_id: int) -> HttpResponse:
    loan, _ = loan_and_ask(request, loan_id)
    context = ProceduresSheet(procedures=loan.event.rulebook.conduct.procedures)
    return render(request, "dealer/procedures.html", context)


def table_tap(work: TableTap[Sent], *, needs_open: bool = True, kind: Kind = Kind.TOURNAMENT) -> View:
    declared = input_of(work)

    def with_values(change: EventChange, table: EventTable, values: Data) -> str:
        if objection := kind.objection(change.event):
            raise Refusal(objection)
        return work(change, table, declared.read(values))

    @reads(declared)
    @require_POST
    def view(request: HttpRequest, loan_id: int) -> HttpResponse:
        loan, asking = loan_and_ask(request, loan_id)

        def at_table(change: EventChange) -> str:
            reload = tables.in_play if needs_open and not kind.objection(change.event) else tables.numbered
            return with_values(change, reload(change, loan.number), request.POST)

        outcome = act(asking, loan.event_id, at_table)
        outcome = outcome if asking.is_floor else replace(outcome, paper="")
        return respond(request, outcome, undo=offer_after(asking, loan, outcome))

    vars(view)["work"] = with_values
    return view


def work_of(view: Callable[..., object]) -> Callable[[EventChange, EventTable, Data], str]:
    """What a `table_tap` does with its values, which a tablet's fact of the same name does too."""
    work: Callable[[EventChange, EventTable, Data], str] = vars(view)["work"]
    return work


def offer_after(asking: Ask, loan: EventTable, outcome: Outcome) -> dict[str, str] | None:
    """A dealer can take back a bust or a chip race, and the floor anything."""
    if outcome.logged is None or not (asking.is_floor or outcome.logged.action in DEALERS_UNDO):
        return None
    route = reverse("undo", args=[loan.event.code]) if asking.is_floor else reverse("table-undo", args=[loan.pk])
    return undo_offer(outcome, route)


def any_table_tap(work: TableTap[Sent]) -> View:
    """For a cash game's tables too."""
    return table_tap(work, kind=Kind.EITHER)
