"""Dealing a hand."""

from collections.abc import Mapping
from dataclasses import replace

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands.next_deal import Stakes, setup_for
from rules_engine.hands.setup import Setup
from rules_engine.structure import short_blinds
from rules_engine.structure.blinds import Level
from rules_engine.structure.clock import Clock
from tables.dealer.services import seats_mode
from tables.floor.services import busts
from tables.hands.selectors import hands
from tables.hands.services import end
from tables.models import EventTable, Hand, Seat
from tables.seating.selectors import at_table
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.events.selectors import past_clock
from tournaments.models import ChipChange, sql


def deal(change: EventChange, table: EventTable, seen_hand: int) -> str:
    if seen_hand != table.hand_number:
        raise Refusal("The hand has already been dealt, or the button moved. Look again.")
    if not table.in_action_mode:
        raise Refusal("This table is in seats mode.")
    last = hands.latest(table)
    if last and last.is_live:
        raise Refusal("Finish the hand that is being played first.")
    _, said = deal_to(change, table, last, at_table.seats(table), {})
    return said


def deal_to(
    change: EventChange, table: EventTable, last: Hand | None, seats: list[Seat], since: Mapping[int, int]
) -> tuple[Hand | None, str]:
    """Returns the hand, unless forfeits left too few players, and what to tell the dealer.

    For a hand that reaches the server late, `seats` are those of its time, and `since` has chips that came later.
    """
    seats_mode.require_may_deal(change, table)
    stakes, level = _stakes(change)
    ready = _ready_seats(change, table, seats, last)
    assert table.positions is not None  # two seated players always have a button
    stacks = {number: seat.entry.chips - since.get(seat.entry_id, 0) for number, seat in ready.items()}
    newcomers = [number for number, seat in ready.items() if seat.from_waitlist]
    forfeits = short_blinds.before_the_deal(table.positions, stacks, stakes.level, change.event.rulebook, newcomers)
    said = " ".join(busts.take_out(change, ready.pop(number), ChipChange.Why.FORFEIT) for number in forfeits.chips)
    if said:
        change.rule = forfeits.rule
        table.refresh_from_db()
    if forfeits.positions is None:
        return None, said
    before, positions, number = table.positions_data, forfeits.positions, last.number + 1 if last else 1
    sent_out = seats_mode.begin_hand(change, table, seats, positions, hand=number)
    penalised = {number for number, seat in ready.items() if seat.entry_id in sent_out}
    if ready.keys() - positions.waiting <= penalised:
        raise Refusal(
            "Everybody here is serving a penalty, so nobody could win a hand. Call the floor.",
            change.event.rulebook.betting.cite("penalised"),
        )
    setup = setup_for(
        stakes,
        positions,
        {number: stacks[number] for number in ready},
        {number for number, seat in ready.items() if not seat.is_present},
        two_left=len(ready) == 2 and field.count_in_play(change.event) == 2,
        penalised=penalised,
    )
    hand = Hand(
        table=table,
        number=number,
        level=level,
        rules_data=change.event.rulebook.betting.model_dump(mode="json"),
        seating=[[player.seat, ready[player.seat].entry_id] for player in setup.players],
        positions_before=before,
    )
    begin(change, hand, setup)
    return hand, said


def deal_again(change: EventChange, misdealt: Hand, stacks: dict[int, int]) -> None:
    """After a misdeal: the same players, button, blinds and level."""
    setup = misdealt.setup
    again = Hand(
        table=misdealt.table,
        number=misdealt.number + 1,
        level=misdealt.level,
        collection=misdealt.collection,
        rules_data=misdealt.rules_data,
        seating=misdealt.seating,
        positions_before=misdealt.positions_before,
    )
    begin(change, again, replace(setup, players=tuple(replace(p, stack=stacks[p.seat]) for p in setup.players)))


def begin(change: EventChange, hand: Hand, setup: Setup) -> None:
    hand.setup_data, hand.started_at = setup.to_json(), change.ask.made_at or change.now
    sql.insert(hand)
    end.hold(hand)
    end.settle_if_over(change, hand, hand.played())  # as when all but one are away


def _stakes(change: EventChange) -> tuple[Stakes, int]:
    """Also returns the level's number."""
    event = change.event
    clock = past_clock.at(event, change.ask.made_at) if change.ask.made_at else event.clock.at(change.now)
    stage, level = _level_in_force(change, clock)
    chip = clock.structure.smallest_chip(stage)
    stakes = Stakes(
        Game(event.game), Limit(event.limit), AnteKind(event.ante_kind), level, event.spread_big_blinds, chip
    )
    return stakes, clock.structure.level_number(stage)


def _level_in_force(change: EventChange, clock: Clock) -> tuple[int, Level]:
    """A hand's first fact comes some time after its deal, which may have been just before a break."""
    rules = change.event.rulebook.timing
    stage = clock.structure.stage(clock.stage, rules.past_last_level)
    if isinstance(stage, Level):
        return clock.stage, stage
    before = clock.structure.stage(max(clock.stage - 1, 0), rules.past_last_level)
    if change.ask.made_at is None or not isinstance(before, Level):
        raise Refusal("The break is on. Deal when the next level starts.", rules.cite("new_level"))
    change.warn("The break is on. Only a hand that was dealt before it can be entered.", rules.cite("new_level"))
    return clock.stage - 1, before


def _ready_seats(change: EventChange, table: EventTable, seats: list[Seat], last: Hand | None) -> dict[int, Seat]:
    if last and (out := hands.seats(last)):
        raise Refusal(f"{out[0].entry.name} has no chips. Confirm the bust, or count their stack.")
    for seat in seats:
        if seat.needs_count and seat.is_present:
            raise Refusal(f"Count {seat.entry.name}'s chips first.")
        if seat.is_present and change.event.wants_receipts and not seat.entry.receipt_seen:
            change.forbid(f"See {seat.entry.name}'s receipt first.", change.event.rulebook.money.cite("receipts"))
        # The final table starts with everybody.
        if seat.hand_id and not Seat.objects.filter(table__event=table.event_id).exclude(table=table).exists():
            raise Refusal(f"Wait for {seat.entry.name}, who is finishing a hand at another table.")
    ready = {seat.number: seat for seat in seats if seat.can_be_dealt}
    if len(ready) < 2:
        raise Refusal("A hand needs two players at the table.")
    return ready
