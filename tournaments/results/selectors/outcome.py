"""What a finish stores: the places and prizes that play gave, or those that the floor has corrected them to."""

from collections.abc import Mapping
from typing import Any

from rules_engine.prizes import deals, places
from tournaments.entries.selectors import field
from tournaments.models import Action, Event, LogEntry
from tournaments.results.selectors import finishers
from tournaments.tokens import fingerprint

CORRECTIONS = (Action.RESULTS_CORRECTED, Action.RESULT_ADDED, Action.RESULT_REMOVED)


def by_play(event: Event) -> dict[int, int]:
    """Every entry's place. Unless it was played out, those still in are placed by their chips."""
    stacks = dict(field.in_play(event).values_list("pk", "chips"))
    level = dict.fromkeys(stacks, 1) if event.ended_by == Event.Ending.SEATS else stacks
    return places.by_chip_count(field.bust_order(event), level)


def play_mark(event: Event) -> str:
    return fingerprint(
        (sorted(by_play(event).items()), sorted(map(tuple, event.deal["amounts"] if event.deal else ())))
    )


def correction(event: Event) -> LogEntry | None:
    """The last correction. It outlives a reopening, unless play or a deal then gives a result of its own."""
    last = event.log.filter(action__in=CORRECTIONS, undone=False).order_by("pk").last()
    if last is None or last.data["play"] != play_mark(event):
        return None
    since = event.log.filter(pk__gt=last.pk, undone=False)
    contradicted = since.filter(action=Action.BUSTED).exists() and dict(last.data["places"]) != by_play(event)
    return None if contradicted or since.filter(action=Action.DEAL_MADE).exists() else last


def typed_prizes(event: Event) -> dict[int, int]:
    last = correction(event)
    return dict(last.data["prizes"]) if last else {}


def to_log(event: Event, placed: Mapping[int, int], typed: Mapping[int, int]) -> dict[str, Any]:
    """What a correction's entry in the log holds, for `correction` to find."""
    return {"places": list(placed.items()), "prizes": list(typed.items()), "play": play_mark(event)}


def stored_places(event: Event) -> dict[int, int]:
    return {pk: place for pk, place in event.entries.values_list("pk", "place") if place}


def as_stored(event: Event) -> list[tuple[int, int | None, int | None]]:
    """Each placed entry, its place and its prize."""
    return list(event.entries.exclude(place=None).order_by("pk").values_list("pk", "place", "prize"))


def agreed(event: Event, placed: Mapping[int, int], typed: Mapping[int, int]) -> tuple[dict[int, int], dict[int, int]]:
    """The prizes that go by place, and those that a deal or the floor has set."""
    won = finishers.award(event, field.summary(event), dict(placed))
    barred = set(event.entries.filter(disqualified=True).values_list("pk", flat=True))
    parties = {*dict(event.deal["amounts"] if event.deal else ()), *typed} & placed.keys()
    set_by_hand = {pk: typed.get(pk, won[pk]) for pk in parties - barred}
    return {pk: 0 if pk in barred else cents for pk, cents in won.items() if pk not in set_by_hand}, set_by_hand


def prizes(event: Event, placed: Mapping[int, int], typed: Mapping[int, int]) -> dict[int, int]:
    """They add up to the pool. Where it has changed since amounts were agreed, those change in proportion."""
    by_place, set_by_hand = agreed(event, placed, typed)
    rest = field.summary(event).pool - sum(by_place.values())
    if set_by_hand:
        return by_place | deals.refitted(set_by_hand, rest, event.prize_unit)
    if rest:  # everybody in the deal has been disqualified
        return finishers.by_place(event, field.summary(event), dict(placed))
    return by_place
