"""What the floor can do."""

from rules_engine.errors import Refusal
from tables.bounties.services import knockouts
from tables.cage.services import purchases
from tables.core.inputs import Stacks, read_spot
from tables.core.views.common import event_tap
from tables.floor import inputs
from tables.floor.services import comebacks, ending, stacks
from tables.seating.services import floor_plan, halts, seats, suggestions, tables
from tournaments.core.change import EventChange
from tournaments.core.inputs.common import Nothing
from tournaments.events.services import clock, formats, schedule
from tournaments.models import Power

floor_tap = event_tap(Power.FLOOR, "floor")


@floor_tap
def draw(change: EventChange, sent: inputs.Draw) -> str:
    return seats.draw(change, everyone=sent.everyone)


@event_tap(Power.FLOOR, "floor", goto="floor")
def draw_by_cards(change: EventChange, sent: inputs.DrawByCards) -> str:
    typed = {}
    for row in sent.rows:
        if row.spot:
            entry = change.entry(row.entry())
            numbers = "".join(c if c.isdecimal() else " " for c in row.spot).split()
            if len(numbers) != 2:
                raise Refusal(f"{entry.name}: type the table and then the seat, like 2-7.")
            typed[entry.pk] = read_spot("-".join(numbers))
    if not typed:
        raise Refusal("Type at least one seat, or let Floorcall draw them from the floor page.")
    return seats.draw(change, everyone=sent.everyone, typed=typed, word=sent.word)


@floor_tap
def start(change: EventChange, sent: Nothing) -> str:
    return clock.start(change)


@floor_tap
def draw_and_start(change: EventChange, sent: Nothing) -> str:
    return f"{seats.draw(change, everyone=True)} {clock.start(change)}"


@floor_tap
def pause(change: EventChange, sent: Nothing) -> str:
    return clock.pause(change)


@floor_tap
def resume(change: EventChange, sent: Nothing) -> str:
    return clock.resume(change)


@floor_tap
def shift(change: EventChange, sent: inputs.Shift) -> str:
    return clock.shift(change, sent.minutes * (-60 if sent.take else 60), sent.seen)


@floor_tap
def jump(change: EventChange, sent: inputs.Jump) -> str:
    return clock.jump(change, sent.stage, sent.seen)


@floor_tap
def hand_for_hand(change: EventChange, sent: inputs.HandForHand) -> str:
    if sent.decline:
        return halts.decline_hand_for_hand(change)
    if sent.end:
        return halts.end(change)
    return halts.call_next_hand(change, sent.seen())


@floor_tap
def optional_break(change: EventChange, sent: inputs.OptionalBreak) -> str:
    return (floor_plan.take_break if sent.take else clock.skip_break)(change, sent.stage)


@floor_tap
def announce(change: EventChange, sent: inputs.Announcement) -> str:
    return formats.announce(change, sent.text)


@floor_tap
def extend_waitlist(change: EventChange, sent: inputs.Minutes) -> str:
    return schedule.extend_waitlist(change, sent.minutes)


@floor_tap
def playing_dealer(change: EventChange, sent: inputs.PlayingDealer) -> str:
    return seats.set_dealing(change, change.entry(sent.entry), deals=sent.deals)


@floor_tap
def entry_window(change: EventChange, sent: inputs.Opening) -> str:
    return schedule.override_entry(change, is_open=sent.open)


@floor_tap
def accept(change: EventChange, sent: inputs.Acceptance) -> str:
    choices = [(row.entry, row.spot) for row in sent.rows]
    return suggestions.accept(change, sent.seen, choices or None)


@floor_tap
def dismiss(change: EventChange, sent: inputs.Dismissal) -> str:
    return suggestions.restore(change) if sent.restore else suggestions.dismiss(change, sent.seen)


@floor_tap
def move(change: EventChange, sent: inputs.Move) -> str:
    entry = change.entry(sent.entry)
    return seats.move_one(change, entry, sent.seen, sent.spot)


@floor_tap
def seat(change: EventChange, sent: inputs.Seating) -> str:
    entry = change.entry(sent.entry)
    spot = seats.seat_late(change, entry, sent.spot, sent.word)
    return f"{entry.name} takes {spot}."


@floor_tap
def lock(change: EventChange, sent: inputs.Lock) -> str:
    return seats.lock_seat(change, change.entry(sent.entry), locked=sent.locked)


@floor_tap
def block(change: EventChange, sent: inputs.Block) -> str:
    return tables.block_seat(change, sent.table, sent.seat, blocked=sent.blocked)


@floor_tap
def hold(change: EventChange, sent: inputs.Hold) -> str:
    return tables.hold(change, sent.table, held=sent.held)


@floor_tap
def correct_stacks(change: EventChange, sent: inputs.CorrectedStacks) -> str:
    table = tables.in_play(change, sent.table)
    return stacks.correct(change, table, sent.counted(change), from_tray=sent.from_tray)


@floor_tap
def break_order(change: EventChange, sent: inputs.BreakOrder) -> str:
    return floor_plan.set_break_order(change, sent.table, sent.position)


@floor_tap
def add_table(change: EventChange, sent: Nothing) -> str:
    return floor_plan.add_table(change)


@floor_tap
def room(change: EventChange, sent: inputs.Room) -> str:
    return floor_plan.set_room(change, sent.keep_open, sent.auto_accept)


@floor_tap
def knockout(change: EventChange, sent: inputs.Knockout) -> str:
    return knockouts.credit(change, change.entry(sent.entry), [change.entry(winner) for winner in sent.by])


@floor_tap
def reinstate(change: EventChange, sent: inputs.Reinstatement) -> str:
    entry = change.entry(sent.entry)
    return comebacks.reinstate(change, entry, sent.chips, sent.spot)


@floor_tap
def sales(change: EventChange, sent: inputs.Opening) -> str:
    return purchases.close_sales(change, closed=not sent.open)


@floor_tap
def finish(change: EventChange, sent: Nothing) -> str:
    return ending.finish(change)


@event_tap(Power.FLOOR, "floor", goto="floor")
def finish_by_chips(change: EventChange, sent: Stacks) -> str:
    return ending.finish_by_chips(change, sent.counted(change))
