"""Sharing the prizes among those who are left: by their own deal, or because the event cannot go on."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.prizes import deals
from tables.floor.services import ending
from tables.hands.services import end
from tables.seating.services import halts
from tournaments.core.change import EventChange
from tournaments.days.services import across
from tournaments.entries.selectors import field
from tournaments.entries.services import entries
from tournaments.models import Action, Event
from tournaments.results.selectors import finishers
from tournaments.results.services import results
from tournaments.tokens import fingerprint


class Method(StrEnum):
    ICM = auto()
    CHIPS = auto()
    AGREED = auto()


@dataclass(frozen=True)
class Terms:
    method: Method
    counted: Mapping[int, int]  # stacks, where they are not tracked
    agreed: Mapping[int, int]
    left_to_play: int = 0
    abandoned: bool = False


def work_out(event: Event, terms: Terms) -> deals.Deal:
    if not event.is_running or event.deal:
        raise Refusal("There is already a deal. Undo it first." if event.deal else "The event is not being played.")
    across.require_places_to_win(event)
    stacks = {entry.pk: terms.counted.get(entry.pk, entry.chips) for entry in field.in_play(event)}
    prizes = finishers.still_to_win(event, field.summary(event), list(stacks))
    if not any(prizes):
        raise Refusal("There is no prize money to share. End on chip counts instead.")
    if not terms.abandoned and event.takes_money:
        raise Refusal("The pool can still change. Close entry, and any rebuys and add-ons, first.")
    if not terms.abandoned:
        entries.require_final_field(event)
    if not terms.abandoned and (owes := field.owing(event).first()):
        raise Refusal(f"The pool can still change: {owes.name} has not paid.")
    if terms.method is Method.AGREED:
        agreed = {pk: terms.agreed.get(pk, 0) for pk in stacks}
        if over := sum(agreed.values()) + terms.left_to_play - sum(prizes):
            by, left = event.venue.money(abs(over)), event.venue.money(sum(prizes))
            raise Refusal(f"That comes to {by} {'more' if over > 0 else 'less'} than the {left} that is left.")
        return deals.by_agreement(agreed, prizes, left_to_play=terms.left_to_play)
    share = deals.by_icm if terms.method is Method.ICM else deals.by_chip_count
    return share(stacks, prizes, left_to_play=terms.left_to_play, unit=event.prize_unit)


def make(change: EventChange, terms: Terms, seen: str) -> str:
    event = change.event
    deal = work_out(event, terms)
    if seen != fingerprint(deal):
        raise Refusal("The stacks or the prizes have changed since that was worked out. Look again.")
    if terms.abandoned:
        _abandon(change, terms)
    elif not event.rulebook.money.deals:
        change.forbid("The prizes stay as they are.", event.rulebook.money.cite("deals"))
    if not terms.abandoned:
        halts.check_round_is_over(change)
    change.log(Action.DEAL_MADE, method=terms.method, abandoned=terms.abandoned, cents=deal.left_to_play)
    ending.take_counts(change, terms.counted)
    event.deal = {"method": terms.method, "amounts": list(deal.amounts.items()), "left_to_play": deal.left_to_play}
    if deal.left_to_play:
        return f"The deal is made. Play goes on for {change.venue.money(deal.left_to_play)}."
    results.finish(change, Event.Ending.ABANDONED if terms.abandoned else Event.Ending.DEAL)
    return "The prizes are shared, and the results are up."


def require_kept(change: EventChange) -> None:
    """Refuses any change after which the deal would no longer share out exactly what is left to win."""
    event = change.event
    if event.deal and event.is_running and _drift(event, event.deal) != event.deal.get("drift", [0, 0, 0]):
        raise Refusal("That would change what the players made their deal on. Undo the deal first.")


def keep_on_reopening(change: EventChange) -> None:
    """The deal stands, along with whatever was corrected while the event was finished."""
    if deal := change.event.deal:
        change.event.deal = deal | {"drift": _drift(change.event, deal)}


def _drift(event: Event, deal: Mapping[str, Any]) -> list[int]:
    """Since the deal: how many of its players have gone, how many others are in, and the cents by which it is out."""
    amounts, summary = dict(deal["amounts"]), field.summary(event)
    parties = list(event.entries.filter(field.IN_FIELD, pk__in=amounts).values_list("pk", "disqualified"))
    others_out = [pk for tie in field.bust_order(event) for pk in tie if pk not in amounts]
    gone = len(amounts) - sum(not disqualified for _, disqualified in parties)
    to_win = sum(finishers.still_to_win(event, summary, [pk for pk, _ in parties]))
    others_in = summary.entries - len(others_out) - len(parties)
    return [gone, others_in, to_win - sum(amounts.values()) - deal["left_to_play"]]


def _abandon(change: EventChange, terms: Terms) -> None:
    if not change.ask.reason:
        raise Refusal("Give the reason that the event cannot go on.")
    if terms.left_to_play or terms.method is Method.AGREED:
        raise Refusal(
            "An abandoned event is shared out whole, by chips or ICM.", change.event.rulebook.money.cite("abandoned")
        )
    for table in change.event.tables.filter(is_open=True):
        end.drop(change, table)
