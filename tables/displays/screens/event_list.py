"""What a television's lists about one event have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tables.displays.screens import day_words, words
from tables.displays.selectors import days, winners
from tables.displays.selectors.listing import Listing
from tables.live.store import Reader
from tournaments.entries.selectors.field import Field
from tournaments.models import Event

SHORTEST_NAME, USUAL_NAME, LONGEST_NAME = 10, 18, 26  # characters


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""


class Message(NamedTuple):
    """Shown in place of a list that has no rows."""

    title: str
    detail: str = ""


@dataclass(frozen=True)
class Frame:
    """The heading, and the slim line under the list."""

    name: str
    venue: str
    has_clock: bool
    status: str  # where there is no clock to show
    players: str


def frame(read: Reader, event: Listing, field: Field) -> Frame:
    if event.is_bagged and (plan := read(days.plan, event.pk)):
        bags = words.counted(read(days.tally, event.pk).bags.get(event.pk, 0), "bag")
        return Frame(event.name, event.house.name, False, day_words.resumes(plan, event.house), bags)
    if event.is_running:
        return Frame(event.name, event.house.name, True, "", f"{field.left:,} of {field.entries:,} left")
    if event.is_over:
        players = words.counted(field.entries, "entry", "entries") if event.status == Event.Status.FINISHED else ""
        return Frame(event.name, event.house.name, False, str(event.status.label), players)
    players = f"{field.holding:,} registered" if field.holding else ""
    return Frame(event.name, event.house.name, False, f"Starts {words.start(event)}", players)


def ending(read: Reader, event: Listing) -> Message | None:
    """None until the event is over."""
    if event.status == Event.Status.CANCELLED:
        return Message("This event was cancelled", "If you have paid, please see the desk." if event.price else "")
    if event.is_bagged and (plan := read(days.plan, event.pk)):
        return Message(f"Day {plan.today.label} is bagged", day_words.resumes(plan, event.house))
    if event.is_over:
        won_by = words.winners(read(winners.firsts, event.pk))
        return Message("This event has finished", won_by and f"Won by {won_by}")
    return None


def room_for(names: Iterable[str]) -> int:
    """The characters that a column of these names is given. A few unusually long ones are cut short."""
    lengths = sorted(map(len, names)) or [0]
    nine_in_ten = lengths[len(lengths) * 9 // 10]
    return max(SHORTEST_NAME, min(lengths[-1], USUAL_NAME), min(nine_in_ten, LONGEST_NAME))
