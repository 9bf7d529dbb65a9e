"""What the lobby says of a tournament's day: when it ends, and who has bagged."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.displays.screens import day_words, words
from tables.displays.selectors import bags, day_end, days
from tables.displays.selectors.bags import Through
from tables.displays.selectors.days import Plan
from tables.displays.selectors.listing import Listing
from tables.live import states
from tables.live.store import Reader
from tournaments.core.filters import day, hour, percent
from tournaments.entries.selectors.field import Field


class DayEnd(NamedTuple):
    headline: str
    detail: str = ""


@dataclass(frozen=True)
class Overnight:
    """A day that is bagged, or one that is waiting for its draw."""

    title: str
    headline: str
    resumes: str
    when: str
    totals: str
    players: tuple[Through, ...]
    has_moved_on: bool


def end_of_day(read: Reader, event: Listing, field: Field) -> DayEnd | None:
    plan = read(days.plan, event.pk)
    if plan is None or plan.next_day is None or read(day_end.hands_called, event.pk) is not None:
        return None
    level, share, due = read(day_end.due, event.pk)
    if not share:
        return DayEnd(f"After level {level}") if level else None
    or_level = f", or after level {level}" * bool(level)
    if not due:
        return DayEnd(f"At {percent(share)} left", or_level.removeprefix(", "))
    return DayEnd(f"{field.left - due:,} more out" if field.left > due else "Now", f"with {due:,} left{or_level}")


def last_hands(read: Reader, event_id: int) -> str:
    """Empty until the floor calls them."""
    if (called := read(day_end.bagging, event_id)) is None:
        return ""
    if called.bags:
        return f"{called.bags:,} of {words.counted(read(states.summary, event_id).left, 'stack')} bagged"
    return day_words.last_hands(called.hands)


def overnight(read: Reader, event: Listing, plan: Plan, field: Field) -> Overnight:
    today, house = plan.today, event.house
    following = plan.next_day if today.is_bagged else today
    counts = read(bags.sealed if today.is_bagged else bags.starting, event.pk)
    totals = [words.counted(read(days.tally, event.pk).entries, "entry", "entries")]
    totals += [f"{house.money(field.pool)} prize pool"] * bool(field.pool)
    return Overnight(
        title=f"Day {today.label} is bagged" if today.is_bagged else words.availability(event, field),
        headline=f"{len(counts.players):,} through" if counts.players else f"Day {today.label}",
        resumes=f"Day {following.label} starts" if following else day_words.resumes(plan, house),
        when=f"{day(following.starts_at, house, year=False)}, {hour(following.starts_at, house)}" if following else "",
        totals=" · ".join(totals),
        players=counts.players,
        has_moved_on=plan.has_moved_on,
    )
