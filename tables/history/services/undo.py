"""Undo. A logged change is taken back with all that it caused, unless something later depends on it."""

from collections.abc import Callable, Collection
from dataclasses import replace

from django.db.models import Q

from rules_engine.errors import Refusal
from rules_engine.room import plans
from rules_engine.room.seating import Spot
from tables.cage.services import prize_deals, purchases, races
from tables.dealer.services import seats_mode
from tables.floor.services import busts, comebacks, penalties, removals
from tables.hands.selectors import hands
from tables.history.selectors import log
from tables.history.selectors.log import CLOCK_CHANGES, MOVES
from tables.models import Seat
from tables.seating.selectors import room
from tables.seating.services import seats, suggestions, tables
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.entries.services import door, entries
from tournaments.events.services import clock
from tournaments.models import Action, ChipChange, Entry, Event, LogEntry
from tournaments.money.services import payments, payouts
from tournaments.money.services.carry_over import carry_over
from tournaments.results.selectors import outcome
from tournaments.results.services import result_corrections, results

# Changes to where an entry stands. Each depends on the one before it for that entry.
_STEPS = {
    *MOVES,
    *(Action.REGISTERED, Action.WAITLISTED, Action.INVITED, Action.CALLED, Action.CANCELLED),
    *(Action.DRAWN, Action.SEATED, Action.BUSTED, Action.REINSTATED, Action.BOUGHT_BACK, Action.TAKEN_OVER),
    Action.RESULT_REMOVED,
}
_PLAY = {Action.BUSTED, Action.NEXT_HAND}
_AFTER_THE_END = {Action.PAID, Action.FIELD_PAID, Action.BOUGHT, Action.RESULTS_CORRECTED}  # these need no seats
_PUT_BACK = "The floor can undo what came after, or find the player and choose Put back in play."


def undo(change: EventChange, log_id: int, only: Collection[Action] | None = None) -> str:
    """`only` limits what somebody other than the floor may take back."""
    event = change.event
    logged = event.log.filter(pk=log_id).first()
    if logged is None or not log.undoable(logged):
        raise Refusal("That has already been undone." if logged and logged.undone else "That cannot be undone.")
    if only is not None and logged.action not in only:
        raise Refusal("Only the floor can undo that.")
    logged = _with_its_comeback(change, logged)
    steps = [*logged.effects.filter(undone=False, action__in=_TAKE_BACK).order_by("-pk"), logged]
    actions = {step.action for step in steps}
    corrects = event.status == Event.Status.FINISHED and actions <= _AFTER_THE_END
    if event.is_over and not corrects and actions.isdisjoint({Action.FINISHED, Action.PAID_OUT}):
        raise Refusal("The event is over." + " Reopen it first." * (event.status == Event.Status.FINISHED))
    calls = list(event.log.filter(action=Action.CALLED, undone=False, pk__gt=logged.pk).values_list("pk", flat=True))
    change.log(Action.UNDONE, undid=logged.pk)
    for step in steps:
        if later := _dependent(step):
            advice = "Undo this first" if log.undoable(later) else "It is too late, because of this"
            other_way = f" {_PUT_BACK}" * (step.action == Action.BUSTED and later.action in MOVES)
            raise Refusal(f"Something later depends on that. {advice}: {log.words(later)}.{other_way}")
        concerned = list(step.entries.select_related("player"))
        _TAKE_BACK[Action(step.action)](change, step, concerned)
        change.touch_players(concerned)
        step.undone = True
        step.save()
    would_repeat = logged.action in MOVES and event.room.auto_accept
    if would_repeat and (suggestion := room.view(event, change.now).suggestion()):
        suggestions.set_aside(change, suggestion.situation)
    uncalled = event.log.filter(pk__in=calls, undone=True).order_by("pk")
    return f"Undone: {log.words_for_all([*reversed(steps), *uncalled])}."


def _with_its_comeback(change: EventChange, logged: LogEntry) -> LogEntry:
    """Without the rebuy that brought them back a player is out again, unless they have played on."""
    back = logged.cause if logged.action == Action.BOUGHT else None
    if back is None or back.action != Action.BOUGHT_BACK or not change.event.is_running or _dependent(back):
        return logged
    entry = back.entries.get()
    if entry.chips != logged.data["chips"]:
        return logged
    change.double_check(f"That rebuy brought {entry.name} back. Without it they are out, in the place that they had.")
    return back


