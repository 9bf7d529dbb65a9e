"""What the floor is told of tables whose tablets are out of touch."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from tables.dealer.selectors.contact import Silent
from tables.floor.selectors.floor import MOST_LISTED
from tables.live.states import House
from tournaments.core.filters import day, hour

_SAME_NIGHT = timedelta(hours=12)


class OutOfTouch(NamedTuple):
    venue_code: str
    title: str
    since: tuple[str, ...]


def notice(in_play: Mapping[int, int], silent: Silent, house: House, now: datetime) -> OutOfTouch | None:
    """One for the whole room, as the wifi can take every table at once. `in_play` has table ids by number."""
    heard = {number: silent[table_id] for number, table_id in sorted(in_play.items()) if table_id in silent}
    if not heard:
        return None
    groups: dict[str, list[int]] = {}
    for number, heard_at in heard.items():
        groups.setdefault(_since(heard_at, house, now), []).append(number)
    lines = [f"{_tables(numbers)}: {since}" for since, numbers in groups.items()] if len(groups) > 1 else list(groups)
    return OutOfTouch(house.code, _are_out_of_touch(heard), tuple(lines[:MOST_LISTED]))


def caution(numbers: Collection[int], *, accepts_by_itself: bool) -> str:
    """For a suggestion that rests on these tables."""
    if not numbers:
        return ""
    if len(numbers) == 1:
        risk = "Its count and button may be out of date, and its dealer will not see the move"
    else:
        risk = "Their counts and buttons may be out of date, and their dealers will not see the move"
    waits = " This is not accepted automatically." * accepts_by_itself
    return f"{_are_out_of_touch(numbers)}. {risk}: go and check, and tell them.{waits}"


def _are_out_of_touch(numbers: Collection[int]) -> str:
    subject = f"The tablet at {_tables(numbers)} is" if len(numbers) == 1 else f"The tablets at {_tables(numbers)} are"
    return f"{subject} out of touch"


def _tables(numbers: Collection[int]) -> str:
    if len(numbers) > MOST_LISTED:
        return f"{len(numbers)} tables"
    *others, last = map(str, sorted(numbers))
    return f"tables {', '.join(others)} and {last}" if others else f"table {last}"


def _since(heard_at: datetime | None, house: House, now: datetime) -> str:
    if heard_at is None:
        return "never heard"
    date = f"{day(heard_at, house, year=False)}, " * (now - heard_at > _SAME_NIGHT)
    return f"not heard since {date}{hour(heard_at, house)}"
