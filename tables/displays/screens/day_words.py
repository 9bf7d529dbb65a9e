"""Phrases about a tournament's days that several public screens share."""

from tables.displays.selectors.days import Plan, PublicDay
from tables.live.states import House
from tournaments.core.filters import day, hour, percent


def when(one: PublicDay, house: House) -> str:
    return f"{day(one.starts_at, house, year=False)} at {hour(one.starts_at, house)}"


def resumes(plan: Plan, house: House) -> str:
    if (following := plan.next_day) is None:
        return "The next day is still to be announced"
    if following.is_opened:
        return f"Play has moved on to day {following.label}"
    return f"Day {following.label} starts {when(following, house)}"


def plays_to(one: PublicDay) -> str:
    """Empty for a day that has no set end."""
    ends = [f"the end of level {one.last_level}"] * bool(one.last_level)
    ends += [f"{percent(one.percent_left)} of the field"] * bool(one.percent_left)
    return f"Plays to {' or '.join(ends)}" if ends else ""


def last_hands(hands: int) -> str:
    if not hands:
        return "Play is over for today: finish the hand, and the chips are bagged"
    return f"Last {'hand' if hands == 1 else f'{hands} hands'} of the day, and then the chips are bagged"
