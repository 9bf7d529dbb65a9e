"""The floor's sheets for ending a day and for a table's bags, and the slips."""

from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict

from tables.bagging.forms import MOST_HANDS, AnotherDayForm
from tables.bagging.selectors import last_hands, tally
from tables.dealer.screens.parts import Button
from tables.models import EventTable, Seat
from tables.seating.selectors import at_table
from tournaments.core.controls import tap
from tournaments.days.selectors import days, ends
from tournaments.models import Action, Bag, Event

USUAL_HANDS = 3


class LastHandsSheet(TypedDict):
    later: Event
    choices: list[tuple[int, str]]
    chosen: int
    may_run: bool  # the clock has time left today
    others: list[Button]


class AnotherDaySheet(TypedDict):
    form: AnotherDayForm
    others: list[Button]


class Row(NamedTuple):
    seat: Seat
    bag: Bag | None


class BagsSheet(TypedDict):
    table: EventTable
    rows: list[Row]
    is_bagging: bool
    has_bags: bool
    against_ledger: str


class SlipsPage(TypedDict):
    title: str
    slips: list[Bag]
    later: Event | None


def last_hands_sheet(event: Event, later: Event) -> LastHandsSheet:
    called, is_over = last_hands.call(event), ends.level_is_over(event)
    others = _play_on(event)
    if added := event.log.filter(action=Action.DAY_ADDED, undone=False).order_by("pk").last():
        others.append(Button("Play to a winner today", tap("undo", event.code, log=added.pk)))
    return LastHandsSheet(
        later=later,
        choices=[(hands, str(hands) if hands else "None: bag now") for hands in range(MOST_HANDS + 1)],
        chosen=called.data["hands"] if called else USUAL_HANDS,
        may_run=not is_over,
        others=others,
    )


def another_day_sheet(event: Event, now: datetime) -> AnotherDaySheet:
    """It offers the next time that the venue's clock shows the hour at which today began."""
    zone = event.venue.zone
    resumes = datetime.combine(now.astimezone(zone).date(), event.starts_at.astimezone(zone).time(), zone)
    resumes += timedelta(days=resumes <= now)
    form = AnotherDayForm(event.venue, initial={"resumes_at": resumes, "stop": USUAL_HANDS})
    return AnotherDaySheet(form=form, others=_play_on(event))  # the later day may have been cancelled since the call


def _play_on(event: Event) -> list[Button]:
    return [Button("Play on", tap("play-on", event.code))] if last_hands.call(event) else []


def bags_sheet(event: Event, table: EventTable) -> BagsSheet:
    sealed, called = {bag.entry_id: bag for bag in days.bags(event).filter(table=table.number)}, last_hands.call(event)
    counted = next((one for one in tally.tables(event, called) if one.number == table.number), None) if called else None
    return BagsSheet(
        table=table,
        rows=[Row(seat, sealed.get(seat.entry_id)) for seat in at_table.seats(table)],
        is_bagging=called is not None,
        has_bags=bool(sealed),
        against_ledger=_against_ledger(counted) if counted else "",
    )


def _against_ledger(table: tally.AtTable) -> str:
    if not table.bags:
        return ""
    if table.expected is None:
        return f"The bags hold {table.chips:,}. Players have changed tables, so only the room's total can be checked."
    return f"The bags hold {table.chips:,}, and the table should have {table.expected:,}."


def slips_page(event: Event, table: int | None, first: int | None, last: int | None) -> SlipsPage:
    slips = days.bags(event).select_related("staff").order_by("table", "seat")
    if table is not None:
        slips = slips.filter(table=table)
    if first is not None and last is not None:
        slips = slips.filter(number__range=(first, last))
    title = "Bag slips" if table is None else f"Bag slips of table {table}"
    return SlipsPage(title=title, slips=list(slips), later=days.next_day(event))


def slip_page(event: Event, bag: Bag) -> SlipsPage:
    return SlipsPage(title=f"Bag slip {bag.number}", slips=[bag], later=days.next_day(event))
