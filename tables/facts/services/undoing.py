"""The tablet's Undo. It takes back the last fact, whether that is waiting, refused or entered."""

from rules_engine.errors import Refusal
from tables.cash.selectors import cash_table
from tables.cash.services import hand_start
from tables.dealer.selectors import dealer
from tables.dealer.services import seats_mode
from tables.facts import kinds
from tables.facts.selectors import facts, words
from tables.facts.services import listing
from tables.hands.selectors import hands
from tables.hands.services import take_back
from tables.history.services import undo
from tables.models import EventTable, Fact
from tournaments.core.change import EventChange
from tournaments.models import Action

Kind = Fact.Kind


def undo_last(change: EventChange, table: EventTable, fact: Fact) -> str:
    while (last := facts.to_take_back(fact)) and _is_already_undone(change, last):
        listing.mark([last], Fact.Status.WITHDRAWN)
        if fact.is_late:
            return "That has already been taken back."
    if last is None and fact.is_late and not fact.value("of"):
        raise Refusal("This Undo came late, and the tap before it was too long ago. Call the floor.")
    if last is None:
        return "That has already been taken back." if fact.value("of") else _without_a_fact(change, table)
    if last.is_unsettled:
        listing.mark([last], Fact.Status.WITHDRAWN)
        listing.show(change, table)
        return ""
    if last.kind in kinds.IN_HAND and last.done:
        return _in_hand(change, table, last, is_late=fact.is_late)
    said = _at_table(change, table, last) if last.done else ""
    if said is None:
        cannot = f"Undo cannot take back “{words.of(last)}”. Enter the opposite, or call the floor."
        if fact.is_late:
            raise Refusal(cannot)  # so that it is listed
        last.done["passed"] = True
        last.save(update_fields=["done"])
        return cannot
    listing.mark([last], Fact.Status.WITHDRAWN)
    return said


def _is_already_undone(change: EventChange, fact: Fact) -> bool:
    """By the floor, or by another button."""
    if fact.status != Fact.Status.ENTERED:
        return False
    return bool(fact.done.get("log")) and change.event.log.filter(pk=fact.done["log"], undone=True).exists()


def _without_a_fact(change: EventChange, table: EventTable) -> str:
    hand = hands.latest(table) if table.in_action_mode else None
    if hand:
        return take_back.step_back(change, table, hand.pk, hand.version)
    if change.event.is_cash and cash_table.undoable_deal(table):
        return hand_start.take_back(change, table, table.hand_number)
    if bust := dealer.last_bust(table, change.now):
        return undo.undo(change, bust.pk)
    raise Refusal("There is nothing to undo.")


def _in_hand(change: EventChange, table: EventTable, last: Fact, *, is_late: bool) -> str:
    """A ruling, cards or a bust may have come after the fact. That goes first, and the fact stands."""
    hand = hands.latest(table)
    if hand is None or not table.in_action_mode:
        raise Refusal("Play has gone on since that hand, so it stands.")
    top = hand.taps[-1] if hand.taps else {}
    if top.get("tablet", last.tablet) != last.tablet or (is_late and hand.pk != last.done["hand"]):
        raise Refusal("Another tablet has entered play since, so nothing was taken back.")
    if is_late and not hand.is_live and (hands.confirmed_bust(hand) or dealer.bust_between_hands(table, change.now)):
        raise Refusal("Somebody has gone out since that hand, so nothing was taken back.")
    said = take_back.step_back(change, table, hand.pk, hand.version)
    left = table.hands.filter(pk=last.done["hand"]).first()
    was_a_tap = any(tap.get("fact") == last.key for tap in hand.taps)
    if left is None or (was_a_tap and all(tap.get("fact") != last.key for tap in left.taps)):
        listing.mark([last], Fact.Status.WITHDRAWN)
    return said


def _at_table(change: EventChange, table: EventTable, last: Fact) -> str | None:
    """Nothing for what is not a dealer's to take back."""
    logged = change.event.log.filter(pk=last.done["log"]).first()
    if logged is None:
        return ""
    if logged.action == Action.BUSTED:
        if logged != dealer.last_bust(table, change.now):
            raise Refusal("A dealer can undo only the table's last bust, soon after it. Call the floor.")
        return undo.undo(change, logged.pk)
    if logged.action in (Action.BAGGED, Action.GAME_SET):
        return undo.undo(change, logged.pk)
    if last.kind == Kind.CASH_HAND:
        return hand_start.take_back(change, table, table.hand_number)
    if last.kind in kinds.BUTTONS | {Kind.NEXT_HAND}:
        if table.positions_data != last.done["to"] or change.event.hand_for_hand:
            raise Refusal("Play has gone on since then. Tap the circle where the button should be.")
        return seats_mode.put_button_back(change, table, logged, last.done["from"])
    return None
