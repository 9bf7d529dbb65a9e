"""Entering a fact about a hand. The first after a hand's end deals the next."""

from datetime import datetime, timedelta

from rules_engine.errors import Refusal
from rules_engine.hands import hand as engine
from rules_engine.hands import reports
from rules_engine.hands.actions import Action, Lost, NextStreet
from tables.facts import kinds
from tables.facts.inputs import InHand
from tables.facts.services import dealing, overtaken
from tables.hands.selectors import hands
from tables.hands.services import end, play
from tables.models import EventTable, Fact, Hand
from tournaments.core.change import EventChange
from tournaments.entries.services import entries

Kind = Fact.Kind
SAID_AGAIN_WITHIN = timedelta(seconds=10)  # no hand is dealt and played so soon


def enter(change: EventChange, table: EventTable, fact: Fact, waiting: list[Fact], last_play: Fact | None) -> str:
    """`waiting` are the tablet's unsettled facts, and `last_play` is the table's last that was entered."""
    entries.require_not_over(change)
    if not fact.holds:
        raise Refusal("The table has changed mode since, so this can only be left out.")
    if not table.in_action_mode:
        raise Refusal("This table is in seats mode.")
    hand, said, fact.done = hands.latest(table, lock=True), "", {}
    if hand and not hand.is_live and _is_about(table, hand, fact, last_play):
        return _agree(hand, fact)
    deals = hand is None or not hand.is_live
    if hand is None or deals:
        overtaken.question_deal(change, table, fact)
        hand, said = dealing.deal(change, table, fact, waiting, hand)
        if fact.kind == Kind.STREET:
            return said
        if hand is None:
            raise Refusal(f"No hand could be dealt. Tap Deal first. {said}")
        if not hand.is_live and fact.kind in kinds.ENDS_A_HAND:
            return _agree(hand, fact)
    played, _ = play.add(change, hand, lambda played: tap(fact, played, deals=deals))
    end.settle_if_over(change, hand, played)
    if hand.is_live:
        play.store(change, hand)
    fact.done = fact.done | {"hand": hand.pk}
    return said


def tap(fact: Fact, played: engine.Hand, *, deals: bool = False) -> play.Tap:
    notes = {"fact": fact.key, "tablet": fact.tablet, "place": fact.place, "deals": deals}
    return play.Tap(_actions(fact, played), notes=notes)


def _actions(fact: Fact, played: engine.Hand) -> list[Action]:
    sent = InHand.read(fact.as_form)
    match fact.kind:
        case Kind.CALLED:
            return reports.called(played, sent.seat())
        case Kind.BET:
            return reports.made_it(played, sent.seat(), _size(sent))
        case Kind.ALL_IN:
            return reports.all_in(played, sent.seat(), sent.amount())
        case Kind.ALL_FOLD:
            return reports.all_folded(played)
        case Kind.WON | Kind.SIDE_POT:
            return reports.won(played, tuple(sent.high), tuple(sent.low), side=fact.kind == Kind.SIDE_POT)
    reports.require_pots_given(played)
    return [Lost(sent.seat(), sent.amount()) if fact.kind == Kind.LOST else NextStreet()]


def _size(sent: InHand) -> reports.Size:
    if amount := sent.amount():
        return amount
    if sent.size not in ("least", "most"):
        raise Refusal("Enter the amount, and then tap the seat.")
    return "least" if sent.size == "least" else "most"


def _is_about(table: EventTable, hand: Hand, fact: Fact, last_play: Fact | None) -> bool:
    """Whether the fact belongs to a hand that was settled sooner than its dealer could know, or says so again."""
    if fact.kind not in kinds.ENDS_A_HAND | {Kind.SIDE_POT} or hand.status != Hand.Status.SETTLED or hand.final:
        return False
    if last_play is None or last_play.done.get("hand") != hand.pk:
        return False
    top, named = hand.taps[-1] if hand.taps else {}, fact.numbers("high")
    is_its_last = top.get("fact", None if top else last_play.key) == last_play.key
    if fact.kind == Kind.SIDE_POT:
        return is_its_last and last_play.kind == Kind.WON and reports.is_paid_unnamed(hand.played(), named)
    if is_its_last and last_play.kind in kinds.BETS | {Kind.STREET}:
        return True  # as when all the others were away
    is_fresh = bool(top) and fact.made_at - datetime.fromisoformat(top["at"]) < SAID_AGAIN_WITHIN
    if not (fact.kind == Kind.WON and is_fresh and table.positions and table.positions.dealt):
        return False
    if is_its_last and last_play.kind == Kind.WON:
        return reports.is_paid_unnamed(hand.played(), named)
    return set(named) <= _paid(hand)


def _paid(hand: Hand) -> set[int]:
    result = hand.outcome
    return {share.seat for pot in result.pots for share in pot.shares} | result.uncalled.keys() if result else set()


def _agree(hand: Hand, fact: Fact) -> str:
    """Nothing is left to enter, so long as the fact names those who were paid."""
    if unpaid := {*fact.numbers("high"), *fact.numbers("low")} - _paid(hand):
        raise Refusal(f"That hand is over, and no pot is left for seat {min(unpaid)} to win.")
    return "That hand was already settled. If this was another, tap Deal and enter it again."
