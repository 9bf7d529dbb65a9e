"""What the floor sees first: what needs a decision, and how the event stands."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from rules_engine.room.plans import Move, Plan
from tables.floor.selectors import timers
from tables.models import EventTable, FloorCall, Seat
from tables.operations.selectors import outages
from tables.seating.selectors import layout, room, rounds
from tournaments.core.selectors import log_times
from tournaments.entries.selectors import field
from tournaments.entries.selectors.door import next_in_line
from tournaments.events.selectors import timeline
from tournaments.models import Action, Entry, Event, Incident, Penalty
from tournaments.money.selectors import accounts

MOST_LISTED = 12
LONG_PAUSE_MINUTES = 3  # after which the floor is reminded


def named_moves(event: Event, plan: Plan) -> list[tuple[Entry, Move]]:
    entries = field.entries(event).in_bulk([move.entry for move in plan.moves])
    return [(entries[move.entry], move) for move in plan.moves]


def table_chairs(table: EventTable) -> list[layout.Chair[Seat]]:
    return layout.chairs(table, table.seats.select_related("entry__player"))


def _reports_due(event_id: int) -> QuerySet[Incident]:
    return Incident.objects.filter(event=event_id, completed_at=None)


def _open_calls(event_id: int) -> QuerySet[FloorCall]:
    return FloorCall.objects.filter(table__event=event_id, answered_at=None).select_related("table").order_by("at")


def _claims(event_id: int) -> QuerySet[Seat]:
    return room.seats(event_id).filter(entry__bust_claimed=True)


def _serving(event_id: int, now: datetime) -> QuerySet[Penalty]:
    serving = Penalty.objects.filter(Penalty.serving(now), entry__event=event_id, entry__status=Entry.Status.ACTIVE)
    return serving.select_related("entry__player")


def overview(event: Event, now: datetime) -> dict[str, Any]:
    summary = field.summary(event)
    seen = {"field": summary, "stage": event.announced_stage, "reports_due": list(_reports_due(event.pk))}
    if event.status == Event.Status.SIGN_UP:
        seen["here"] = field.unseated(event).exclude(checked_in_at=None).count()
    if event.status == Event.Status.FINISHED:
        seen["results"] = [result for result in field.results(event, summary) if result.prize or result.place <= 3]
        seen["finished"] = event.log.filter(action=Action.FINISHED).order_by("pk").last()
    if event.is_over and event.rulebook.money.chip_slips:
        seen["slips_out"] = accounts.slip_totals(event)["out"]
    if not event.is_over:
        seen |= _decisions(room.view(event, now), summary, now)
    return seen


def _decisions(view: room.RoomView, summary: field.Field, now: datetime) -> dict[str, Any]:
    event, rules = view.event, view.event.rulebook
    needed: dict[str, Any] = {
        "calls": list(_open_calls(event.pk)),
        "claims": list(_claims(event.pk)),
        "held": [row for row in view.rows.values() if row.is_open and row.held],
        "halted": sorted(
            (row for row in view.rows.values() if row.is_open and row.halted and not row.held),
            key=lambda row: (row.halted, row.number),
        ),
        "too_few": not event.started_at
        and now >= event.starts_at
        and 2 < rules.entries.least_players > summary.holding,
    }
    if suggestion := view.suggestion():
        plan = suggestion.plan
        needed |= {
            "suggestion": suggestion,
            "moves": named_moves(event, plan),
            "givers": sorted({move.origin.table for move in plan.moves}),
            "takers": sorted({move.target.table for move in plan.moves}),
            "unsure": [(view.rows[number], table_chairs(view.rows[number])) for number in plan.unsure[:MOST_LISTED]],
            "button_rule": rules.seating.cite("button_trusted_minutes"),
        }
    if event.lapse == Event.Lapse.ASKING:
        needed["lapsing"] = list(field.lapsing(event))
    if event.has_seats:
        needed["to_seat"] = field.unseated(event)[:MOST_LISTED] if summary.holding > summary.left else []
        needed["more_to_seat"] = max(0, summary.holding - summary.left - MOST_LISTED)
        needed["no_open_seat"] = summary.holding > summary.left and not view.open_spots()
    if event.is_running:
        if owing := summary.owing:
            needed |= {"owing": owing, "owed": owing * event.price, "owers": field.owing(event)[:4]}
        needed["winner"] = field.in_play(event).first() if summary.left == 1 else None
        needed |= _in_play(view, summary, now)
    return needed


def _in_play(view: room.RoomView, summary: field.Field, now: datetime) -> dict[str, Any]:
    event = view.event
    running = sorted(timers.running(event, now), key=lambda timer: timer.is_doubtful)
    due, optional = timers.due(running, now), timeline.optional_break(event, event.announced_stage)
    states = rounds.states(view) if event.hand_for_hand else []
    return {
        "outages": outages.unanswered(event),
        "paused_at": _paused_at(event),
        "long_pause_minutes": LONG_PAUSE_MINUTES,
        "due": due[:MOST_LISTED],
        "standby": next_in_line(event, now).first() if event.rulebook.entries.no_shows == "taken_over" else None,
        "absences": [one for one in running if one.kind is timers.Kind.ABSENCE and one not in due][:MOST_LISTED],
        "serving": list(_serving(event.pk, now)),
        "bubble": rounds.due(view, summary),
        "round": states,
        "round_playing": any(state is rounds.State.PLAYING for _, state in states),
        "round_begun": rounds.has_begun(event),
        "optional_break": None if optional == event.room.break_taken else optional,
    }


def _paused_at(event: Event) -> datetime | None:
    """When the floor paused the clock, if nothing else is holding it."""
    if event.clock_since or event.hand_for_hand or event.room.clock_stands:
        return None
    pause = event.log.filter(action=Action.CLOCK_PAUSED, undone=False).order_by("pk").last()
    return log_times.by_present_clock(pause) if pause else None
