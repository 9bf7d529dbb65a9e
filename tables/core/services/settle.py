"""What follows from any change to an event, worked out before it commits."""

from dataclasses import replace
from datetime import datetime

from rules_engine.room import button, seating
from rules_engine.structure.blinds import Break
from tables.cage.services import prize_deals
from tables.cash.services.settle import settle as settle_cash
from tables.floor.selectors import timers
from tables.floor.services import ending, removals
from tables.leagues.services import league_finals
from tables.models import Seat
from tables.seating.selectors import room, rounds
from tables.seating.services import halts, suggestions, tables
from tournaments.core import bulk, topics
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.entries.services import entries
from tournaments.events.services import formats, schedule
from tournaments.models import Action, Event

# An event's fields, by the screens that show them. The floor, desk and lobby are refreshed by every change.
_UNSHOWN = {"next_due_at", "lapse", "hand_for_hand_busts", "played", "playing_since"}
_CLOCK = {"clock_stage", "clock_remaining", "clock_since", "announced_stage", "structure_data", "hand_for_hand"}
_CLOCK |= {"announcement", "announced_at"}


def settle(change: EventChange) -> None:
    event = change.event
    if event.is_cash:
        settle_cash(change)
        return
    if change.routine and not event.hand_for_hand and not _touches_plan(change):
        change.touch_later(*topics.whole_floor(event.pk), topics.lobby(event.pk))
        return
    prize_deals.require_kept(change)
    change.unattended = True
    if event.is_running:
        removals.carry_out_waiting(change)
    schedule.update_entry(change)
    league_finals.pass_places_down(change)
    entries.call_waitlist(change)
    entries.fit_stack_to_field(change)
    if Action.BUSTED in change.logged:
        ending.finish_if_decided(change)
    _announce_money(change)
    schedule.update_entry(change)
    schedule.update_time_limit(change)
    if event.lapse == Event.Lapse.ASKING and not field.lapsing(event).exists():
        event.lapse = Event.Lapse.DONE
    ahead = _settle_room(change)
    schedule.track_play(event, change.now, is_break=isinstance(event.stage, Break))
    ahead += [timer.due_at for timer in timers.running(event, change.now) if timer.due_at and timer.due_at > change.now]
    event.next_due_at = min(filter(None, (schedule.next_due(event, change.now), *ahead)), default=None)
    _touch_screens(change, change.save_event())
    change.unattended = False
    change.logged.clear()


def _touches_plan(change: EventChange) -> bool:
    return not change.topics.isdisjoint(map(topics.table, change.event.room.plan_tables))


def _announce_money(change: EventChange) -> None:
    event, rules = change.event, change.event.rulebook.floor
    if rules.devices_away and event.is_running and not event.entry_open:
        summary, words = field.summary(event), rules.cite("devices_away")
        bubble = rounds.bubble(event, summary)
        told = event.log.filter(action=Action.ANNOUNCED, data__text__startswith=words)
        if summary.left <= bubble and not told.exists():
            formats.announce(
                change, words + " Tonight that is the final table." * (bubble > field.rewarded(event, summary))
            )


def _settle_room(change: EventChange) -> list[datetime | None]:
    """Returns the times at which the suggestion can change with nobody doing anything."""
    event = change.event
    if not event.has_seats:
        for table in event.tables.filter(is_open=True):
            tables.close_table(change, table)
        return []
    view = _tidy_tables(change)
    suggestion = view.suggestion()
    while suggestion and event.room.auto_accept and not suggestion.dismissed and not suggestion.plan.needs_floor:
        suggestions.carry_out(change, suggestion.plan)
        view = _tidy_tables(change)
        suggestion = view.suggestion()
    if event.hand_for_hand:
        halts.end_at_one_table(change, view)
    if rounds.under_way(view):
        return []  # the halts and any dismissal stay as they were when the hand was called
    if event.room.dismissed and not (suggestion and suggestion.dismissed):
        suggestions.set_aside(change, "")
    plan = suggestion.plan if suggestion and not suggestion.dismissed else None
    overdue_at = halts.update(change, view, plan)
    if event.hand_for_hand:
        halts.advance_hand_for_hand(change, view, plan)
    return [overdue_at, view.goes_stale_at(plan) if plan else None]


def _tidy_tables(change: EventChange) -> room.RoomView:
    """Closes empty tables and gives the others a button."""
    view, moved = room.view(change.event, change.now), []
    for number, row in view.rows.items():
        taken, positions = list(view.tables[number].players), row.positions
        # Players who have been moved from it may still be finishing a hand there.
        if row.is_open and not taken and not Seat.objects.filter(hand__table=row).exists():
            tables.close_table(change, row)
        if len(taken) < 2 or not row.is_open:
            continue
        if positions is None:
            positions = button.from_button(seating.high_card(taken, change.rng), taken)
            change.log(Action.HIGH_CARD, table=number, seat=positions.button)
        elif not positions.dealt:
            positions = button.from_button(positions.button, taken)
        else:
            continue
        # Until the first hand the blinds follow the players as they sit down. After it they stay where they fell.
        positions = replace(positions, dealt=change.event.is_running and not row.in_action_mode)
        if positions != row.positions:
            row.positions, row.button_at = positions, change.now
            moved.append(row)
            tables.touch(change, row)
            view.tables[number] = replace(view.tables[number], positions=positions, button_known=True)
    bulk.update(moved, "positions_data", "button_at")
    return view


def _touch_screens(change: EventChange, changed: set[str]) -> None:
    event = change.event
    change.touch(*(topic(event.pk) for topic in (topics.floor, topics.room, topics.desk, topics.lobby, topics.field)))
    change.touch(topics.board(event.venue_id))
    changed -= _UNSHOWN
    if changed:
        change.touch(topics.clock(event.pk))
        change.touch(*map(topics.table, event.tables.exclude(opened_at=None).values_list("table", flat=True)))
    if changed - _CLOCK:
        change.touch(*topics.terms(event.pk))
        change.touch(*(topics.player(event.pk, player) for player in event.entries.values_list("player", flat=True)))
