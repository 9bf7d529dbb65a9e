"""What the floor does: approve a report, decline it, and give or take back leave to make them."""

from rules_engine.errors import Refusal
from tables.cage.services import purchases
from tables.desk.services import desk
from tables.floor.services import busts, comebacks
from tables.models import PlayerReport
from tables.reports.selectors import reports
from tables.reports.selectors.reports import Kind, Status
from tables.reports.services import closing
from tables.tickets.services import desk as ticket_desk
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.entries.services import door
from tournaments.events.services import events
from tournaments.models import Entry, Payment
from tournaments.tickets.selectors import tickets

_ANSWERED = {
    Status.APPROVED: "has been recorded already",
    Status.DECLINED: "was declined",
    Status.WITHDRAWN: "was withdrawn",
    Status.LAPSED: "no longer applies",
    Status.UNDONE: "was recorded, and then undone",
}


def approve(change: EventChange, report_id: int, *, stack: int | None = None, word: door.Word = door.NO_WORD) -> str:
    """Records what was reported. Settling the change then closes the report, as it does when staff get there first."""
    report = _waiting(change, report_id)
    if status := closing.overtaken(change, report):
        closing.close(change, report, status)
        return _answered(report)
    entry = change.entry(report.entry_id)
    if report.kind == Kind.BUST:
        _require_somebody_outlasted(change, report)
        return busts.bust(change, entry.seat.table, {entry.pk: stack})
    if report.kind == Kind.REENTRY:
        if ticket := tickets.good_for(change.event, entry.player_id):
            return ticket_desk.walk_in(change, entry.player, ticket.number, word)
        return desk.walk_in(change, entry.player, paid=not change.event.rulebook.money.tabs, word=word)
    closing.date_from(change, report)
    if entry.status == Entry.Status.BUSTED:
        return comebacks.rebuy(change, entry)
    return purchases.buy(change, entry, Payment.Kind(report.kind))


def decline(change: EventChange, report_id: int) -> str:
    report = _waiting(change, report_id)
    closing.close(change, report, Status.DECLINED)
    return f"Declined. {report.entry.name}'s phone says so."


def allow(change: EventChange, *, allowed: bool) -> str:
    """Changes this event's copy of the rules, and no other event's."""
    rules = change.event.rulebook
    floor = rules.floor.model_copy(update={"player_reports": allowed})
    events.edit_rules(change, rules.model_copy(update={"floor": floor}))
    return "Players can report from their phones." if allowed else "Reports from phones are off."


def _waiting(change: EventChange, report_id: int) -> PlayerReport:
    report = closing.of_event(change, report_id)
    if report.status != Status.WAITING:
        raise Refusal(_answered(report))
    return report


def _answered(report: PlayerReport) -> str:
    return f"{report.entry.name}'s {Kind(report.kind).label} {_ANSWERED[Status(report.status)]}. Nothing more was done."


def _require_somebody_outlasted(change: EventChange, report: PlayerReport) -> None:
    """If everybody has reported, the last to do so has won, whichever report the floor taps first."""
    earlier = list(reports.waiting(change.event.pk).filter(kind=Kind.BUST, pk__lt=report.pk))
    if earlier and len(earlier) == field.count_in_play(change.event) - 1:
        raise Refusal(
            f"{earlier[0].entry.name} reported first, and somebody must have won. Approve or decline that report first."
        )
