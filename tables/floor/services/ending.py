"""Finishing an event, or calling it off."""

from collections.abc import Mapping

from rules_engine.errors import Code, Refusal
from tables.dealer.services import seats_mode
from tables.hands.services import end
from tables.models import Seat
from tables.seating.selectors import room
from tables.seating.services import halts
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.days.services import across
from tournaments.entries.selectors import field
from tournaments.entries.services import entries
from tournaments.models import Action, Entry, Event
from tournaments.outbox import entry_mail
from tournaments.results.services import results


def finish(change: EventChange) -> str:
    """An event that a deal had ended, and that was reopened, ends on that deal again."""
    event = change.event
    if event.is_running and event.deal and not event.deal["left_to_play"] and field.count_in_play(event) > 1:
        for seat in room.seats(event):
            seats_mode.require_between_hands(seat)
        results.finish(
            change, Event.Ending.ABANDONED if event.ended_by == Event.Ending.ABANDONED else Event.Ending.DEAL
        )
        return "The prizes are shared by the deal, and the results are up."
    return f"{results.finish(change).name} wins. The results are up."


def finish_by_chips(change: EventChange, counted: Mapping[int, int]) -> str:
    """`counted` has every stack that is not tracked."""
    event = change.event
    across.require_places_to_win(event)
    take_counts(change, counted)
    if event.is_running and not event.time_up:
        change.forbid("The time is not up.", event.rulebook.placing.cite("chip_count"), code=Code.TIME_NOT_UP)
    return f"{results.finish(change, Event.Ending.TIME).name} has the most chips. The results are up."


def award_seats(change: EventChange) -> str:
    """A satellite ends when there is a seat for everybody who is left."""
    event, summary = change.event, field.summary(change.event)
    across.require_places_to_win(event)
    results.require_running(event)
    if summary.left > summary.seats:
        raise Refusal(f"{summary.left} players are left, for {summary.seats} seats.", code=Code.PLAYERS_LEFT)
    halts.check_round_is_over(change)
    for table in event.tables.filter(is_open=True):
        end.drop(change, table)
    results.finish(change, Event.Ending.SEATS)
    return f"{summary.left} players have won a seat."


def take_counts(change: EventChange, counted: Mapping[int, int]) -> None:
    """The counts that decide places or prizes."""
    taken = list(room.seats(change.event))
    for seat in taken:
        seats_mode.require_between_hands(seat)
    if (doubt := check_counts(change.event, counted)) and change.event.is_running:
        change.warn(doubt)
    end.set_stacks(change, {seat.entry_id: counted[seat.entry_id] for seat in taken if seat.entry_id in counted})


def check_counts(event: Event, counted: Mapping[int, int]) -> str:
    """Refuses if a stack is missing. Returns whatever else is doubtful."""
    taken = list(room.seats(event))
    for seat in taken:
        if not counted.get(seat.entry_id, seat.is_tracked):
            raise Refusal(
                f"Enter {seat.entry.name}'s stack. If they have no chips, record the bust first.", code=Code.NEEDS_STACK
            )
    total = sum(counted.get(seat.entry_id, seat.entry.chips) for seat in taken)
    summary = field.summary(event)
    in_play, owing = summary.chips, summary.owing
    doubts = [f"The stacks come to {total:,}, but {in_play:,} chips are in play."] * (total != in_play)
    return " ".join(doubts + [f"{owing} of the players {'has' if owing == 1 else 'have'} not paid."] * bool(owing))


def finish_if_decided(change: EventChange) -> None:
    """The last bust ends the event, unless somebody could still enter or money is missing from the pool."""
    event = change.event
    if days.is_flight(event):
        return
    if not event.is_running or event.entry_open or event.entries.filter(field.ACTIVE).count() != 1:
        return
    if field.in_play(event).exists() and not field.owing(event).exists():
        results.finish(change)


def cancel_event(change: EventChange) -> str:
    entries.require_not_over(change)
    call_off(change)
    owed = field.refunds_due(change.event).count()
    refunds = f" The desk has {owed} refund{'s' * (owed > 1)} to make." * bool(owed)
    paid_in = " Settle up lists what goes back." * change.event.transfers.filter(undone=False).exists()
    return f"The event is cancelled.{refunds}{paid_in}"


def call_off(change: EventChange) -> None:
    """Also for a day that has been bagged."""
    if change.event.started_at and not change.ask.reason:
        raise Refusal("Play has started, so give a reason for the log.", code=Code.NEEDS_REASON)
    if change.event.rulebook.floor.format_locked and not change.ask.reason:
        raise Refusal(
            "Give the cause, or the approval's reference.",
            change.event.rulebook.floor.cite("format_locked"),
            code=Code.NEEDS_REASON,
        )
    change.log(Action.EVENT_CANCELLED)
    entry_mail.queue(change, field.entries(change.event).filter(status__in=Entry.LIVE), entry_mail.Kind.EVENT_CANCELLED)
    results.stop(change, Event.Status.CANCELLED)
    for table in change.event.tables.filter(is_open=True):
        end.drop(change, table)
    Seat.objects.filter(table__event=change.event).delete()
