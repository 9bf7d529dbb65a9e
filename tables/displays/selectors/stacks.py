"""The largest stacks in an event, and how much is known of the rest. However large the field, it reads a few rows."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Min

from tables.displays.selectors import publicity
from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.entries.selectors import field

SHOWN = 10


class Stack(NamedTuple):
    rank: int
    is_tied: bool
    name: str
    chips: int
    counted_at: datetime


@dataclass(frozen=True)
class Stacks:
    known: int = 0
    are_equal: bool = False
    top: tuple[Stack, ...] = ()


def largest(read: Reader, event_id: int) -> Stacks:
    """None is known, in a house that hides stacks."""
    if not read(publicity.at_event, event_id).stacks:
        return Stacks()
    read.watch(sources.field(event_id), sources.play(event_id))
    naming = read(publicity.naming, event_id)
    counted = field.in_play(rows.terms(read, event_id)).filter(counted_at__isnull=False, chips__gt=0)
    whole = counted.aggregate(known=Count("pk"), least=Min("chips"))
    if not whole["known"]:
        return Stacks()
    columns = counted.order_by("-chips", "number").values_list("player__name", "namesake", "chips", "counted_at")
    best = list(columns[: SHOWN + 1])  # the last that is shown may be level with the next
    sizes = [chips for _, _, chips, _ in best]
    top = tuple(
        Stack(sizes.index(chips) + 1, sizes.count(chips) > 1, naming.of(name, namesake), chips, at)
        for name, namesake, chips, at in best[:SHOWN]
        if at
    )
    return Stacks(whole["known"], len(sizes) > 1 and sizes[0] == whole["least"], top)
