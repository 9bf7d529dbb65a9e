"""What is declared of a logged action: its words, how it is undone, and what blocks that."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any

from django.db.models import Q

from tables.history.phrases import listed
from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, LogEntry, Venue
from tournaments.money.methods import unless_cash

Blocker = Callable[[LogEntry], Q]  # picks, from what was logged after a step, whatever depends on that step
IsBlocked = Callable[[LogEntry], bool]


@dataclass(frozen=True)
class Facts:
    """What a log entry's sentence is made from."""

    data: Mapping[str, Any]
    names: Mapping[int, str]  # of the entries concerned, by id
    venue: Venue
    undid: str = ""  # for an undo, the words of what it took back

    @property
    def who(self) -> str:
        return listed(list(self.names.values()))

    @property
    def money(self) -> str:
        return self.venue.money(self.data["cents"]) + unless_cash(self.data.get("paid_by", ""))


class Alters(Enum):
    """Changes to one of these build on each other, so a later one blocks the undo of an earlier one."""

    STANDING = auto()  # where an entry stands: waiting, in a seat or out
    CLOCK = auto()


class OnceOver(Enum):
    """Whether an undo can follow the end of the event."""

    REFUSED = auto()
    CORRECTS = auto()  # if the event was finished or bagged, and no other step of the undo is refused
    ALLOWED = auto()  # along with every other step of the undo


@dataclass(frozen=True)
class Undo:
    take_back: Callable[[EventChange, LogEntry, list[Entry]], None]  # given the step and the entries concerned
    _: KW_ONLY
    blocked_by: tuple[Blocker, ...] = ()
    once_over: OnceOver = OnceOver.REFUSED
    by_desk: bool = False
    on_a_later_day: bool = False  # once the entries have moved there
    # A step that is not offered is still taken back with its cause.
    offered: Callable[[LogEntry], bool] = lambda step: True
    # What else the floor can do, given the later entry that blocks the undo.
    other_way: Callable[[LogEntry], str] = lambda later: ""
    # These two apply only to the step that was asked for, and not to its effects.
    starts_from: Callable[[EventChange, LogEntry, IsBlocked], LogEntry] = lambda change, step, is_blocked: step
    afterwards: Callable[[EventChange], None] = lambda change: None


@dataclass(frozen=True)
class Declared:
    action: Action
    words: str | Callable[[Facts], str]  # a string is filled from the entry's data, `who` and `money`
    undo: Undo | None = None
    _: KW_ONLY
    alters: Alters | None = None
    routine: bool = False  # too frequent for the floor's short list
    names_players: bool = True

    def say(self, facts: Facts) -> str:
        if callable(self.words):
            return self.words(facts)
        money = {"money": facts.money} if "cents" in facts.data else {}
        return self.words.format_map({**facts.data, "who": facts.who, **money})


def only_its_effects(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    """Takes back an action that changes nothing itself, and only gathers the entries that it caused."""
