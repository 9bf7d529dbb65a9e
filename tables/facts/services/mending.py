"""Dealing with a fact that was refused: trying it again, leaving it out, or going back to the one before."""

from contextlib import suppress

from django.db import transaction

from rules_engine.errors import Refusal
from rules_engine.hands.results import has_best_hand
from tables.facts import kinds
from tables.facts.selectors import facts
from tables.facts.services import dealing, listing
from tables.hands.selectors import hands
from tables.hands.services import end, take_back
from tables.models import EventTable, Fact
from tournaments.core.change import EventChange
from tournaments.models import Action

Kind, Status = Fact.Kind, Fact.Status


def mend(change: EventChange, table: EventTable, fact: Fact) -> str:
    listed = facts.unsettled(table.pk)
    wrong = next((one for one in listed if one.key == fact.value("of") and one != fact), None)
    if wrong is None:
        return "That tap has already been dealt with."
    # What was made after the dealer chose this is not what they meant.
    others = [one for one in listed if (one.tablet == wrong.tablet and one.kind not in kinds.MENDING) or one == wrong]
    theirs = [one for one in others if one.tablet != fact.tablet or one.place < fact.place]
    listing.show(change, table)
    match fact.kind:
        case Kind.RETRY:
            wrong.values |= {"sure": [fact.value("sure")]}
            listing.mark([wrong], Status.WAITING)
            return ""
        case Kind.DROP_HAND:
            return _drop_hand(change, table, wrong, theirs)
        case Kind.REOPEN:
            return _reopen_last(change, table, wrong)
    return dismiss(change, table, theirs if fact.kind == Kind.DISMISS_ALL else [wrong])


def dismiss(change: EventChange, table: EventTable, unwanted: list[Fact]) -> str:
    listing.mark(unwanted, Status.WITHDRAWN)
    listing.show(change, table)
    change.log(Action.TAPS_DISMISSED, table=table.number, taps=len(unwanted))
    return "That tap is left out." if len(unwanted) == 1 else f"{len(unwanted)} taps are left out."


def _drop_hand(change: EventChange, table: EventTable, wrong: Fact, theirs: list[Fact]) -> str:
    if wrong.kind not in kinds.IN_HAND or wrong not in theirs:
        raise Refusal("That tap is not part of a hand.")
    last = hands.latest(table)
    live = last if last and last.is_live else None
    if wrong.holds and live and has_best_hand(live.played()) and wrong.kind not in (Kind.WON, Kind.SIDE_POT):
        raise Refusal("The hand before has a pot with no winner. Add that tap before this one.")
    # A hand that was questioned may never have been dealt, or may be another tablet's.
    is_in_play = wrong.holds and not wrong.remedy and table.in_action_mode
    dismiss(change, table, facts.rest_of_hand(wrong, theirs))
    if is_in_play:
        if live is None:
            with suppress(Refusal), transaction.atomic():
                live, _ = dealing.deal(change, table, wrong, theirs, last)  # for its button, and any collection
        if live and live.is_live:
            end.drop(change, table)
    return "That hand is left out, and moves no chips. The floor can correct the stacks."


def _reopen_last(change: EventChange, table: EventTable, wrong: Fact) -> str:
    """The slip was an earlier tap, which was legal. It comes out of the hand, and waits to be corrected."""
    hand = hands.latest(table)
    key = hand.taps[-1].get("fact", "") if hand and hand.taps and not hands.confirmed_bust(hand) else ""
    earlier = table.facts.filter(key=key, tablet=wrong.tablet, status=Status.ENTERED).first()
    if hand is None or earlier is None:
        raise Refusal("No earlier tap of this hand can be taken back from here.")
    take_back.step_back(change, table, hand.pk, hand.version)
    if any(tap.get("fact") == key for left in table.hands.filter(pk=hand.pk) for tap in left.taps):
        raise Refusal("A bust has come since the tap before. Use Undo to go back that far.")
    earlier.holds, earlier.done = True, {"reopened": True}
    listing.mark([earlier], Status.REFUSED, "This was taken back, for you to correct.")
    listing.mark([wrong], Status.WAITING)
    return ""
