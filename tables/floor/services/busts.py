"""Busts: recording them, having one confirmed for the desk, and putting a player back."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules_engine.errors import Code, Refusal
from rules_engine.hands.next_deal import ranking_stack
from rules_engine.room.button import clockwise
from rules_engine.room.seating import MAX_SEATS
from tables.bounties.services import knockouts
from tables.dealer.services import seats_mode
from tables.hands.selectors import hands
from tables.history.phrases import listed
from tables.models import EventTable, Seat
from tables.reports.selectors import reports
from tables.reports.services import closing
from tables.seating.selectors import room, rounds
from tables.seating.services import seats, tables
from tournaments.core.change import Blocked, EventChange, Remedy
from tournaments.entries.selectors import field, reentries
from tournaments.entries.services import entries
from tournaments.events.selectors import past_clock
from tournaments.events.services import clock
from tournaments.models import Action, ChipChange, Entry, LogEntry
from tournaments.results.services import results


def bust(
    change: EventChange,
    table: EventTable,
    stacks: Mapping[int, int | None],
    by: Sequence[int] = (),
    apart: Mapping[int, Sequence[int]] | None = None,
) -> str:
    """`stacks` has each entry that went out on one hand, with its stack if there were several.

    They were knocked out `by` the same players, but for any whose own winners are named `apart`.
    """
    event = change.event
    if not event.is_running:
        raise Refusal(
            "The clock has not started, so nobody can be out. Cancel the entry instead.", code=Code.NOT_STARTED
        )
    if not stacks:
        raise Refusal("Choose who is out.")
    if stacks.keys() <= {seat.entry_id for seat in hands.unconfirmed(table)}:
        return confirm(change, table)
    taken = [seats_mode.seat_at(change, table, entry_id) for entry_id in stacks]
    for seat in taken:
        seats_mode.require_between_hands(seat)
    busted = [seat.entry for seat in taken]
    if len(busted) >= field.count_in_play(event) or 1 < len(busted) == table.seats.count():
        raise Refusal("Somebody must have won the hand, so not everybody can be out.")
    # Whoever records it, a bust that its player reported takes its place from that report.
    if report := reports.waiting_bust(busted[0]) if len(busted) == 1 else None:
        closing.date_from(change, report)
    hand_for_hand = clock.hand_for_hand_of(change)
    was_hand_for_hand = change.ask.is_late and past_clock.hand_for_hand(event, change.happened_at)
    by_stack = (hand_for_hand or was_hand_for_hand) and event.rulebook.placing.across_tables == "by_stack"
    if (len(busted) > 1 or by_stack) and (blank := next((entry for entry in busted if not stacks[entry.pk]), None)):
        asked = f"Enter the stack that {blank.name} had."
        rule = event.rulebook.placing.cite("across_tables" if by_stack else "same_hand_stack")
        raise (
            Blocked(asked, rule, Remedy.STACK, code=Code.NEEDS_STACK)
            if len(busted) == 1
            else Refusal(asked, rule, code=Code.NEEDS_STACK)
        )
    if hand_for_hand and rounds.logged_this_hand(event, Action.BUSTED, table.number):
        # Taken one at a time they would tie, as if at different tables.
        raise Refusal(
            "This table has already reported a bust on this hand. Undo it and report them together, with their "
            "stacks. If this was a later hand, the floor has to call that hand first.",
            event.rulebook.placing.cite("same_hand_stack"),
            code=Code.HAND_FOR_HAND,
        )
    winners = _winners(change, table, by)
    if not winners and report and report.by and report.by.entered_at:
        winners = [report.by]
    own = {pk: _winners(change, table, theirs) for pk, theirs in (apart or {}).items()}
    if set(winners).union(*own.values()) & set(busted):
        raise Refusal("A player who is out cannot have won the hand.")
    tracked = _take_tracked_stacks(change, taken)
    around, had = knockouts.from_the_button(change, table), {pk: stack or 0 for pk, stack in stacks.items()}
    said = _record(change, table, busted, had, given_up=list(tracked), from_button=around)
    said += f" Take their {sum(tracked.values()):,} chips out of play." * bool(tracked)
    for entry in busted:
        if theirs := own.get(entry.pk, winners):
            results.credit_knockout(change, entry, knockouts.in_order(theirs, around))
    return said + knockouts.award(change, busted)


def _winners(change: EventChange, table: EventTable, entry_ids: Sequence[int]) -> list[Entry]:
    return [_winner(change, table, entry_id) for entry_id in dict.fromkeys(entry_ids)]


def _winner(change: EventChange, table: EventTable, entry_id: int) -> Entry:
    """By the time that a late bust arrives, whoever won the hand may be out as well."""
    if change.ask.is_late and (entry := change.entry(entry_id)).status == Entry.Status.BUSTED:
        return entry
    return seats_mode.seat_at(change, table, entry_id).entry


def _take_tracked_stacks(change: EventChange, taken: list[Seat]) -> dict[int, int]:
    """No hand has given these chips to anybody, so they leave play with their player. Returns them by entry."""
    holders = [seat.entry for seat in taken if seat.is_tracked and seat.entry.chips]
    if holders and (change.ask.can_confirm or change.ask.is_through_api):  # a program may be ahead of the tablet
        change.warn(
            f"{listed([f'{entry.name} still has {entry.chips:,}' for entry in holders], MAX_SEATS)}. "
            "A bust now takes those chips out of play.",
            "If they were lost in a hand, enter that hand instead, so that its winner gets them.",
            code=Code.CHIPS_LEFT,
        )
    for entry in holders:
        ChipChange.objects.create(entry=entry, amount=-entry.chips, why=ChipChange.Why.GIVEN_UP, at=change.now)
    return {entry.pk: entry.chips for entry in holders}


def give_up(change: EventChange, table: EventTable, entry_id: int, counted: int | None) -> str:
    """A player hands in what they have left, to re-enter with a full stack. `counted` is for a stack not tracked."""
    event, seat = change.event, seats_mode.seat_at(change, table, entry_id)
    entry = seat.entry
    seats_mode.require_between_hands(seat)
    if not event.is_running:
        raise Refusal(
            "The clock has not started, so nobody can be out. Cancel the entry instead.", code=Code.NOT_STARTED
        )
    if field.count_in_play(event) == 1:
        raise entries.last_player_in(change.event, entry)
    if not seat.is_tracked:
        if not counted:
            raise Refusal(f"Count {entry.name}'s chips. If there are none, record a bust instead.")
        seats_mode.require_possible_stack(change, counted)
        entry.chips = counted
    chips = entry.chips
    said = f"{take_out(change, seat, ChipChange.Why.GIVEN_UP)} Take their {chips:,} chips out of play."
    if refusal := reentries.reentry_refusal(event, entry.player_id) if event.entry_open else "Entry has closed.":
        change.warn(f"{entry.name} could not come back. {refusal}", event.rulebook.entries.cite("one_entry"))
    return said


def chips_left_play(bust: LogEntry, entry: Entry) -> str:
    """The ledger's reason, if the bust took the player's stack out of play."""
    return str(bust.data.get("why") or ChipChange.Why.GIVEN_UP * (entry.pk in bust.data.get("given_up", ())))


def confirm(change: EventChange, table: EventTable) -> str:
    """Everybody whom a tracked hand left with no chips is out, placed by the stacks that they had."""
    taken = hands.unconfirmed(table)
    hand = taken[0].hand if taken else None
    if hand is None or (result := hand.outcome) is None:
        raise Refusal("Nobody's bust is waiting to be confirmed.")
    if len(taken) >= field.count_in_play(change.event):
        raise Refusal(
            "That would leave nobody in play. Call the floor, who can finish the event or undo what came after."
        )
    outs = {hand.entries[knockout.seat]: knockout for knockout in result.knockouts}
    after_ante = change.event.rulebook.placing.same_hand_stack == "after_ante"
    stacks = {seat.entry_id: ranking_stack(outs[seat.entry_id], after_ante=after_ante) for seat in taken}
    for seat in taken:
        winners = [hand.entries[winner] for winner in outs[seat.entry_id].by]
        results.set_knockout(seat.entry, knockouts.in_order(field.by_ids(winners), winners))
    busted = [seat.entry for seat in taken]
    around = [hand.entries[number] for number in clockwise(hand.entries, hand.setup.button_seat)]
    said = _record(change, table, busted, stacks, hand=hand.number, from_button=around)
    return said + knockouts.award(change, busted)


def take_out(change: EventChange, seat: Seat, why: ChipChange.Why) -> str:
    """The player is out now, in no hand, and their chips leave play."""
    entry = seat.entry
    ChipChange.objects.create(entry=entry, amount=-entry.chips, why=why, at=change.now)
    return _record(change, seat.table, [entry], {entry.pk: entry.chips}, why=why)


def _record(change: EventChange, table: EventTable, busted: list[Entry], stacks: Mapping[int, int], **data: Any) -> str:
    freed = seats.vacate(change, stacks.keys())
    was = [
        {
            "entry": entry.pk,
            "spot": freed[entry.pk].spot,
            "locked": freed[entry.pk].locked,
            "deals": freed[entry.pk].deals,
            "tracked": freed[entry.pk].is_tracked,
            "chips": entry.chips,
        }
        for entry in busted
    ]
    change.log(Action.BUSTED, busted, table=table.number, was=was, stacks=list(stacks.items()), **data)
    tables.note_vacated(change, table, [seat.number for seat in freed.values() if seat.table == table])
    results.add_busts(change, busted, stacks, None if "why" in data else table.number)
    return f"{listed([entry.name for entry in busted], MAX_SEATS)} {'is' if len(busted) == 1 else 'are'} out."


def claim(change: EventChange, entry: Entry, *, claimed: bool) -> str:
    """The desk asks the table whether a player is out; the table can answer that they are not."""
    seat = room.seat_of(entry)
    if seat is None or not change.event.is_running:
        raise Refusal(f"{entry.name} is not in play.")
    if entry.bust_claimed == claimed:
        raise Refusal(f"The table has {'already' if claimed else 'not'} been asked about {entry.name}.")
    entry.bust_claimed = claimed
    entry.save()
    change.log(Action.BUST_CLAIMED if claimed else Action.BUST_DENIED, [entry], table=seat.table.number)
    if claimed:
        return f"Table {seat.table.number} and the floor are asked to confirm that {entry.name} is out."
    return f"{entry.name} is still in."
