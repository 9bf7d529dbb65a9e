"""A dealer who does what a refusal asks for has made a tap that belongs in front of the refused one."""

from collections.abc import Iterable

from rules_engine.hands.results import has_best_hand
from tables.facts import kinds
from tables.hands.selectors import hands
from tables.mixed import selectors as mixed
from tables.models import EventTable, Fact

Kind = Fact.Kind
_READIES_A_PLAYER = frozenset({Kind.BUST, Kind.BUY, Kind.COUNT, Kind.RECEIPTS, Kind.TOP_UP})


def is_wanted(table: EventTable, fact: Fact, refused: Fact, others: Iterable[Fact]) -> bool:
    """`refused` and the `others` would hold it back. It passes them if that one could not begin a hand without it."""
    if fact.kind == Kind.GAME and refused.kind in kinds.IN_HAND:
        last = hands.latest(table)
        return not (last and last.is_live) and mixed.in_the_way(table.event, table) is not None
    if fact.kind not in _READIES_A_PLAYER | {Kind.SIDE_POT} or refused.kind not in kinds.IN_HAND:
        return False
    before, last = [refused, *others], hands.latest(table)
    if last and last.is_live:
        is_next_hands = any(one.kind in kinds.ENDS_A_HAND | {Kind.SIDE_POT} for one in before)
        return fact.kind == Kind.SIDE_POT and has_best_hand(last.played()) and not is_next_hands
    if fact.kind == Kind.SIDE_POT or any(set(one.numbers("entry")) & set(fact.numbers("entry")) for one in before):
        return False
    seats = table.seats.filter(entry__in=fact.numbers("entry")).select_related("entry")
    if fact.kind == Kind.RECEIPTS:
        return any(not seat.entry.receipt_seen for seat in seats)
    return any(seat.needs_count or not seat.entry.chips for seat in seats)
