"""Incidents, and the written reports that they need."""

from datetime import timedelta

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.models import Action, Incident, Penalty, Staff, Statement
from tournaments.models.conduct import MAX_STATEMENT
from tournaments.models.log import MAX_REASON


def open_incident(change: EventChange, subject: str, penalty: Penalty | None = None) -> str:
    if not 1 <= len(subject) <= MAX_REASON:
        raise Refusal(f"Say what happened, in up to {MAX_REASON} characters.")
    rules = change.event.rulebook.floor
    Incident.objects.create(
        event=change.event,
        penalty=penalty,
        subject=subject,
        at=change.now,
        due_at=change.now + timedelta(hours=rules.report_hours),
        needs_dealer=rules.dealer_reports,
    )
    change.log(Action.INCIDENT_OPENED, subject=subject)
    return rules.cite("report_hours")


def report(change: EventChange, incident_id: int, by: Statement.By, author: Staff, text: str) -> str:
    incident = Incident.objects.filter(event__in=carried.so_far(change.event), pk=incident_id).first()
    if incident is None:
        raise Refusal("This event has no such incident.")
    if not 1 <= len(text) <= MAX_STATEMENT:
        raise Refusal(f"A report has 1 to {MAX_STATEMENT:,} characters.")
    Statement.objects.create(incident=incident, by=by, author=author, text=text, at=change.now)
    change.log(Action.INCIDENT_REPORTED, subject=incident.subject, by=by)
    needed = {Statement.By.FLOOR, Statement.By.DEALER} if incident.needs_dealer else {Statement.By.FLOOR}
    if missing := needed - set(incident.statements.values_list("by", flat=True)):
        return f"It is filed. The {missing.pop()}'s report is still due."
    incident.completed_at = incident.completed_at or change.now
    incident.save()
    return "The report is filed."
