"""The door's questions, which the desk and the floor are both asked."""

from dataclasses import dataclass
from datetime import datetime

from tables.dealer.screens.parts import Button
from tables.desk.selectors import doubts
from tables.desk.selectors.doubts import Burst, Flagged
from tables.floor.selectors.terms import Terms
from tables.live.store import Reader
from tournaments.core.controls import tap
from tournaments.entries.selectors.door import Doubt


@dataclass(frozen=True)
class Flag:
    entry_id: int
    name: str
    doubt: Doubt
    where: str
    choices: tuple[Button, ...]


@dataclass(frozen=True)
class Rush:
    total: int
    began_at: datetime
    ended_at: datetime | None  # if that was in another minute
    last_entry: int


@dataclass(frozen=True)
class Door:
    event: Terms
    flags: tuple[Flag, ...]
    more_flags: int
    is_urgent: bool
    rush: Rush | None


def door(read: Reader, event: Terms) -> Door:
    flags, burst = read(doubts.flags, event.pk), read(doubts.burst, event.pk)
    return Door(
        event=event,
        flags=tuple(_flag(event, one) for one in flags.first),
        more_flags=flags.more,
        is_urgent=any(one.doubt is not Doubt.UNCHECKED for one in flags.first),
        rush=_rush(burst) if burst else None,
    )


def _flag(event: Terms, one: Flagged) -> Flag:
    check = tap("door-check", event.code, entry=one.entry_id)
    if one.doubt in (Doubt.BARRED, Doubt.EMPLOYEE):
        choices = [Button("Let them play…", check, style="for-floor")]
    else:
        choices = [Button("Check…", check, style="for-desk")]
    if one.doubt is not Doubt.UNCHECKED and not (one.spot and event.is_running):
        turn_away = tap("cash-remove" if event.is_cash else "cancel", event.code, entry=one.entry_id)
        choices.append(Button("Turn away", turn_away, style="danger for-desk"))
    unseated = "On the waitlist" if one.is_waiting else "No seat yet"
    return Flag(one.entry_id, one.name, one.doubt, str(one.spot).capitalize() if one.spot else unseated, (*choices,))


def _rush(burst: Burst) -> Rush:
    first, last = (at.replace(second=0, microsecond=0) for at in (burst.first_at, burst.last_at))
    return Rush(burst.total, first, None if last == first else last, burst.last_entry)
