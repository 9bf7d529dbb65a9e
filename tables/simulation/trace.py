"""An event's happenings as `simulate --json` prints them, read from what the services stored, where they store it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Sum

from rules_engine.hands.outcome import Outcome
from rules_engine.hands.setup import Setup
from tables.models import Hand
from tables.simulation.untracked import UntrackedHand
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
            yield from self._redraw(hand.table.number, data__hand=hand.number)
            assert hand.outcome is not None
            line = _hand_line(hand.setup, hand.outcome, hand.entries, hand.collection)
            yield line | self._where(hand.table.number) | {"actions": sum(len(tap["actions"]) for tap in hand.taps)}

    def untracked(self, hands: Iterable[UntrackedHand]) -> Iterator[Line]:
        """A hand's line needs a button and blinds, so one of stud is told as the changes that its count found."""
        for hand in hands:
            where = self._where(hand.table) | {"game": hand.game.name}
            if not hand.game.is_stud:
                yield from self._redraw(hand.table)
                yield _hand_line(hand.setup, hand.outcome, hand.entries, collection=0) | where
                continue
            for player in hand.setup.players:
                if amount := hand.outcome.stacks[player.seat] - player.stack:
                    entry = str(hand.entries[player.seat])
                    yield {"type": "chips", "entry": entry, "amount": amount, "why": "stud", **where}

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

    def _where(self, table: int) -> Line:
        return {"table": f"{self._day}-{table}", "day": self._day} if self._day else {"table": str(table)}

    def _redraw(self, table: int, **deal: int) -> Iterator[Line]:
        """One that came before the table's last deal, or before the one that is named."""
        since = self.event.log.filter(pk__gt=self._last_deal.get(table, 0), data__table=table)
        self._last_deal[table] = since.filter(action=Action.NEXT_HAND, **deal).latest("pk").pk
        if since.filter(action=Action.HIGH_CARD, pk__lt=self._last_deal[table]).exists():
            yield {"type": "redraw", **self._where(table)}


def _hand_line(setup: Setup, result: Outcome, entries: Mapping[int, int], collection: int) -> Line:
    paid = {setup.button_seat: collection}
    return {
        "type": "hand",
        "small_blind": setup.small_blind,
        "big_blind": setup.big_blind,
        "button_seat": setup.button_seat,
        "small_blind_seat": setup.small_blind_seat,
        "big_blind_seat": setup.big_blind_seat,
        "collection": collection,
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
