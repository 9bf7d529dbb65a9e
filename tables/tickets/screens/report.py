"""Tickets on an event's report: those that it gave, and those that enter it."""

from dataclasses import dataclass

from django.db.models import Sum
from django.template.defaultfilters import pluralize

from tournaments.entries.selectors import field
from tournaments.models import Event, Satellite, Ticket
from tournaments.tickets.screens import Line, line
from tournaments.tickets.selectors import satellites, tickets, unused
from tournaments.tickets.selectors.tickets import State


@dataclass(frozen=True)
class Section:
    title: str
    sums: list[tuple[str, int]]
    lines: list[Line]


def sections(event: Event) -> list[Section]:
    given, entering = satellites.of_event(event), list(satellites.entering(event))
    found = [_given(given)] if given else []
    return found + ([_entering(event, entering)] if entering or field.payments(event).filter(field.BY_TICKET) else [])


def _given(satellite: Satellite) -> Section:
    standings = tickets.standings(satellite.tickets.order_by("number"))
    groups = {
        "used": [one.ticket.value for one in standings if one.state == State.USED],
        "owed": [one.ticket.value for one in standings if one.is_owed],
        "owed, and yet to be given": [value for _, value in tickets.not_given([satellite])],
        "void, kept by the house": [one.ticket.value for one in standings if one.state == State.VOID],
    }
    title = f"Tickets to {satellites.in_words(satellites.targets(satellite))}"
    return Section(title, _sums(groups), [line(one) for one in standings])


def _entering(event: Event, entering: list[Satellite]) -> Section:
    owed = tickets.standings(unused.owed_for(event))
    paid = field.payments(event).filter(redemption__returned=False)
    used = list(Ticket.objects.filter(redemptions__payment__in=paid).values_list("value", flat=True))
    groups = {
        "used": used,
        "owed": [one.ticket.value for one in owed],
        "owed, and yet to be given": [value for _, value in tickets.not_given(entering)],
    }
    sums = _sums(groups)
    if short := int(paid.aggregate(cents=Sum(field.TOTAL, default=0))["cents"]) - sum(used):
        sums.append((f"{'Made up' if short > 0 else 'Kept'} by the house, since the price has changed", abs(short)))
    return Section("Tickets from satellites", sums, [line(one) for one in owed])


def _sums(groups: dict[str, list[int]]) -> list[tuple[str, int]]:
    """What is owed is said even when that is nothing."""
    return [
        (f"{len(values):,} ticket{pluralize(len(values))} {what}", sum(values))
        for what, values in groups.items()
        if values or what == "owed"
    ]
