"""Past hands, for staff to step through and to download."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from rules_engine.hands import hand as engine
from rules_engine.hands.history import history
from rules_engine.hands.phh.writing import write_hand
from tables.models import Hand
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.models import Event

FINISHED = (Hand.Status.SETTLED, Hand.Status.MISDEAL)


@dataclass(frozen=True)
class Step:
    words: str
    rule: str
    at: datetime
    hand: engine.Hand  # as it stood afterwards


def of_event(event: Event, table: int | None = None) -> QuerySet[Hand]:
    past = Hand.objects.filter(table__event=event).exclude(status=Hand.Status.LIVE).select_related("table")
    return (past.filter(table__number=table) if table else past).order_by("pk")


def entry_names(event: Event) -> dict[int, str]:
    return {entry.pk: entry.name for entry in field.entries(carried.went_on_to(event) or event)}


def by_seat(hand: Hand, names: dict[int, str]) -> dict[int, str]:
    return {seat: names[entry] for seat, entry in hand.entries.items()}


def steps(hand: Hand, names: dict[int, str]) -> list[Step]:
    """The deal, and then one step for each of the dealer's taps."""
    remaining = iter(history(hand.played(), names))
    deal = next(remaining)
    found = [Step(deal.words, "", hand.started_at, deal.hand)]
    for tap in hand.taps:
        mine = [next(remaining) for _ in tap["actions"]]
        words = " ".join(step.words for step in mine) or tap.get("says", "")
        after = mine[-1].hand if mine else found[-1].hand
        found.append(Step(words, tap.get("rule", ""), datetime.fromisoformat(tap["at"]), after))
    return found


def as_phh(event: Event, hand: Hand, names: dict[int, str]) -> str:
    day = hand.started_at.astimezone(event.venue.zone)
    return write_hand(
        hand.played(),
        by_seat(hand, names),
        event=event.name,
        venue=event.venue.name,
        table=hand.table.number,
        hand=hand.number,
        level=hand.level,
        year=day.year,
        month=day.month,
        day=day.day,
    )
