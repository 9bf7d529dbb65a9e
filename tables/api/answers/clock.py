"""The clock, as the lobby shows it."""

from datetime import datetime, timedelta
from math import ceil
from typing import Self

from tables.api.answers import levels
from tables.api.answers.base import Shape
from tables.api.answers.levels import BlindLevel, GameAmounts, PlannedBreak
from tables.displays.screens import lobby_play
from tables.live import rows
from tables.live.store import Reader
from tournaments import models
from tournaments.days.selectors import ends
from tournaments.events.selectors.timeline import timeline

_COUNTS_DOWN_TO = {
    "seconds_left": "ends_at",
    "seconds_to_break": "next_break_at",
    "seconds_to_entry_close": "entry_closes_at",
}


class Clock(Shape):
    """The seconds are as of when it was sent. Each time is null while the clock stands."""

    state: str
    """`ready`, `running`, `paused`, `hand_for_hand`, `over`, or `untimed` for an open cash game."""
    running: bool
    pause_note: str | None = None
    """What the lobby says while the state is `paused`, such as "Paused for a move" or "Last hands"."""
    level: int
    """In a break, this and the amounts are those of the level that follows."""
    is_break: bool
    small_blind: int
    """In chips. A cash game's chip is worth one whole unit of its currency. Stud has no blinds: see `games`."""
    big_blind: int
    ante: int
    games: tuple[GameAmounts, ...]
    """The amounts of the level's one game, or of each game of a rotation."""
    minutes: int
    """The whole length of the level or the break."""
    seconds_left: int
    """Of the level or the break."""
    ends_at: datetime | None = None
    colour_up: str | None = None
    """The chips that leave play in this break, in the house's words."""
    next_level: BlindLevel | None = None
    """Null if the day's play ends before it."""
    next_break: PlannedBreak | None = None
    """Null if there is no other today."""
    seconds_to_break: int | None = None
    next_break_at: datetime | None = None
    seconds_to_entry_close: int | None = None
    """Null unless entry is open, and the lobby counts down to its close."""
    entry_closes_at: datetime | None = None

    def at(self, now: datetime) -> Self:
        """Until then the seconds are those at the clock's anchor, which a server that was set back cannot exceed."""
        if not self.running:
            return self
        timed = {
            name: min(getattr(self, name), _seconds(moment - now))
            for name, to in _COUNTS_DOWN_TO.items()
            if (moment := getattr(self, to))
        }
        return self.model_copy(update=timed)


def project(read: Reader, event_id: int) -> Clock:
    event = rows.clocked(read, event_id)
    if event.is_cash:
        return _untimed(event)
    clock, line = event.clock, timeline(event, read.now)
    stage, closes = line["stages"][0], line["entry_closes"]
    index, to_close = stage["index"], None if closes is None else timedelta(milliseconds=closes)
    level, this_break = levels.level_from(event, index), levels.break_at(event.structure, index)
    next_break, ends_at = event.structure.next_break(index), clock.starts_at(index + 1)
    if next_break is not None and not _is_today(event, next_break):
        next_break = None
    read.changes_at(ends_at)
    return Clock(
        state=line["state"].replace("-", "_"),
        running=clock.running,
        pause_note=lobby_play.paused(read, event_id) if line["state"] == "paused" else None,
        level=level.number,
        is_break=stage["is_break"],
        small_blind=level.small_blind,
        big_blind=level.big_blind,
        ante=level.ante,
        games=level.games,
        minutes=(this_break or level).minutes,
        seconds_left=_seconds(clock.time_until(index + 1)),
        ends_at=ends_at,
        colour_up=this_break.colour_up if this_break else None,
        next_level=levels.level_from(event, index + 1) if _is_today(event, index + 1) else None,
        next_break=None if next_break is None else levels.break_at(event.structure, next_break),
        seconds_to_break=None if next_break is None else _seconds(clock.time_until(next_break)),
        next_break_at=None if next_break is None else clock.starts_at(next_break),
        seconds_to_entry_close=None if to_close is None else _seconds(to_close),
        entry_closes_at=None if to_close is None or clock.since is None else clock.since + to_close,
    )


def _is_today(event: models.Event, stage: int) -> bool:
    last = ends.clock_stops_after(event)
    return not event.is_over and (last is None or stage <= last)


def _untimed(event: models.Event) -> Clock:
    game = levels.of_cash_game(event)
    return Clock(
        state="over" if event.is_over else "untimed",
        running=False,
        level=1,
        is_break=False,
        small_blind=game.small_blind,
        big_blind=game.big_blind,
        ante=game.ante,
        games=(game,),
        minutes=0,
        seconds_left=0,
    )


def _seconds(left: timedelta) -> int:
    """Of whole milliseconds, as a browser has them. So a day that has stopped on its last instant has none left."""
    return max(0, ceil(left // timedelta(milliseconds=1) / 1000))
