"""What the state of the room does to play: halted tables, a clock that stands for them, and hand for hand."""

from datetime import datetime

from rules_engine.errors import Refusal
from rules_engine.room import balancing, merging
from rules_engine.room.plans import Plan
from tables.bagging.selectors import last_hands
from tables.seating.selectors import room, rounds
from tables.seating.services import tables
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Action, Entry, sql


def update(change: EventChange, view: room.RoomView, plan: Plan | None) -> datetime | None:
    """Returns when a halted table will have waited too long."""
    event, rules, seated = change.event, view.rules, view.room
    plays_on = event.is_running and last_hands.call(event) is None
    halted = balancing.halt_settings(seated, plan, rules) if plays_on else {}
    # A table that has waited in vain plays on. It keeps the time of its halt, so that it is not stopped again.
    waited = merging.waits_for_final_table(seated, rules)
    for number, loan in view.loans.items():
        rule, keeps_time = halted.get(number, ""), waited is not None and waited.number == number and waited.overdue
        halted_at = (loan.halted_at or change.now) if rule or keeps_time else None
        wanted = plan is not None and number in plan.unsure
        if (loan.halted, loan.halted_at, loan.button_wanted) != (rule, halted_at, wanted):
            view.loans[number] = loan._replace(halted=rule, halted_at=halted_at, button_wanted=wanted)
            table = tables.numbered(change, number)
            table.halted, table.halted_at, table.button_wanted = rule, halted_at, wanted
            table.save()
    stands = plays_on and balancing.clock_stands(seated, plan, rules)
    moving = {spot.table for move in plan.moves for spot in (move.origin, move.target)} if plan else set()
    concerned = sorted(view.loans[number].table_id for number in moving)
    if (event.room.has_plan, event.room.plan_tables, event.room.clock_stands) != (plan is not None, concerned, stands):
        if stands != event.room.clock_stands and event.is_running:
            clock.hold(change, stands=stands)
        event.room.has_plan, event.room.plan_tables, event.room.clock_stands = plan is not None, concerned, stands
        sql.save([event.room], "has_plan", "plan_tables", "clock_stands")
    minutes = room.level(event).minutes
    overdue = (merging.overdue_at(one.halted_at, minutes, rules) for one in view.loans.values() if one.halted_at)
    return min((moment for moment in overdue if moment and moment > change.now), default=None)


def advance_hand_for_hand(change: EventChange, view: room.RoomView, plan: Plan | None) -> None:
    """Once every table has had its hand, ends hand for hand if the bubble has burst, or else calls the next.

    A `plan` holds the next hand back, because this is the only moment at which it can be carried out.
    """
    event = change.event
    states = {state for _, state in rounds.states(view)}
    if rounds.State.PLAYING in states or rounds.State.DONE not in states:
        return
    summary = field.summary(event)
    went_out = event.entries.filter(status=Entry.Status.BUSTED).count() - event.hand_for_hand_busts
    if len(view.room.tables) == 1 or summary.left <= rounds.bubble(event, summary) < summary.left + went_out:
        clock.end_hand_for_hand(change)
    elif plan is None:
        clock.next_hand_for_hand(change, event.hand_for_hand)


def end_at_one_table(change: EventChange, view: room.RoomView) -> None:
    has_merged = bool({Action.TABLE_BROKEN, *room.NEW_SEATS} & set(change.logged))
    if has_merged and len(view.room.tables) == 1 and not room.seats(change.event).exclude(hand=None).exists():
        clock.end_hand_for_hand(change)


def call_next_hand(change: EventChange, seen_hand: int) -> str:
    """The floor starts hand for hand, or calls its next hand without waiting."""
    if last_hands.call(change.event):
        raise Refusal("The last hands have been called. To go hand for hand, choose “Play on” first.")
    if seen_hand == change.event.hand_for_hand:
        check_round_is_over(change)
    return clock.next_hand_for_hand(change, seen_hand)


def end(change: EventChange) -> str:
    if rounds.has_begun(change.event):
        check_round_is_over(change)
    return clock.end_hand_for_hand(change)


def check_round_is_over(change: EventChange) -> None:
    """For whatever would cut a hand for hand short."""
    if change.event.hand_for_hand and (playing := rounds.under_way(room.view(change.event, change.now))):
        change.double_check(
            f"Table {playing[0]} has not finished its hand. Anybody who goes out on it will be placed as if later.",
            change.event.rulebook.placing.cite("across_tables"),
        )


def decline_hand_for_hand(change: EventChange) -> str:
    change.event.room.bubble_declined = field.count_in_play(change.event)
    change.event.room.save()
    return "Play goes on as usual."
