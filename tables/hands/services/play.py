"""A tap in a live hand. It locks that hand alone, so tables never queue behind each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.hands import hand as engine
from rules_engine.hands.actions import Action, action_to_json
from rules_engine.hands.outcome import outcome
from rules_engine.hands.play import act as play_action
from rules_engine.hands.rulings import Ruling
from tables.cash.services import counts
from tables.core.services.act import act
from tables.hands.selectors.state import Step
from tables.hands.services import end, start
from tables.models import EventTable, Hand
from tournaments.core import sources
from tournaments.core.change import Ask, Change, EventChange, Outcome, commit
from tournaments.models import sql

MOST_TAPS = 500
_HAND = sql.Select(Hand, "id = %s AND table_id = %s")
_LOCKED = sql.Select(Hand, "id = %s AND table_id = %s", lock=True)


@dataclass(frozen=True)
class Tap:
    actions: Sequence[Action]
    says: str = ""
    rule: str = ""
    clock: bool = False  # the clock is called on the player to act
    notes: Mapping[str, object] = field(default_factory=dict)  # of the fact that it came from

    @classmethod
    def of(cls, ruling: Ruling, *, clock: bool = False) -> "Tap":
        return cls([ruling.action] if ruling.action else [], ruling.says, ruling.rule, clock)


Choose = Callable[[engine.Hand], Tap]


class _EndsTheHand(Exception):
    """The tap moves chips, which takes the event's lock. That must never be taken after a hand's."""


def tap(ask: Ask, table: EventTable, hand_id: int, seen: int, choose: Choose) -> Outcome:
    """`choose` says what the tap means in the hand as it stands. `table` needs its physical table's venue loaded."""
    found: Hand | None = None

    def begin() -> Change:
        nonlocal found
        found = _lock(table, hand_id)  # before the request's key is read, so that a retry waits for the first try
        return Change(ask, table.table.venue)

    def in_hand(change: Change) -> str:
        hand = _as_seen(found, seen)
        played, says = add(change, hand, choose)
        if outcome(played):
            raise _EndsTheHand
        store(change, hand)
        return says

    try:
        return commit(ask, begin, in_hand, refuses_first=True)
    except _EndsTheHand:
        return act(ask, table.event_id, lambda change: _last_tap(change, table, hand_id, seen, choose))


def store(change: Change, hand: Hand) -> None:
    """Stores the tap that was just added, and announces it, so that no screen has to read the hand again."""
    sql.save([hand], "taps", "version")
    change.steps[sources.hand(hand.table.table_id)] = Step(hand=hand.pk, version=hand.version, tap=hand.taps[-1])


def current(table: EventTable, hand_id: int, seen: int) -> Hand:
    """The hand as the tapping screen showed it."""
    return _as_seen(_HAND.first(hand_id, table.pk), seen)


def locked(table: EventTable, hand_id: int, seen: int) -> Hand:
    return _as_seen(_lock(table, hand_id), seen)


def _lock(table: EventTable, hand_id: int) -> Hand | None:
    if hand := _LOCKED.first(hand_id, table.pk):
        hand.table = table
    return hand


def _as_seen(hand: Hand | None, seen: int) -> Hand:
    if hand is None or hand.version != seen:
        raise Refusal("The hand has moved on since that was shown, so nothing was entered. Look again.")
    return hand


def _last_tap(change: EventChange, table: EventTable, hand_id: int, seen: int, choose: Choose) -> str:
    hand = locked(table, hand_id, seen)
    played, says = add(change, hand, choose)
    end.settle_if_over(change, hand, played)
    if hand.status == Hand.Status.MISDEAL and (result := hand.outcome):
        start.deal_again(change, hand, result.stacks)
    return says


def add(change: Change, hand: Hand, choose: Choose) -> tuple[engine.Hand, str]:
    if not hand.is_live:
        raise Refusal("That hand is over.")
    if len(hand.taps) >= MOST_TAPS:
        raise Refusal(f"A hand can have at most {MOST_TAPS} taps. Undo some, or drop to seats mode.")
    before = played = hand.played()
    try:
        chosen = choose(played)
        for action in chosen.actions:
            played = play_action(played, action)
    except Refusal as refusal:
        raise Refusal(refusal.message.removesuffix(".") + ".", refusal.rule) from refusal
    counts.check_in_hand(change, hand, before, played)
    staff = change.ask.staff
    notes: dict[str, Any] = {
        "staff": staff and staff.pk,
        "says": chosen.says,
        "rule": chosen.rule,
        "clock": chosen.clock,
        **chosen.notes,
    }
    at = change.ask.made_at or change.now
    record = {"actions": [action_to_json(action) for action in chosen.actions], "at": at.isoformat()}
    hand.taps.append(record | {name: note for name, note in notes.items() if note})
    hand.version += 1
    change.rule = chosen.rule
    return played, chosen.says
