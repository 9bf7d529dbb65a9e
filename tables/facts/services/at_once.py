"""The usual fact: a legal bet in a live hand, with nothing waiting. It locks that hand alone."""

from django.db import OperationalError

from rules_engine.hands.outcome import outcome
from tables.facts import kinds
from tables.facts.selectors import facts
from tables.facts.services import in_hand
from tables.hands.services import play
from tables.models import EventTable, Fact, Hand
from tournaments.core.change import Ask, Change, Outcome, commit
from tournaments.models import sql

_KINDS = kinds.IN_HAND - kinds.ENDS_A_HAND
_LIVE = sql.Select(Hand, "table_id = %s AND status = 'live'", lock=True)


class _MustTakeItsTurn(Exception):
    pass


def enter(ask: Ask, table: EventTable, fact: Fact) -> Outcome | None:
    """Nothing, with nothing changed, if there is any more to it than that."""
    if fact.kind not in _KINDS:
        return None

    def work(change: Change) -> str:
        hand = _LIVE.first(table.pk)
        is_ours = hand is not None and hand.taps and hand.taps[-1].get("tablet") == fact.tablet
        if hand is None or not is_ours or not facts.is_alone(fact):
            raise _MustTakeItsTurn
        hand.table = table
        try:
            played, says = play.add(change, hand, lambda played: in_hand.tap(fact, played))
            if outcome(played):
                raise _MustTakeItsTurn
            fact.status, fact.entered_at, fact.done = Fact.Status.ENTERED, change.now, {"hand": hand.pk}
            sql.insert(fact)
        except OperationalError:
            raise
        except Exception:  # a refusal or a fault, which is dealt with in its turn
            fact.status, fact.entered_at, fact.done = Fact.Status.WAITING, None, {}
            raise _MustTakeItsTurn from None
        play.store(change, hand)
        return says

    asked = Ask(ask.staff, ask.device, can_confirm=True, now=ask.now)
    try:
        return commit(asked, lambda: Change(asked, table.table.venue), work, refuses_first=True)
    except _MustTakeItsTurn:
        return None
