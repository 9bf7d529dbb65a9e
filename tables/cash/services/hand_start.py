"""Beginning a hand, in either mode."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules_engine.cash.dealt_in import Deal, setup_for
from rules_engine.errors import Refusal
from rules_engine.room import button
from tables.cash.selectors import cash_table
from tables.cash.services import collection
from tables.dealer.services import seats_mode
from tables.hands.selectors import hands
from tables.hands.services import start
from tables.models import EventTable, Hand, Seat
from tables.seating.selectors import at_table
from tables.seating.services import tables
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.models import Action


def deal(change: EventChange, table: EventTable, seen_hand: int) -> str:
    if seen_hand != table.hand_number:
        raise Refusal("The hand has already been dealt, or the button moved. Look again.")
    last = hands.latest(table)
    if last and last.is_live:
        raise Refusal("Finish the hand that is being played first.")
    _, said = deal_to(change, table, last, at_table.seats(table), {})
    return said


def deal_to(
    change: EventChange, table: EventTable, last: Hand | None, sitting: list[Seat], since: Mapping[int, int]
) -> tuple[Hand | None, str]:
    """Returns the hand, which seats mode does not track, and what to tell the dealer.

    For a hand that is reported late, `sitting` were there at its time, and `since` has chips that came later.
    """
    event, seats = change.event, {seat.number: seat for seat in sitting or at_table.seats(table)}
    coming, before = cash_table.coming(event, table, seats.values()), table.positions_data
    if not table.in_action_mode:
        _begin(change, table, coming, seats, before=before)
        worth = change.venue.worth
        said = [f"Take {worth(coming.collection)} from seat {coming.positions.button}."] * bool(coming.collection)
        said += [f"Seat {seat} posts {worth(event.stake.big_blind)}." for seat in sorted(coming.posts)]
        return None, " ".join(said)
    number = last.number + 1 if last else 1
    _begin(change, table, coming, seats, hand=number)
    stacks = {number: seat.entry.chips - since.get(seat.entry_id, 0) for number, seat in seats.items()}
    setup = setup_for(event.stake, coming, stacks, two_left=field.count_in_play(event) == 2)
    hand = Hand(
        table=table,
        number=number,
        level=1,
        collection=coming.collection,
        rules_data=event.rulebook.betting.model_dump(mode="json"),
        seating=[[player.seat, seats[player.seat].entry_id] for player in setup.players],
        positions_before=before,
    )
    start.begin(change, hand, setup)
    return hand, ""


def take_back(change: EventChange, table: EventTable, seen_hand: int) -> str:
    """Seats mode's undo, for a "Next hand" that no hand followed."""
    dealt = cash_table.undoable_deal(table)
    if seen_hand != table.hand_number or dealt is None:
        raise Refusal(
            "Only the last “Next hand” can be taken back, and only until somebody buys in, tops up or leaves."
        )
    collection.give_back(change, table, dealt)
    table.positions_data, table.hand_number = dealt.data["before"], table.hand_number + 1
    table.save()
    dealt.undone = True
    dealt.save()
    change.log(Action.UNDONE, undid=dealt.pk)
    return f"Give the collection back to seat {dealt.data['seat']}."


def set_button(change: EventChange, table: EventTable, seat: int, seen_hand: int) -> str:
    """For the coming hand."""
    tables.require_seat(table, seat)
    if seen_hand != table.hand_number:
        raise Refusal("The button has just been moved by somebody else. Look again.")
    if table.hands.filter(status=Hand.Status.LIVE).exists():
        raise Refusal("A hand is being played. Undo back to its deal to move the button.")
    seats = list(table.seats.select_related("entry"))
    was = cash_table.coming(change.event, table, seats).positions.button
    if was != seat:
        table.positions = replace(button.from_button(seat, seats_mode.occupied(table), dealt=False), button=seat)
        table.hand_number += 1
        table.save()
        seat = cash_table.coming(change.event, table, seats).positions.button
        change.log(Action.BUTTON_SET, table=table.number, seat=seat)
    return f"The next hand's button is on seat {seat}."


def _begin(change: EventChange, table: EventTable, coming: Deal, seats: dict[int, Seat], **data: Any) -> None:
    taken = collection.take(change, table, coming, seats[coming.positions.button])
    changed = [seat for number, seat in seats.items() if seat.owes_blind != (number in coming.owing)]
    data |= {"collected": taken.pk, "blinds": [[s.number, s.entry_id, s.owes_blind, s.posts] for s in changed]}
    for seat in changed:
        seat.owes_blind, seat.posts = not seat.owes_blind, False
    Seat.objects.bulk_update(changed, ["owes_blind", "posts"])
    seats_mode.begin_hand(change, table, seats.values(), coming.positions, turn=table.hand_number + 1, **data)
