"""The staff's page of a tournament, and the form that makes one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict

from django.db.models import Count

from tables.setup.screens.event import NewEventPage
from tournaments.core.controls import url
from tournaments.core.filters import percent
from tournaments.core.screens.may import May
from tournaments.core.screens.navigation import Tab
from tournaments.days.selectors import days, takings
from tournaments.entries.selectors import field, line
from tournaments.models import Bag, Day, Event, Venue
from tournaments.money.cents import to_cents
from tournaments.tokens import fingerprint


class Typed(NamedTuple):
    """A day as its form holds it."""

    kind: str
    start: str
    ends: str = ""
    ends_at: str = ""
    takes_entries: bool = False


class NewTournamentPage(NewEventPage):
    flights: list[Typed]
    later: list[Typed]


@dataclass(frozen=True)
class DayLine:
    event: Event
    label: str
    state: str
    tone: str
    ends: str
    figures: str
    links: list[Tab]
    papers: list[Tab]
    typed: Typed | None  # while it can be changed
    seen: str
    may_cancel: bool


class DaysPage(TypedDict):
    name: str
    days: list[DayLine]
    figures: list[tuple[str, str]]
    guarantee: str
    pool: int
    pool_by_day: list[tuple[str, int]]
    set_up: Event | None  # a day on which what they share can be edited, until the tournament is over
    additions: list[tuple[str, Typed]]
    has_begun: bool
    may_cancel: bool


def new_tournament_page(page: NewEventPage, first: datetime) -> NewTournamentPage:
    starts = [_as_typed(first + timedelta(days=index)) for index in range(3)]
    flights = [Typed("flight", start, "percent", "15") for start in starts[:2]]
    return NewTournamentPage(**page, flights=flights, later=[Typed("later", starts[2])])


def typed(event: Event) -> Typed:
    day = event.day
    ends = ("level", str(day.last_level)) if day.last_level else ("percent", f"{day.percent_left.normalize():f}")
    start, has_end = _as_typed(event.starts_at.astimezone(event.venue.zone)), day.last_level or day.percent_left
    return Typed("later" if day.number > 1 else "flight", start, *(ends if has_end else ("", "")), day.takes_entries)


def days_page(event: Event, may: May) -> DaysPage:
    assert event.tournament is not None
    listed = list(days.of_tournament(event.tournament.pk))
    standing = [one for one in listed if one.status != Event.Status.CANCELLED]
    holder, money = holding_the_pool(listed), event.venue.money
    summary, taken = field.summary(holder), takings.of_tournament(holder)
    to_come = [] if holder.status == Event.Status.FINISHED else [one for one in standing if not one.is_over]
    figures = [("Entries", f"{taken.entries.total():,}")]
    figures += [("Prize pool", money(summary.pool)), ("Places paid", f"{len(summary.prizes):,}")] * bool(summary.pool)
    lines = day_lines(listed, may)
    return DaysPage(
        name=event.tournament.name,
        days=lines,
        figures=figures,
        guarantee=_guarantee(holder, taken.cents.total()) if standing else "",
        pool=summary.pool,
        pool_by_day=takings.by_day(holder, summary.pool) if summary.pool else [],
        set_up=next(iter(to_come), None),
        additions=list(_additions(listed, standing, event.venue)) if to_come else [],
        has_begun=any(one.started_at for one in standing),
        may_cancel=bool(to_come) or any(one.may_cancel for one in lines),
    )


def holding_the_pool(listed: Sequence[Event]) -> Event:
    """The latest day that has the whole field or, until one has, any that stands."""
    standing = [one for one in listed if one.status != Event.Status.CANCELLED] or listed
    return next((one for one in reversed(standing) if days.holds_whole_field(one)), standing[0])


def day_lines(listed: Sequence[Event], may: May) -> list[DayLine]:
    holder = holding_the_pool(listed)
    bought, has_finished = takings.of_tournament(holder).entries, holder.status == Event.Status.FINISHED
    sealed = Bag.objects.filter(event__in=listed, voided=False)
    bags = dict(sealed.order_by().values_list("event").annotate(Count("pk")))
    last = max((one.day.number for one in listed if one.status != Event.Status.CANCELLED), default=0)
    is_drawn = any(one.day.drawn_at or one.day.opened_at for one in listed)
    lines = []
    for event in listed:
        day, is_open = event.day, not (event.is_over or has_finished)
        is_spare = day.awaits_bags and day.number == last and not days.is_needed_for_bags(event)
        lines.append(
            DayLine(
                event=event,
                label=f"Day {day.label}",
                state=_state(event, has_finished=has_finished),
                tone="good" if event.is_running else "",
                ends=_ends(day, is_last=day.number >= last) if is_open else "",
                figures=" · ".join(_figures(event, bought[event.pk], bags.get(event.pk, 0))),
                links=list(_links(event, may)),
                papers=list(_papers(event, bags.get(event.pk, 0))),
                typed=typed(event) if is_open else None,
                seen=fingerprint(typed(event)),
                may_cancel=event.status != Event.Status.CANCELLED and (is_spare or (day.is_flight and not is_drawn)),
            )
        )
    return lines


def _state(event: Event, *, has_finished: bool) -> str:
    if event.is_over or not event.day.awaits_bags:
        return event.get_status_display()
    return "Not needed" if has_finished else "Seats drawn" if event.day.drawn_at else "Waiting for bags"


def _ends(day: Day, *, is_last: bool) -> str:
    if day.last_level:
        return f"ends after level {day.last_level}"
    if day.percent_left:
        return f"ends with {percent(day.percent_left)} left"
    return "plays to a winner" if is_last else "ends when the floor says"


def _figures(event: Event, bought: int, bags: int) -> Iterator[str]:
    if event.status == Event.Status.CANCELLED:
        if owed := field.refunds_due(event).count():
            yield f"{owed:,} to refund"
        return
    if event.day.awaits_bags and event.entry_open:
        yield f"Open for entry, with {bought:,} so far"
    elif not (event.started_at or event.day.awaits_bags):
        yield f"{bought:,} of {event.capacity:,} places taken"
    elif bought:
        yield f"{bought:,} {'entries' if bought > 1 else 'entry'}"
    if event.is_running:
        yield f"{field.count_in_play(event):,} left"
    if bags:
        yield f"{bags:,} bag{'s' * (bags > 1)}"
    if not event.is_over and (waiting := line.counts(event.pk).waiting):
        yield f"{waiting:,} waiting"


def _links(event: Event, may: May) -> Iterator[Tab]:
    """The first is the one that is most likely wanted."""
    if not may.watch:
        return
    if event.status == Event.Status.FINISHED:
        yield Tab("Results", url("results", event.code))
    yield Tab("Floor", url("floor", event.code))
    if may.desk:
        yield Tab("Desk", url("desk", event.code))


def _papers(event: Event, bags: int) -> Iterator[Tab]:
    if bags:
        yield Tab("Bag slips", url("bag-slips", event.code))
    if event.day.drawn_at and not event.is_over:
        yield Tab("The draw", url("public-draw", event.code))
    if event.started_at:
        yield Tab("Report", url("night-report", event.code))


def _guarantee(event: Event, taken: int) -> str:
    guarantee, money = to_cents(event.prize_plan.guarantee, event.venue.currency), event.venue.money
    if not guarantee:
        return ""
    if taken >= guarantee:
        return f"The {money(guarantee)} guarantee has been met."
    more = -((taken - guarantee) // event.buy_in) if event.buy_in else 0
    entries = f": {more:,} more {'entries' if more > 1 else 'entry'}" * bool(more)
    short = f"{money(guarantee - taken)} short of the {money(guarantee)} guarantee"
    return f"{money(taken)} has been taken, {short}{entries}."


def _additions(listed: Sequence[Event], standing: Sequence[Event], venue: Venue) -> Iterator[tuple[str, Typed]]:
    flights = [one for one in listed if one.day.is_flight]
    if flights and not any(one.day.drawn_at or one.day.opened_at for one in standing):
        yield "Add a flight", typed(flights[-1])._replace(start="")
    next_start = standing[-1].starts_at.astimezone(venue.zone) + timedelta(days=1)
    yield "Add a later day", Typed("later", _as_typed(next_start))


def _as_typed(local: datetime) -> str:
    return f"{local:%Y-%m-%dT%H:%M}"