def _dependent(step: LogEntry) -> LogEntry | None:
    depends = Q(pk=None)
    if step.action in _STEPS:
        depends |= Q(action__in=_STEPS, entries__in=step.entries.all())
    if step.action in CLOCK_CHANGES:
        depends |= Q(action__in=[*CLOCK_CHANGES, Action.CLOCK_HELD, Action.CLOCK_RELEASED])
    if step.action == Action.CLOCK_STARTED:
        depends |= Q(action__in=_PLAY)
    if step.action == Action.HAND_FOR_HAND:
        # Going back a hand would forget which tables have played this one.
        depends |= Q(action__in=_PLAY if step.data["hand"] > 1 else [Action.BUSTED])
    if step.action == Action.DRAWN:
        depends |= Q(action__in=[Action.CLOCK_STARTED, Action.SEATED])
    if step.action == Action.PAID:
        depends |= Q(action=Action.REFUNDED, entries__in=step.entries.all())
    if step.action == Action.RESULTS_CORRECTED:
        depends |= Q(action__in=outcome.CORRECTIONS)
    if step.action == Action.RACED:
        depends |= Q(action__in=[*_PLAY, Action.RACED, Action.COUNTED], data__table=step.data["table"])
    later = LogEntry.objects.filter(event=step.event_id, pk__gt=step.pk, undone=False).order_by("pk")
    if left := _tables_left(step):
        # Nobody goes back to a table that has been broken or drawn again.
        closings = later.filter(action__in=[Action.TABLE_BROKEN, Action.MERGED])
        breaks = (one.pk for one in closings if left & {*one.data["tables"], one.data.get("table")})
        depends |= Q(action=Action.FINAL_TABLE) | Q(pk__in=list(breaks))
    return later.filter(depends).last()


def _tables_left(step: LogEntry) -> set[int]:
    """The tables that undoing the step would put somebody back at."""
    if step.action in MOVES:
        return {Spot(*origin).table for _, origin, _ in step.data["moves"]}
    if step.action == Action.BUSTED:
        return {step.data["table"]}
    if step.action == Action.CANCELLED and step.data["spot"]:
        return {Spot(*step.data["spot"]).table}
    return set()


