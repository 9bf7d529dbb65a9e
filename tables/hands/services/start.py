"""Dealing a hand."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind
from rules_engine.hands.next_deal import Stakes, setup_for
from rules_engine.hands.setup import Setup
from rules_engine.structure import short_blinds, variants
from rules_engine.structure.blinds import Level, Stage, length
from rules_engine.structure.clock import Clock
from tables.dealer.services import seats_mode
from tables.floor.services import busts
from tables.hands.selectors import hands
from tables.hands.services import end
from tables.mixed import services as mixed
from tables.models import EventTable, Hand, Seat
from tables.seating.selectors import at_table
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.events.selectors import past_clock
from tournaments.models import ChipChange, sql

FIRST_TAP_WITHIN = timedelta(minutes=2)  # of a hand's deal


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
    stakes, stage = _stakes(change, table, len(seats))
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
    counted = mixed.deal(change, table, stage, len(seats))
    sent_out = seats_mode.begin_hand(change, table, seats, positions, hand=number, **counted)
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
        level=change.event.structure.level_number(stage),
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


def _stakes(change: EventChange, table: EventTable, players: int) -> tuple[Stakes, int]:
    """Also returns the level's stage."""
    event = change.event
    clock = past_clock.at(event, change.ask.made_at) if change.ask.made_at else event.clock.at(change.now)
    stage = _stage_in_force(change, clock)
    variant, level = mixed.to_deal(change, table, stage, players)
    assert variant.game and variant.limit
    chip = clock.structure.smallest_chip(stage)
    return Stakes(variant.game, variant.limit, AnteKind(event.ante_kind), level, event.spread_big_blinds, chip), stage


def _stage_in_force(change: EventChange, clock: Clock) -> int:
    """A hand's first fact comes some time after its deal, which may have been just before a break or stud."""
    rules, earlier = change.event.rulebook.timing, max(clock.stage - 1, 0)
    stage, before = (clock.structure.stage(index, rules.past_last_level) for index in (clock.stage, earlier))
    may_be_earlier = change.ask.made_at is not None and isinstance(before, Level)
    if isinstance(stage, Level):
        has_just_begun = may_be_earlier and length(stage) - clock.remaining < FIRST_TAP_WITHIN
        if not (has_just_begun and _is_untracked(stage) and not _is_untracked(before)):
            return clock.stage
        change.warn(f"{stage.game} has begun, and is not tracked. Only a hand that was dealt before it can be entered.")
        return earlier
    if not may_be_earlier:
        raise Refusal("The break is on. Deal when the next level starts.", rules.cite("new_level"))
    change.warn("The break is on. Only a hand that was dealt before it can be entered.", rules.cite("new_level"))
    return earlier


def _is_untracked(stage: Stage) -> bool:
    return isinstance(stage, Level) and bool(stage.game) and not variants.named(stage.game).is_tracked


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
