"""An event's happenings as `simulate --json` prints them, read from what the services stored."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Sum

from tables.models import EventTable, Hand
from tournaments.entries.selectors import field
from tournaments.leagues.selectors import standings
from tournaments.models import Action, ChipChange, Event
from tournaments.results.selectors import finishers

Line = dict[str, Any]


class Trace:
    def __init__(self, event: Event, earlier: "Trace | None" = None) -> None:
        """`earlier` has told of the tournament's day before."""
        self.event = event
        self._day = event.day.label if event.tournament_id else ""
        self._last_chips: int = earlier._last_chips if earlier else 0
        self._since = event.starts_at
        self._told: set[int] = set()  # hands that ended at that very moment
        self._last_deal: dict[int, int] = {}  # by table, the log entry of the last hand told

    def chips(self) -> Iterator[Line]:
        for change in ChipChange.objects.filter(entry__event=self.event, pk__gt=self._last_chips).order_by("pk"):
            self._last_chips = change.pk
            if change.why == ChipChange.Why.COLLECTION:
                continue  # its hand tells of it
            yield {"type": "chips", "entry": str(change.entry_id), "amount": change.amount, "why": change.why}

    def hands(self) -> Iterator[Line]:
        """The hands that have ended since it was last asked."""
        ended = Hand.objects.filter(table__event=self.event, status=Hand.Status.SETTLED, ended_at__gte=self._since)
        for hand in ended.exclude(pk__in=self._told).select_related("table").order_by("ended_at", "pk"):
            if hand.ended_at and hand.ended_at > self._since:
                self._since, self._told = hand.ended_at, set()
            self._told.add(hand.pk)
            where = {"table": f"{self._day}-{hand.table.number}", "day": self._day} if self._day else {}
            if self._redrawn_before(hand.table, hand):
                yield {"type": "redraw", "table": str(hand.table.number), **where}
            yield _hand_line(hand.table, hand) | where

    def result(self) -> Line:
        self.event.refresh_from_db()
        summary = field.summary(self.event)
        points = standings.points_by_entry(self.event)
        rows = [
            {
                "entry": str(result.entry.pk),
                "player": str(result.entry.player_id),
                "place": result.place,
                "prize": result.prize,
                "bounties": result.bounties,
                "points": points.get(result.entry.pk, 0.0) if points else None,
                "disqualified": result.entry.disqualified,
            }
            for result in finishers.results(self.event, summary)
        ]
        bought = field.counted_payments(self.event).aggregate(sum=Sum("bounty", default=0))["sum"]
        pools = {"prize_pool": summary.pool, "bounty_pool": int(bought)}
        return {"type": "result", **pools, "ended_by": self.event.ended_by, "entries": rows}

    def _redrawn_before(self, table: EventTable, hand: Hand) -> bool:
        since = self.event.log.filter(pk__gt=self._last_deal.get(table.number, 0), data__table=table.number)
        deal = since.filter(action=Action.NEXT_HAND, data__hand=hand.number).latest("pk")
        self._last_deal[table.number] = deal.pk
        return since.filter(action=Action.HIGH_CARD, pk__lt=deal.pk).exists()


def _hand_line(table: EventTable, hand: Hand) -> Line:
    setup, result, entries = hand.setup, hand.outcome, hand.entries
    assert result is not None
    paid = {setup.button_seat: hand.collection}
    return {
        "type": "hand",
        "table": str(table.number),
        "small_blind": setup.small_blind,
        "big_blind": setup.big_blind,
        "button_seat": setup.button_seat,
        "small_blind_seat": setup.small_blind_seat,
        "big_blind_seat": setup.big_blind_seat,
        "collection": hand.collection,
        "actions": sum(len(tap["actions"]) for tap in hand.taps),
        "players": [
            {
                "entry": str(entries[p.seat]),
                "seat": p.seat,
                "before": p.stack + paid.get(p.seat, 0),
                "after": result.stacks[p.seat],
            }
            for p in setup.players
        ],
    }
