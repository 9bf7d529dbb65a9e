"""Receipts and slips of a tournament of several days. Each day numbers its own, and they follow their entry."""

from typing import TypeVar

from django.db.models import Q, QuerySet

from tournaments.core.controls import url
from tournaments.core.filters import serial
from tournaments.models import Event, Payment, Payout
from tournaments.models.ledger import Numbered

Paper = TypeVar("Paper", Payment, Payout)


def listed(model: type[Paper], event: Event) -> QuerySet[Paper]:
    """Those that were written in the event, and the earlier ones of the entries that have moved into it, in order."""
    if event.tournament_id is None:
        return model.objects.filter(event=event).order_by("number")
    rows = model.objects.filter(Q(event=event) | Q(entry__event=event))
    return rows.prefetch_related("event__day").order_by("event__day__number", "event__day__letter", "number")


def paper_number(paper: Numbered, shown_in: int) -> str:
    """As a page of the event with that id gives it: 0007, or 1A-0007 for another day's."""
    return serial(paper.number) if paper.event_id == shown_in else f"{paper.event.day.label}-{serial(paper.number)}"


def paper_url(paper: Numbered, shown_in: Event) -> str:
    code = shown_in.code if paper.event_id == shown_in.pk else paper.event.code
    return url(str(paper._meta.model_name), code, paper.number)
