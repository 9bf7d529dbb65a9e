"""When each of a tournament's days starts and ends."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from string import ascii_uppercase

from rules_engine.errors import Refusal
from tournaments.days.selectors import days
from tournaments.days.services.days import Planned
from tournaments.models import Event

MOST_FLIGHTS, MOST_LATER_DAYS = len(ascii_uppercase), 9


def numbered(flights: Sequence[Planned], later: Sequence[Planned]) -> list[Planned]:
    """The flights get their letters in the order of their starts."""
    if not (flights and later):
        raise Refusal(f"A tournament needs {'a later day' if flights else 'a flight'}.")
    require_few_enough(len(flights), len(later))
    in_order = sorted(flights, key=lambda one: one.starts_at)
    plan = [replace(one, number=1, letter=letter) for one, letter in zip(in_order, ascii_uppercase, strict=False)]
    return plan + [replace(one, number=number, letter="") for number, one in enumerate(later, 2)]


def require_few_enough(flights: int, later: int) -> None:
    if flights > MOST_FLIGHTS or later > MOST_LATER_DAYS:
        raise Refusal(f"A tournament can have at most {MOST_FLIGHTS} flights and {MOST_LATER_DAYS} later days.")


def require_in_order(plan: Sequence[Planned]) -> None:
    for before, after in product(plan, plan):
        if before.number >= after.number:
            continue
        if after.starts_at <= before.starts_at:
            raise Refusal(f"Day {after.label} must start after day {before.label} does.")
        if 0 < after.last_level <= before.last_level:
            raise Refusal(
                f"Day {before.label} plays to level {before.last_level}, so day {after.label} must end after that."
            )


def require_no_end(last: Planned) -> None:
    """Its clock would stop, with no day for the bags to go to."""
    if last.has_end:
        raise Refusal(
            f"Day {last.label} is the last, so it plays to a winner. Give it no set end until another day follows it."
        )


def require_fits(event: Event, planned: Planned) -> None:
    """Among the days of the event's tournament. It takes the place of the one with its label."""
    for other in days.standing(event):
        require_in_order([planned, of_event(other)] if other.day.label != planned.label else [])


def of_event(event: Event) -> Planned:
    day = event.day
    return Planned(day.number, day.letter, event.starts_at, day.last_level, day.percent_left, day.takes_entries)
