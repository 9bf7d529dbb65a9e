"""Money and chips at the table: rebuys, receipts and the chip race."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import CHIP_VALUES, MAX_CHIPS
from rules_engine.structure.chip_race import MAX_RATIO
from tables.cage.services import purchases, races
from tables.dealer.services import seats_mode
from tables.dealer.views.dealer import loan_and_ask, table_tap
from tables.floor.services import busts
from tables.hands.selectors import hands
from tables.models import EventTable
from tournaments.core.change import EventChange, Outcome
from tournaments.core.kinds import Kind
from tournaments.core.posted import Posted, whole_number
from tournaments.core.views.taps import respond, sent_values
from tournaments.models import Payment
from tournaments.tokens import fingerprint


@table_tap
def buy(change: EventChange, table: EventTable, posted: Posted) -> str:
    entry_id = posted.number("entry")
    out = {seat.entry_id: seat for seat in hands.unconfirmed(table)}
    seat = out.get(entry_id) or seats_mode.seat_at(change, table, entry_id)
    return purchases.buy(change, seat.entry, posted.choice("kind", Payment.Kind), broke=posted.flag("broke"))


@table_tap
def give_up(change: EventChange, table: EventTable, posted: Posted) -> str:
    counted = posted.number("chips", 0, MAX_CHIPS, "the stack") if posted.text("chips") else None
    return busts.give_up(change, table, posted.number("entry"), counted)


@table_tap
def see_receipts(change: EventChange, table: EventTable, posted: Posted) -> str:
    return purchases.see_receipts(change, table, posted.numbers("entry"))


@require_GET
def race_sheet(request: HttpRequest, loan_id: int) -> HttpResponse:
    table, _ = loan_and_ask(request, loan_id)
    event = Kind.TOURNAMENT.require(table.event)
    values = [chip.value for chip in event.venue.chip_set.chips] if event.venue.chip_set_data else CHIP_VALUES
    steps = [(old, new) for old in values if (new := next((v for v in values if v > old and not v % old), 0))]
    seats = table.seats.select_related("entry__player").order_by("number")
    context = {
        "table": table,
        "seats": seats,
        "all_tracked": all(seat.is_tracked for seat in seats),
        "steps": steps,
        "usual": event.structure.smallest_chip(max(0, event.announced_stage - 1)),
        "rule": event.rulebook.money.cite("chip_race"),
    }
    return render(request, "dealer/race_sheet.html", context)


@require_POST
def set_out_race(request: HttpRequest, loan_id: int) -> HttpResponse:
    table, _ = loan_and_ask(request, loan_id)
    Kind.TOURNAMENT.require(table.event)
    try:
        race = races.work_out(table, _terms(Posted(request.POST)))
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message, refusal.rule))
    names = {seat.number: seat.entry.name for seat in table.seats.select_related("entry__player")}
    context = {"table": table, "race": race, "names": names, "seen": fingerprint(race), "sent": sent_values(request)}
    return respond(request, Outcome(True, ""), sheet=render_to_string("dealer/race_cards.html", context))


@table_tap
def race(change: EventChange, table: EventTable, posted: Posted) -> str:
    change.rule = change.event.rulebook.money.cite("chip_race")
    winners = None if posted.flag("draw") else posted.numbers("winner")
    return races.run(change, table, _terms(posted), winners, posted.text("seen"))


def _terms(posted: Posted) -> races.Terms:
    old, new = (whole_number(chip, "a chip", 1, MAX_CHIPS) for chip in posted.text("chips").partition("-")[::2])
    typed = (entry for entry in posted.numbers("entry") if posted.text(f"odd_{entry}"))
    return races.Terms(
        old, new, {entry: posted.number(f"odd_{entry}", 0, MAX_RATIO, "the odd chips") for entry in typed}
    )
