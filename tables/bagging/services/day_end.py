"""Ending a day once every stack is bagged, and taking that back."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Max, Sum

from rules_engine.days import ending
from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot
from tables.bagging.services.last_hands import require_later_day
from tables.dealer.selectors import contact
from tables.hands.services import end
from tables.history.phrases import listed
from tables.models import Fact, Seat
from tables.seating.selectors import room
from tables.seating.services import seats
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.days.services import across
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Action, ChipChange, Entry, Event, LogEntry
from tournaments.results.services import results

_KEPT_OF_A_SEAT = ("presence", "locked", "deals", "needs_count")


def end_day(change: EventChange) -> str:
    event = change.event
    require_later_day(change)
    taken, bags = list(room.seats(event)), list(days.bags(event))
    stacks = {bag.entry_id: bag.chips for bag in bags}
    if missing := [seat.entry.name for seat in taken if seat.entry_id not in stacks]:
        raise Refusal(f"{listed(missing)} {'has' if len(missing) == 1 else 'have'} not bagged.")
    if not bags:
        raise Refusal("Nobody is in play, so there is nothing to bag.")
    total, in_play = sum(stacks.values()), field.summary(event).chips
    unplayed = event.entries.filter(status__in=Entry.LIVE, entered_at=None)
    if doubts := " ".join(_doubts(event, total, in_play, unplayed.count())):
        change.double_check(doubts)
    change.log(
        Action.DAY_ENDED,
        bags=len(bags),
        chips=total,
        difference=total - in_play,
        before=clock.snapshot(event),
        seats=[_as_it_is(seat) for seat in taken],
        ledger=ChipChange.objects.aggregate(last=Max("pk", default=0))["last"],
        unplayed=list(unplayed.values_list("pk", "status")),
    )
    unplayed.update(status=Entry.Status.CANCELLED, why_cancelled=Entry.Why.NEVER_SEATED)
    _adjust_ledger(change, max(bags, key=lambda bag: bag.chips).entry_id, total - in_play)
    for table in event.tables.filter(is_open=True):
        end.drop(change, table)
    end.set_stacks(change, stacks)
    seats.vacate(change, stacks.keys())
    results.stop(change, Event.Status.BAGGED)
    event.clock = ending.overnight(event.clock)
    return f"The day is over, with {len(bags):,} bag{'s' * (len(bags) > 1)} and {total:,} chips."


def _doubts(event: Event, total: int, in_play: int, unplayed: int) -> Iterator[str]:
    if total != in_play:
        yield f"The bags come to {total:,}, but {in_play:,} chips are in play. The difference will be logged."
    if unplayed:
        yield f"{unplayed:,} who never got a seat will be cancelled, and owed anything that they have paid."
    if owing := field.owing(event).count():
        yield f"{owing:,} of the players {'has' if owing == 1 else 'have'} not paid. The desk can still take that."
    loans, silent = event.tables.filter(is_open=True).order_by("number"), contact.silent_tables(event.venue_id)
    stuck = set(loans.filter(facts__status=Fact.Status.REFUSED).values_list("pk", flat=True))
    if unheard := [str(loan.number) for loan in loans if loan.pk in stuck or loan.table_id in silent]:
        yield f"The tablet at table {listed(unheard)} may have taps that are not entered."


def _as_it_is(seat: Seat) -> dict[str, object]:
    kept = {name: getattr(seat, name) for name in _KEPT_OF_A_SEAT}
    away_from = None if seat.away_from is None else seat.away_from.total_seconds()
    return {"entry": seat.entry_id, "spot": seat.spot, "chips": seat.entry.chips, "away_from": away_from, **kept}


def _adjust_ledger(change: EventChange, entry_id: int, amount: int) -> None:
    if amount:
        ChipChange.objects.create(entry_id=entry_id, amount=amount, why=ChipChange.Why.BAGGING, at=change.now)


def reopen(change: EventChange, ended: LogEntry) -> None:
    """Everybody is back in their seat, and their bag stands."""
    event = change.event
    if (later := days.next_day(event)) and later.day.drawn_at:
        raise Refusal(f"The seats for day {later.day.label} have been drawn from these bags. Undo that draw first.")
    across.require_may_all_play(change)
    event.status, event.ended_at = Event.Status.RUNNING, None
    clock.restore(change, ended)
    was = {one["entry"]: one for one in ended.data["seats"]}
    playing = list(field.in_play(event).filter(pk__in=was))
    placed = []
    for entry in playing:
        seat = Seat(entry=entry, **{name: was[entry.pk][name] for name in _KEPT_OF_A_SEAT})
        if (seconds := was[entry.pk]["away_from"]) is not None:
            seat.away_from = timedelta(seconds=seconds)
        placed.append((seat, Spot(*was[entry.pk]["spot"])))
    seats.fill(change, placed, as_it_was=True)
    end.set_stacks(change, {entry.pk: was[entry.pk]["chips"] for entry in playing})
    _reverse_differences(change, ended)
    results.uncancel_unplayed(event, ended)


def _reverse_differences(change: EventChange, ended: LogEntry) -> None:
    """With those of any bag that has been corrected since."""
    rows = ChipChange.objects.filter(entry__event=change.event, why=ChipChange.Why.BAGGING, pk__gt=ended.data["ledger"])
    for entry_id, amount in list(rows.values_list("entry").annotate(Sum("amount"))):
        _adjust_ledger(change, entry_id, -int(amount))
