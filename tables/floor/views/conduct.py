"""Keeping order: timers, penalties, people who leave, and incident reports."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from rules_engine.rules import penalties as rules
from rules_engine.structure.blinds import MAX_CHIPS
from tables.core.views.common import event_page, event_tap
from tables.dealer.services import seats_mode
from tables.dealer.views.dealer import table_tap
from tables.desk.views.desk import read_word
from tables.floor.selectors.timers import Kind
from tables.floor.services import penalties, removals, timers
from tables.floor.views.floor_taps import floor_tap
from tables.models import EventTable
from tables.seating.selectors import room
from tournaments.accounts.services import staff
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.core.posted import MAX_ID, Posted
from tournaments.entries.selectors import field
from tournaments.events.services import incidents
from tournaments.models import Entry, Power, Statement
from tournaments.models.log import MAX_REASON
from tournaments.players.selectors import players


@floor_tap
def timer(change: EventChange, posted: Posted) -> str:
    entry, kind = change.entry(posted.number("entry")), posted.choice("kind", Kind)
    if posted.flag("spare"):
        return timers.spare(change, entry, kind)
    standby = change.entry(posted.number("standby")) if posted.text("standby") else None
    return timers.enforce(change, entry, kind, standby, _chips(posted), read_word(posted))


@require_GET
def penalty_sheet(request: HttpRequest, code: str, entry_id: int) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    if (entry := field.entries(event).filter(pk=min(entry_id, MAX_ID)).first()) is None:
        raise Http404
    conduct, history = event.rulebook.conduct, players.penalties(entry.player_id)
    tonight = [rules.Penalty(rules.Kind(one.kind), one.amount) for one in history.filter(entry__event=event)]
    return event_page(
        request,
        event,
        "floor/penalty_sheet.html",
        entry=entry,
        seat=room.seat_of(entry),
        offences=[*conduct.rules, penalties.OTHER],
        kinds=rules.kinds(conduct),
        allowed=[rules.rule(kind, conduct) for kind in rules.kinds(conduct) if 0 not in rules.amounts(kind, conduct)],
        suggested=rules.suggested(tonight, conduct),
        penalties=history[:8],
    )


@floor_tap
def penalise(change: EventChange, posted: Posted) -> str:
    if posted.text("end"):
        return penalties.end(change, posted.number("end"))
    return _give(change, change.entry(posted.number("entry")), posted)


@table_tap
def penalise_at_table(change: EventChange, table: EventTable, posted: Posted) -> str:
    return _give(change, seats_mode.seat_at(change, table, posted.number("entry")).entry, posted)


@table_tap
def leave(change: EventChange, table: EventTable, posted: Posted) -> str:
    entry = seats_mode.seat_at(change, table, posted.number("entry")).entry
    if posted.flag("short"):
        return removals.cannot_cover(change, entry, posted.number("chips", 1, MAX_CHIPS))
    return removals.leave(change, entry, _chips(posted))


@require_GET
def incident_list(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    listed = event.incidents.select_related("penalty__entry__player").prefetch_related("statements__author")
    people = event.venue.staff.filter(active=True).order_by("name")
    return event_page(request, event, "floor/incidents.html", incidents=listed.order_by("-pk"), people=people)


@event_tap(Power.FLOOR, "floor", goto="incidents")
def report(change: EventChange, posted: Posted) -> str:
    if not posted.text("incident"):
        return incidents.open_incident(change, posted.text("subject"))
    by = posted.choice("by", Statement.By)
    author = staff.member(change, posted.number("staff")) if by == Statement.By.DEALER else change.ask.staff
    assert author is not None
    return incidents.report(change, posted.number("incident"), by, author, posted.text("text"))


def _give(change: EventChange, entry: Entry, posted: Posted) -> str:
    kind = posted.choice("kind", rules.Kind)
    counted = kind not in (rules.Kind.WARNING, rules.Kind.DISQUALIFICATION)
    most = MAX_CHIPS if kind is rules.Kind.CHIPS else 1_000
    penalty = rules.Penalty(kind, posted.number("amount", 1, most, f"the number of {kind}") if counted else 0)
    return penalties.give(
        change, entry, posted.text("offence"), penalty, posted.words("note", MAX_REASON), _chips(posted)
    )


def _chips(posted: Posted) -> int | None:
    return posted.number("chips", 0, MAX_CHIPS, "the stack") if posted.text("chips") else None
