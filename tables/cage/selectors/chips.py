"""The chips in play against the stacks, and where any difference lies."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Sum

from tables.seating.selectors import room
from tournaments.models import Action, ChipChange, Event


@dataclass(frozen=True)
class Group:
    """Tables that can only be judged together, as players have moved between them since all last agreed."""

    tables: list[int]
    expected: int
    counted: int
    oldest_count: datetime | None  # None if a stack has never been counted

    @property
    def difference(self) -> int:
        return self.counted - self.expected


def ledger(event: Event) -> list[tuple[str, int]]:
    sums = dict(ChipChange.objects.filter(entry__event=event).values_list("why").annotate(Sum("amount")))
    return [(why.label, int(sums[why])) for why in ChipChange.Why if sums.get(why)]


def by_table(event: Event) -> Counter[int]:
    totals: Counter[int] = Counter()
    for number, chips in room.seats(event).values_list("table__number", "entry__chips"):
        totals[number] += chips
    return totals


def groups(event: Event) -> list[Group]:
    agreed = event.log.filter(action=Action.RECONCILED, data__agrees=True).order_by("pk").last()
    since: dict[str, Any] = agreed.data if agreed else {"tables": [], "change": 0, "move": 0}
    expected = Counter(dict(since["tables"]))
    changes = ChipChange.objects.filter(entry__event=event, pk__gt=since["change"]).exclude(entry__last_table=None)
    for number, amount in changes.values_list("entry__last_table").annotate(Sum("amount")):
        expected[number] += int(amount)
    counted = by_table(event)
    joined = {number: {number} for number in (*expected, *counted)}
    for one, other in event.moves.filter(pk__gt=since["move"]).values_list("from_table", "to_table").distinct():
        both = joined.get(one, {one}) | joined.get(other, {other})
        joined |= dict.fromkeys(both, both)
    times = list(room.seats(event).values_list("table__number", "entry__counted_at"))
    found = []
    for tables in sorted({tuple(sorted(group)) for group in joined.values()}):
        counts = [at for number, at in times if number in tables]
        oldest = min(filter(None, counts), default=None) if all(counts) else None
        group = Group(list(tables), sum(expected[n] for n in tables), sum(counted[n] for n in tables), oldest)
        found += [group] * bool(group.expected or group.counted)
    return found
