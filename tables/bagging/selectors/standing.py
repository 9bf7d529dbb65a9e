"""How near a day that is being played is to its end."""

from dataclasses import dataclass

from rules_engine.prizes import places
from tables.bagging.selectors import last_hands, tally
from tables.floor.selectors import seating
from tables.live import rows, states
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.days.selectors import days, ends


@dataclass(frozen=True)
class Called:
    hands: int
    chips: int  # in play, by the ledger
    tables: tuple[tally.AtTable, ...]


@dataclass(frozen=True)
class LastLevel:
    number: int
    is_over: bool
    is_passed: bool  # the floor has taken the clock beyond it


@dataclass(frozen=True)
class Percentage:
    target: int
    left: int
    wants_hand_for_hand: bool


def called(read: Reader, event_id: int) -> Called | None:
    event = rows.terms(read, event_id)
    if (call := last_hands.call(event)) is None:
        return None
    read.watch(sources.activity(event_id), sources.play(event_id))
    return Called(call.data["hands"], read(states.summary, event_id).chips, tally.tables(event, call))


def last_level(read: Reader, event_id: int) -> LastLevel | None:
    """From when it begins."""
    if rows.terms(read, event_id).tournament_id is None:
        return None
    event = rows.clocked(read, event_id)
    if (last := ends.last_stage(event)) is None or event.announced_stage < last:
        return None
    return LastLevel(event.day.last_level, ends.level_is_over(event), event.announced_stage > last)


def percentage(read: Reader, event_id: int) -> Percentage | None:
    """From when no more than a table of players have yet to go out."""
    event = rows.terms(read, event_id)
    if event.tournament_id is None or not event.day.percent_left:
        return None
    read.watch(sources.tournament(event.tournament_id))
    left, target, rules = read(states.summary, event_id).left, ends.players_left(event), event.rulebook.placing
    near = max(read(seating.settings, event_id).table_size, rules.hand_for_hand_from)
    if not target or left > target + near or days.next_day(event) is None:
        return None
    is_due = places.hand_for_hand_due(left, target, len(read(seating.room, event_id).in_play), rules)
    return Percentage(target, left, is_due and not event.hand_for_hand)
