"""The state of the hand that is being played at a table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, TypedDict

from rules_engine.hands import hand as engine
from rules_engine.hands import history
from rules_engine.hands.actions import action_from_json
from tables.hands.selectors import hands
from tables.live.store import Reader
from tables.models import Hand
from tournaments.core import sources
from tournaments.models import sql

_LIVE = sql.Select(Hand, "hand.status = 'live' AND eventtable.table_id = %s AND eventtable.is_open", "table")


class Step(TypedDict):
    """What a bet announces."""

    hand: int
    version: int
    tap: dict[str, Any]


@dataclass(frozen=True)
class LiveHand:
    pk: int
    loan_id: int
    number: int
    version: int
    entries: Mapping[int, int]  # by seat
    names: Mapping[int, str]
    played: engine.Hand
    last_step: str  # in words: the deal, or the last action
    says: str = ""  # the ruling at the last tap
    clock_called_at: datetime | None = None
    through: str = ""  # the tablet and the place of the last tap, if it was a fact

    def after(self, step: Step) -> "LiveHand | None":
        """Nothing if the step is not the next. A state can be newer than the version that it is kept under."""
        if (step["hand"], step["version"]) != (self.pk, self.version + 1):
            return None
        last, tap = history.Step(self.last_step, self.played), step["tap"]
        for action in tap["actions"]:
            last = history.step(last.hand, action_from_json(action))
        return replace(self, version=self.version + 1, played=last.hand, last_step=last.words)._noting(tap)

    def _noting(self, tap: Mapping[str, Any]) -> "LiveHand":
        called_at = datetime.fromisoformat(tap["at"]) if tap.get("clock") else None
        through = f"{tap['tablet']}:{tap['place']}" if "fact" in tap else ""
        return replace(self, says=tap.get("says", ""), clock_called_at=called_at, through=through)


def live_hand(read: Reader, table_id: int) -> LiveHand | None:
    read.watch(sources.hand(table_id))
    hand = _LIVE.first(table_id)
    if hand is None:
        return None
    read.watch(sources.everything(hand.table.event_id))
    names = hands.names(hand, hands.seats(hand))
    last = history.history(hand.played())[-1]
    found = LiveHand(hand.pk, hand.table_id, hand.number, hand.version, hand.entries, names, last.hand, last.words)
    return found._noting(hand.taps[-1]) if hand.taps else found
