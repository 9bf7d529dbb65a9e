"""The taps that end a day."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from tables.bagging import inputs
from tables.bagging.forms import AnotherDayForm
from tables.bagging.services import another_day, bags, day_end, last_hands
from tables.core.services.act import act
from tables.core.views.common import event_tap, undo_offer
from tables.dealer.services import seats_mode
from tables.dealer.views.dealer import table_tap
from tables.models import EventTable
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.core.inputs.base import Input
from tournaments.core.views.declaring import reads
from tournaments.core.views.taps import ask, respond, respond_invalid
from tournaments.models import Power

floor_tap = event_tap(Power.FLOOR, "floor")


@floor_tap
def call_last_hands(change: EventChange, sent: inputs.LastHands) -> str:
    return last_hands.call(change, sent.hands, stop_clock=not sent.clock_runs)


@floor_tap
def play_on(change: EventChange, sent: Input) -> str:
    return last_hands.play_on(change)


@floor_tap
def take_bags(change: EventChange, sent: inputs.Bags) -> str:
    return bags.bag(change, sent.counted(change), sent.bag)


@floor_tap
def void_bag(change: EventChange, sent: inputs.OneBag) -> str:
    return bags.take_back(change, sent.number)


@floor_tap
def end_day(change: EventChange, sent: Input) -> str:
    return day_end.end_day(change)


def _bag_at_table(change: EventChange, table: EventTable, sent: inputs.Bags) -> str:
    if not (ticked := sent.by_entry(change)):
        raise Refusal("Tick each player who has agreed their count.")
    for entry_id, chips in ticked.items():
        if change.event.is_running:
            seats_mode.seat_at(change, table, entry_id)
        if chips is None:
            raise Refusal(f"Enter {change.entry(entry_id).name}'s count, or take their tick off.")
    return bags.bag(change, sent.counted(change), sent.bag)


# A tablet that was out of touch may send bags that the floor has taken, after the day has ended.
bag_at_table = table_tap(_bag_at_table, needs_open=False)


@reads(AnotherDayForm)
@require_POST
def add_day(request: HttpRequest, code: str) -> HttpResponse:
    event, staff = access.event_for(request, code, Power.FLOOR)
    form = AnotherDayForm(event.venue, request.POST)
    if not form.is_valid():
        return respond_invalid(request, form)
    resumes_at, hands = form.cleaned_data["resumes_at"], form.cleaned_data["stop"]
    outcome = act(ask(request, staff, "floor"), event.pk, lambda change: another_day.add(change, resumes_at, hands))
    return respond(request, outcome, undo=undo_offer(outcome, reverse("undo", args=[code])))
