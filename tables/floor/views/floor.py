"""The floor's pages, and the sheets that open over them."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from rules_engine.room.plans import PlanKind
from rules_engine.room.seating import Spot
from tables.core.views.common import event_page
from tables.desk.selectors import search
from tables.floor.selectors import floor
from tables.history.selectors import log
from tables.live.pages import live
from tables.seating.selectors import room
from tournaments.core import access
from tournaments.core.inputs.common import Search
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import reads
from tournaments.entries.selectors import field
from tournaments.events.selectors import timeline
from tournaments.models import Action, Entry, Power
from tournaments.players.selectors import players

LOG_PAGE = 100


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    return event_page(request, event, "floor/page.html", **live(request, "floor", code))


@reads(Search)
@require_GET
def find(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    typed = Search.read(request.GET).q
    return event_page(request, event, "floor/found.html", typed=typed, found=typed and search.find(event, typed))


@require_GET
def entry_sheet(request: HttpRequest, code: str, entry_id: int) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    entry = field.entries(event).filter(pk=entry_id).first()
    if entry is None:
        raise Http404
    entry.event = event
    out = entry.place > 1 if entry.place else entry.status == Entry.Status.BUSTED
    # By payment, since one that was carried over is logged under the entry that was cancelled.
    standing = set(entry.payments.filter(reversal=None).values_list("pk", flat=True))
    theirs = event.log.filter(action__in=[Action.PAID, Action.BOUGHT], entries__player=entry.player_id)
    paid = [one for one in theirs.order_by("pk") if one.data["payment"] in standing]
    return event_page(
        request,
        event,
        "floor/entry_sheet.html",
        entry=entry,
        seat=room.seat_of(entry),
        spots=room.view(event, timezone.now()).open_spots() if event.has_seats else [],
        result=field.result_of(entry) if out or entry.place else None,
        place_in_line=field.place_in_line(entry),
        history=log.lines(log.newest_first(event).filter(entries__player=entry.player).distinct()[:8]),
        tablemates=field.entries(event).filter(field.IN_FIELD, last_table=entry.last_table).exclude(pk=entry.pk)[:30]
        if out
        else [],
        purchases=[one for one in paid if one.action == Action.BOUGHT or (event.is_over and entry.paid)],
        penalties=players.penalties(entry.player_id)[:8],
        barred=players.bans(timezone.now()).filter(player=entry.player_id).exists(),
        **field.knockouts(entry),
    )


@require_GET
def table_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    table = event.tables.filter(number=number).first()
    if table is None:
        raise Http404
    chairs = floor.table_chairs(table)
    return event_page(
        request,
        event,
        "floor/table_sheet.html",
        table=table,
        chairs=chairs,
        seats=[chair.seat for chair in chairs if chair.seat],
        stack_rule=event.rulebook.placing.cite("same_hand_stack"),
    )


@require_GET
def change_sheet(request: HttpRequest, code: str) -> HttpResponse:
    """The suggestion with each player and seat open to choice."""
    event, _ = access.event_for(request, code, Power.FLOOR)
    view = room.view(event, timezone.now())
    if (suggestion := view.suggestion()) is None:
        return event_page(request, event, "parts/problem.html", message="That suggestion has been dealt with.")
    plan, spots = suggestion.plan, view.open_spots()
    seats = list(room.seats(event).filter(table__number__in={move.origin.table for move in plan.moves}))
    if plan.kind in (PlanKind.FINAL, PlanKind.MERGE):
        last = view.tables[plan.moves[0].target.table]
        spots = [
            Spot(last.number, seat)
            for seat in range(1, (plan.final_seats or last.size) + 1)
            if seat not in last.blocked
        ]
    else:
        staying = {table.number for table in view.room.tables} - set(plan.closes) | set(plan.opens)
        spots = [spot for spot in spots if spot.table in staying]
    moves = floor.named_moves(event, plan)
    return event_page(
        request, event, "floor/change_sheet.html", suggestion=suggestion, moves=moves, seats=seats, spots=spots
    )


@require_GET
def clock_sheet(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    stage, structure = event.clock.at(timezone.now()).stage, event.structure
    past_last = event.rulebook.timing.past_last_level
    indexes = sorted({*range(len(structure.stages)), stage, stage + 1})
    stages = [(i, timeline.stage_name(event, i), timeline.describe(structure.stage(i, past_last))) for i in indexes]
    rule = event.rulebook.placing.cite("hand_for_hand_minutes")
    return event_page(request, event, "floor/clock_sheet.html", stage=stage, stages=stages, hand_for_hand_rule=rule)


@require_GET
def room_sheet(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    return event_page(request, event, "floor/room_sheet.html", tables=event.tables.order_by("break_order", "pk"))


@require_GET
def typed_draw(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    tables = sorted(room.view(event, timezone.now()).room.spares, key=lambda table: table.number)
    entries = field.unseated(event).order_by("player__search_name", "number")
    return event_page(request, event, "floor/typed_draw.html", entries=entries, tables=tables)


@require_GET
def chip_count(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    return event_page(request, event, "floor/chip_count.html", seats=room.seats(event), field=field.summary(event))


@require_GET
def full_log(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    shown = Paginator(log.newest_first(event), LOG_PAGE).get_page(request.GET.get("page"))
    return event_page(request, event, "floor/log.html", page=shown, log=log.lines(shown))


@require_GET
def printout(request: HttpRequest, code: str) -> HttpResponse:
    """All that is needed to carry on with paper."""
    event, _ = access.event_for(request, code, Power.WATCH)
    summary, now = field.summary(event), timezone.now()
    reading = event.clock.at(now)
    return event_page(
        request,
        event,
        "floor/print.html",
        now=now,
        field=summary,
        stage_name=timeline.stage_name(event, reading.stage),
        stage=timeline.describe(event.structure.stage(reading.stage, event.rulebook.timing.past_last_level)),
        minutes_left=round(reading.remaining.total_seconds() / 60),
        tables=[(table, floor.table_chairs(table)) for table in event.tables.filter(is_open=True).order_by("number")],
        unseated=field.unseated(event),
        waitlist=field.waitlist(event),
        results=field.results(event, summary),
    )