def _unregister(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    entries.cancel(change, concerned[0], Entry.Why.NEVER_SEATED if concerned[0].paid_in else Entry.Why.REMOVED)


def _uncancel(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    [entry] = concerned
    entries.require_no_later_entry(change, entry)
    door.require_still_welcome(change, entry)
    if step.data["was"] == Entry.Status.ACTIVE:
        entries.make_room(change, entry, step)
    entry.status, entry.why_cancelled, entry.money_kept = step.data["was"], "", False
    entry.save()
    carry_over(change, entry)
    change.touch_players(field.waitlist(change.event))
    if step.data["spot"]:
        entries.give_chips(change, concerned, step.data["chips"])
        presence = Seat.Presence.PRESENT if entry.checked_in_at else Seat.Presence.EXPECTED
        seat = Seat(entry=entry, presence=presence, locked=step.data["locked"])
        seat.needs_count = change.event.is_running and not step.data.get("tracked", True)
        seats.fill(change, [(seat, Spot(*step.data["spot"]))], as_it_was=True)


def _uncheck(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    Entry.objects.filter(pk=concerned[0].pk).update(checked_in_at=None)
    if seat := room.seat_of(concerned[0]):
        seat.presence, seat.away_from = Seat.Presence.EXPECTED, change.event.played_by(change.now)
        seat.save()
        tables.touch(change, seat.table)


def _unpay(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    """The payment may have been carried over to a later entry."""
    payment = change.event.payments.filter(pk=step.data["payment"], reversal=None).first()
    entry = change.entry(payment.entry_id) if payment else concerned[0]
    payments.reverse(change, entry, payment)
    change.touch_players([entry])


def _unbuy(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    purchases.take_back(change, concerned[0], step)


def _send_out_again(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    comebacks.take_back(change, step, concerned[0])


def _unrace(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    races.take_back(change, step)


def _uncorrect(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    result_corrections.take_back(change, step)
    tables.touch_all(change)


def _void_payout(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    payouts.void(change, step.data["payout"])


def _undeal(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    change.event.deal = None


def _unseat(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    if change.event.is_running and field.in_play(change.event).count() == len(concerned):
        raise Refusal("That would leave nobody in play.")
    for seat in seats.vacate(change, [entry.pk for entry in concerned]).values():
        seats_mode.require_between_hands(seat)
    entries.take_chips_back(change, concerned)
    if step.action == Action.DRAWN:
        change.event.status = Event.Status.SIGN_UP


def _unmove(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    back = [plans.Move(entry, Spot(*target), Spot(*origin)) for entry, origin, target in step.data["moves"]]
    seats.move(change, back, as_it_was=True)
    # Most undone moves were never walked, so the players are where they were.
    Seat.objects.filter(
        entry__in=concerned, entry__checked_in_at__isnull=False, presence=Seat.Presence.EXPECTED
    ).update(presence=Seat.Presence.PRESENT)
    if step.action in (Action.FINAL_TABLE, Action.MERGED):
        table = tables.numbered(change, step.data["table"])
        table.size = max([step.data["size"], *table.seats.values_list("number", flat=True), *table.blocked])
        table.positions_data, table.hand_number = step.data["positions"], table.hand_number + 1
        tables.save(change, table)


def _unbust(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    by_id = {entry.pk: entry for entry in concerned}
    # Until the table deals again, the players of a tracked hand go back to waiting for the dealer's word.
    table = tables.numbered(change, step.data["table"])
    last = hands.latest(table)
    hand = last if last and last.number == step.data.get("hand") and not last.final else None
    if hand:
        tables.open_table(change, table, as_it_was=True)
        tables.touch(change, table)
    for was in step.data["was"]:
        entry = by_id[was["entry"]]
        voided = entry.log.filter(action=Action.CHIPS_VOIDED, pk__gt=step.pk)
        entry.chips = chips = max(0, was["chips"] - sum(one.data["chips"] for one in voided))
        entries.require_no_later_entry(change, entry)
        try:
            entries.make_room(change, entry, step)
            seat = Seat(
                entry=entry, presence=Seat.Presence.PRESENT, locked=was["locked"], deals=was["deals"], hand=hand
            )
            seat.needs_count = not was.get("tracked", True)
            seats.fill(change, [(seat, Spot(*was["spot"]))], as_it_was=True)
        except Refusal as refusal:
            raise Refusal(f"{refusal.message} {_PUT_BACK}") from refusal
        results.remove_bust(change, entry, chips)
        if why := busts.chips_left_play(step, entry):
            ChipChange.objects.create(entry=entry, amount=chips, why=why, at=change.now)


def _unpenalise(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    penalties.withdraw(change, step.data["penalty"])


def _give_chips_back(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    seat = removals.playing_seat(change, concerned[0])
    seats_mode.require_between_hands(seat)
    entries.adjust_chips(change, seat.entry, step.data["chips"], ChipChange.Why.PENALTY)
    tables.touch(change, seat.table)


def _back_to_waitlist(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    _unseat(change, step, concerned)
    Entry.objects.filter(pk=concerned[0].pk).update(status=Entry.Status.WAITING, called_at=None)
    change.touch_players(field.waitlist(change.event))


def _restore_clock(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    clock.restore(change, step)
    if step.action == Action.CLOCK_STARTED:
        for table in change.event.tables.filter(is_open=True):
            table.positions = table.positions and replace(table.positions, dealt=False)
            tables.save(change, table)


def _reopen(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    results.reopen(change, step)
    prize_deals.keep_on_reopening(change)
    for table in change.event.tables.exclude(seats=None):
        if other := tables.borrower(change, table):
            change.rule = (
                f"{other.name} has table {table.number}, so nobody can sit down there. "
                "To change places or prizes, finish the event and choose Correct the results."
            )
        else:
            tables.open_table(change, table, as_it_was=True)


# A call from the waitlist is not here: it stands unless the place is needed. See `entries.make_room`.
_TAKE_BACK: dict[Action, Callable[[EventChange, LogEntry, list[Entry]], None]] = {
    Action.REGISTERED: _unregister,
    Action.INVITED: _unregister,
    Action.WAITLISTED: _unregister,
    Action.CANCELLED: _uncancel,
    Action.CHECKED_IN: _uncheck,
    Action.PAID: _unpay,
    Action.BOUGHT: _unbuy,
    Action.BOUGHT_BACK: _send_out_again,
    Action.REINSTATED: _send_out_again,
    Action.RACED: _unrace,
    Action.RESULTS_CORRECTED: _uncorrect,
    Action.PAID_OUT: _void_payout,
    Action.DEAL_MADE: _undeal,
    Action.DRAWN: _unseat,
    Action.SEATED: _unseat,
    Action.BUSTED: _unbust,
    Action.FINISHED: _reopen,
    Action.PENALISED: _unpenalise,
    Action.CHIPS_FORFEITED: _give_chips_back,
    Action.TAKEN_OVER: _back_to_waitlist,
    # These only gather their effects.
    **dict.fromkeys(
        (Action.LAPSED, Action.BURST_REMOVED, Action.ALTERNATES_RELEASED, Action.FIELD_PAID), lambda *_: None
    ),
    **dict.fromkeys(MOVES, _unmove),
    **dict.fromkeys(CLOCK_CHANGES, _restore_clock),
}
