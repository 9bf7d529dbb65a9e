"""Sealing a survivor's chips in a numbered bag. A wrong bag is voided, and keeps its number."""

from collections.abc import Mapping

from django.db.models import Max

from rules_engine.errors import Refusal
from tables.bagging.selectors import last_hands
from tables.dealer.services import seats_mode
from tables.models import Seat
from tables.seating.selectors import room
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.entries.services.entries import require_not_over
from tournaments.models import Action, Bag


def bag(change: EventChange, stacks: Mapping[int, int]) -> str:
    """`stacks` are by entry."""
    seats = _seats(change, stacks)
    sealed = _seal(change, seats, stacks)
    return f"{len(sealed)} stacks are bagged."


def _seats(change: EventChange, stacks: Mapping[int, int]) -> list[Seat]:
    require_not_over(change)
    if last_hands.call(change.event) is None:
        raise Refusal("The floor has not called the last hands.")
    seats = list(room.seats(change.event).filter(entry__in=stacks))
    if gone := stacks.keys() - {seat.entry_id for seat in seats}:
        raise Refusal(f"{change.entry(min(gone)).name} is not in play, so has nothing to bag.")
    in_play = field.summary(change.event).chips
    for seat in seats:
        seats_mode.require_between_hands(seat)
        if not stacks[seat.entry_id]:
            raise Refusal(f"If {seat.entry.name} has no chips, record a bust instead.")
        if stacks[seat.entry_id] > in_play:
            change.warn(f"There are only {in_play:,} chips in play. Has {seat.entry.name} {stacks[seat.entry_id]:,}?")
    return seats


def _seal(change: EventChange, seats: list[Seat], stacks: Mapping[int, int], **data: object) -> list[Bag]:
    event = change.event
    last = Bag.objects.filter(event=event).aggregate(last=Max("number"))["last"] or 0
    sealed = Bag.objects.bulk_create(
        Bag(
            event=event,
            number=number,
            staff=change.ask.staff,
            at=change.now,
            entry=seat.entry,
            chips=stacks[seat.entry_id],
            table=seat.table.number,
            seat=seat.number,
        )
        for number, seat in enumerate(seats, last + 1)
    )
    written = [[one.entry_id, one.number, one.chips] for one in sealed]
    change.log(Action.BAGGED, [seat.entry for seat in seats], bags=written, **data)
    return sealed


def set_voided(change: EventChange, numbers: list[int], *, voided: bool) -> None:
    Bag.objects.filter(event=change.event, number__in=numbers).update(voided=voided)
