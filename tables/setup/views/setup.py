"""An event's set-up: its details, blinds, payouts, tables and codes."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET

from rules_engine.structure.blinds import MAX_STAGES
from tables.core.views.common import event_page, event_tap
from tables.operations.screens.address_choice import address_choice
from tables.seating.services import floor_plan
from tables.setup import inputs
from tables.setup.screens.event import CodesPage, TablesPage
from tables.setup.services import calling_off, typed_terms
from tables.setup.views.saving import save
from tournaments.core import access, addresses
from tournaments.core.change import EventChange
from tournaments.core.inputs.common import Editing, Nothing
from tournaments.core.views.declaring import reads
from tournaments.core.views.editing import editing, remember
from tournaments.core.views.taps import get_or_post, respond_invalid
from tournaments.entries import door_codes
from tournaments.entries.selectors import field
from tournaments.events.forms import editors
from tournaments.events.forms.events import EventForm, PrizeUnitForm
from tournaments.events.forms.prize_terms import PrizePlanForm
from tournaments.events.inputs import Blinds, Payouts, WhichEditor
from tournaments.events.screens.blinds import blinds_page
from tournaments.events.screens.payouts import PayoutsPage, payout_rows
from tournaments.events.screens.terms import details_page
from tournaments.events.services import clock, events
from tournaments.models import Power
from tournaments.money.services import payout_table
from tournaments.tokens import fingerprint


@reads(EventForm, Editing, inputs.LaterToo)
@get_or_post
def details(request: HttpRequest, code: str) -> HttpResponse:
    event, director = access.event_for(request, code, Power.HOST)
    if request.method == "GET":
        return event_page(request, event, "director/details.html", details_page(event, EventForm(event)))
    form = EventForm(event, request.POST)
    if not form.is_valid():
        return respond_invalid(request, form)

    def work(change: EventChange) -> str:
        with editing(request, lambda: EventForm(change.event).initial):
            return typed_terms.edit(change, form)

    has_new_bounties = form.bounty_terms not in (None, event.bounty_terms)
    return save(request, event, director, work, *["bounties"] * has_new_bounties)


@reads(Blinds, WhichEditor, Editing, inputs.LaterToo)
@get_or_post
def blinds(request: HttpRequest, code: str) -> HttpResponse:
    event, staff = access.event_for(request, code, Power.FLOOR)
    if request.method == "GET":
        structure, as_mixed = event.structure, WhichEditor.read(request.GET).mixed
        begun = min(event.clock.at(timezone.now()).stage + 1, MAX_STAGES) if event.started_at else 0
        hosts = Power.HOST in access.powers(request, event.venue)
        page = blinds_page(
            structure, event.rulebook, fingerprint(structure), as_mixed=as_mixed, begun=begun, may_replace=hosts
        )
        return event_page(request, event, "director/blinds.html", page)

    def work(change: EventChange) -> str:
        with editing(request, lambda: change.event.structure):
            return clock.edit_structure(change, editors.read_structure(Blinds.read(request.POST)))

    return save(request, event, staff, work, "blinds")


@reads(PrizeUnitForm, Payouts, Editing, inputs.LaterToo)
@get_or_post
def payouts(request: HttpRequest, code: str) -> HttpResponse:
    event, director = access.event_for(request, code, Power.HOST)
    if request.method == "GET":
        so_far = field.summary(event)
        page = PayoutsPage(
            **payout_rows(event.payouts, event.prize_plan, event.rulebook, so_far.pool, so_far.prizes),
            form=PrizeUnitForm(event.venue, event.prize_unit),
            seen=fingerprint((event.payouts, event.prize_unit)),
            unused_table=payout_table.used_instead(event.prize_plan),
            plan_form=PrizePlanForm(event.venue, event.prize_plan),
            plan_seen=fingerprint(event.prize_plan),
            plan_action=reverse("prize-plan", args=[code]),
        )
        return event_page(request, event, "director/payouts.html", page)
    form = PrizeUnitForm(event.venue, event.prize_unit, request.POST)
    if not form.is_valid():
        return respond_invalid(request, form)

    def work(change: EventChange) -> str:
        plan = change.event.prize_plan
        with editing(request, lambda: (change.event.payouts, change.event.prize_unit)):
            table = editors.read_payouts(Payouts.read(request.POST))
            message = events.edit_payouts(change, table, form.cleaned_data["prize_unit"])
        if change.event.prize_plan != plan:  # which the page's other form holds
            remember(request, change.event.prize_plan)
        return message

    return save(request, event, director, work, "prizes")


@reads(inputs.Tables, Editing, inputs.LaterToo)
@get_or_post
def event_tables(request: HttpRequest, code: str) -> HttpResponse:
    event, staff = access.event_for(request, code, Power.FLOOR)
    listed = event.tables.order_by("number").values_list("number", "size")
    if request.method == "GET":
        page = TablesPage(tables=list(listed), seen=fingerprint(list(listed)))
        return event_page(request, event, "director/tables.html", page)

    def work(change: EventChange) -> str:
        with editing(request, lambda: list(listed.all())):
            return floor_plan.set_tables(change, inputs.Tables.read(request.POST).sizes())

    return save(request, event, staff, work, "tables")


@event_tap(Power.HOST, "", goto="floor", spans_days=True)
def cancel_event(change: EventChange, sent: Nothing) -> str:
    return calling_off.cancel(change)


@require_GET
def codes(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    origin = addresses.origin(request)
    page = CodesPage(
        play=origin + reverse("play", args=[code]),
        lobby=origin + door_codes.lobby_path(event),
        lobby_is_secret=event.rulebook.entries.shows_code,
        television=origin + reverse("television"),
        tablet=origin + reverse("tablet"),
        floor=origin + reverse("floor", args=[code]),
        unreachable=addresses.is_loopback(origin.split("/")[2].rsplit(":", 1)[0]),
        is_local=not settings.PUBLIC_URL,
        choice=address_choice(request, event.venue),
    )
    template = "director/phone_seen.html" if "HX-Request" in request.headers else "director/codes.html"
    return event_page(request, event, template, page)
