"""The floor's card about the end of the day: that it is near, and then which tables have bagged."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from tables.bagging.selectors import standing
from tables.bagging.selectors.standing import Called, LastLevel, Percentage
from tables.bagging.selectors.tally import AtTable
from tables.dealer.screens.parts import Button, Tag
from tables.floor.selectors.terms import Terms
from tables.live.store import Reader
from tournaments.core.controls import sheet, tap


class TableButton(NamedTuple):
    number: int
    tag: Tag
    does: Markup


@dataclass(frozen=True)
class DayEnd:
    id: str  # a new one draws the floor's eye
    title: str
    words: str
    buttons: tuple[Button, ...]
    style: str = "calm"
    has_stopped: bool = False
    tables: tuple[TableButton, ...] = ()


def day_end(read: Reader, event: Terms) -> DayEnd | None:
    if not event.is_running:
        return None
    if called := read(standing.called, event.pk):
        return _bagging(event, called)
    level, percentage = read(standing.last_level, event.pk), read(standing.percentage, event.pk)
    if level and (level.is_over or not percentage):
        return _last_level(event, level)
    return _percentage(event, percentage) if percentage else None


def _call(event: Terms, style: str = "") -> Button:
    return Button("Call the last hands…", sheet("day-end-sheet", event.code), "call-last-hands", style)


def _last_level(event: Terms, level: LastLevel) -> DayEnd:
    if level.is_over:
        buttons = _call(event, "primary"), Button("Play another level", tap("play-on", event.code))
        words = "It was the day's last, so the clock has stopped. The tables deal on until you call the last hands."
        return DayEnd("day-over", f"Level {level.number} is over", words, buttons, "urgent", has_stopped=True)
    if level.is_passed:
        title = f"The day was to end after level {level.number}"
        return DayEnd("day-ending", title, "The clock is past that, and runs until you stop it.", (_call(event),))
    return DayEnd(
        "day-ending", f"Level {level.number} is the day's last", "The clock stops when it ends.", (_call(event),)
    )


def _percentage(event: Terms, goal: Percentage) -> DayEnd:
    title, to_go = f"The day ends with {goal.target:,} left", goal.left - goal.target
    if to_go <= 0:
        words = "Play stops when every table has finished this hand." if event.hand_for_hand else "Play has gone on."
        return DayEnd("day-ending", title, f"{goal.left:,} are left. {words}", (_call(event),))
    words = f"{to_go:,} more to go out, and then no new hand is dealt."
    if not goal.wants_hand_for_hand:
        return DayEnd("day-ending", title, words, (_call(event),))
    go = Button("Go hand for hand", tap("hand-for-hand", event.code, seen=0), style="primary")
    return DayEnd("day-bubble", title, words, (go, _call(event)), style="")


def _bagging(event: Terms, called: Called) -> DayEnd:
    bags, players = sum(one.bags for one in called.tables), sum(one.players for one in called.tables)
    chips = sum(one.chips for one in called.tables)
    in_order = sorted(called.tables, key=lambda one: (one.is_done, not one.difference, one.number))
    tables = tuple(TableButton(one.number, tag(one), sheet("bags-sheet", event.code, one.number)) for one in in_order)
    more = Button("Change…", sheet("day-end-sheet", event.code), "change-last-hands")
    if bags < players:
        is_dealing = not bags and any(one.hands_left for one in called.tables)
        title = f"Last hands: {called.hands} at each table" if is_dealing else f"Bagging: {bags:,} of {players:,}"
        words = f"{chips:,} of the {called.chips:,} chips are in bags." if bags else "Tap a table to bag it yourself."
        return DayEnd("bagging", title, words, (more,), has_stopped=True, tables=tables)
    end = Button("End the day", tap("end-day", event.code), "end-day", "primary")
    title, style = f"All {players:,} have bagged", "" if chips == called.chips else "urgent"
    return DayEnd("all-bagged", title, _against_ledger(chips, called.chips), (end, more), style, True, tables)


def _against_ledger(bagged: int, in_play: int) -> str:
    if bagged == in_play:
        return f"The bags agree with the ledger, at {bagged:,} chips."
    out_by = f"{abs(bagged - in_play):,} {'more' if bagged > in_play else 'fewer'}"
    return f"The bags hold {bagged:,} chips, {out_by} than the ledger's {in_play:,}."


def tag(table: AtTable) -> Tag:
    if table.hands_left:
        return Tag(f"{table.hands_left} to deal", "")
    if not table.is_done:
        return Tag(f"{table.bags} of {table.players} bags")
    if table.difference:
        return Tag(f"{table.difference:+,}".replace("-", "−"), "bad")
    return Tag("Bagged" if table.difference is None else "Agrees", "good")
