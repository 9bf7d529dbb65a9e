"""What the floor can do."""

from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot
from rules_engine.structure.blinds import MAX_CHIPS, MAX_MINUTES
from tables.cage.services import purchases
from tables.core.views.common import event_tap, read_spot
from tables.dealer.views.dealer import read_stacks
from tables.desk.views.desk import read_word
from tables.floor.services import comebacks, ending, stacks
from tables.seating.services import floor_plan, halts, seats, suggestions, tables
from tournaments.core.change import EventChange
from tournaments.core.posted import Posted, whole_number
from tournaments.events.services import clock, formats, schedule
from tournaments.models import Action, Power
from tournaments.results.services import results

floor_tap = event_tap(Power.FLOOR, "floor")


@floor_tap
def draw(change: EventChange, posted: Posted) -> str:
    return seats.draw(change, everyone=posted.flag("everyone"))


@event_tap(Power.FLOOR, "floor", goto="floor")
def draw_by_cards(change: EventChange, posted: Posted) -> str:
    typed = {}
    for entry_id, text in posted.rows("entry", "spot"):
        if text:
            entry = change.entry(whole_number(entry_id, "the entry"))
            numbers = "".join(c if c.isdecimal() else " " for c in text).split()
            if len(numbers) != 2:
                raise Refusal(f"{entry.name}: type the table and then the seat, like 2-7.")
            typed[entry.pk] = read_spot("-".join(numbers))
    if not typed:
        raise Refusal("Type at least one seat, or let Floorcall draw them from the floor page.")
    return seats.draw(change, everyone=posted.flag("everyone"), typed=typed, word=read_word(posted))


@floor_tap
def start(change: EventChange, posted: Posted) -> str:
    return clock.start(change)


@floor_tap
def pause(change: EventChange, posted: Posted) -> str:
    return clock.pause(change)


@floor_tap
def resume(change: EventChange, posted: Posted) -> str:
    return clock.resume(change)


@floor_tap
def shift(change: EventChange, posted: Posted) -> str:
    minutes = posted.number("minutes", 1, MAX_MINUTES)
    return clock.shift(change, minutes * (-60 if posted.flag("take") else 60), posted.number("seen"))


@floor_tap
def jump(change: EventChange, posted: Posted) -> str:
    return clock.jump(change, posted.number("stage"), posted.number("seen"))


@floor_tap
def hand_for_hand(change: EventChange, posted: Posted) -> str:
    if posted.flag("decline"):
        return halts.decline_hand_for_hand(change)
    if posted.flag("end"):
        return halts.end(change)
    return halts.call_next_hand(change, posted.number("seen"))


@floor_tap
def optional_break(change: EventChange, posted: Posted) -> str:
    return (floor_plan.take_break if posted.flag("take") else clock.skip_break)(change, posted.number("stage"))


@floor_tap
def announce(change: EventChange, posted: Posted) -> str:
    return formats.announce(change, posted.text("text"))


@floor_tap
def extend_waitlist(change: EventChange, posted: Posted) -> str:
    return schedule.extend_waitlist(change, posted.number("minutes", 1, MAX_MINUTES))


@floor_tap
def playing_dealer(change: EventChange, posted: Posted) -> str:
    return seats.set_dealing(change, change.entry(posted.number("entry")), deals=posted.flag("deals"))


@floor_tap
def entry_window(change: EventChange, posted: Posted) -> str:
    return schedule.override_entry(change, is_open=posted.flag("open"))


@floor_tap
def accept(change: EventChange, posted: Posted) -> str:
    choices: list[tuple[int, Spot]] = [
        (whole_number(entry, "the player"), read_spot(spot)) for entry, spot in posted.rows("entry", "spot")
    ]
    return suggestions.accept(change, posted.text("seen"), choices or None)


@floor_tap
def dismiss(change: EventChange, posted: Posted) -> str:
    return suggestions.restore(change) if posted.flag("restore") else suggestions.dismiss(change, posted.text("seen"))


@floor_tap
def move(change: EventChange, posted: Posted) -> str:
    entry = change.entry(posted.number("entry"))
    return seats.move_one(change, entry, read_spot(posted.text("seen")), read_spot(posted.text("spot")))


@floor_tap
def seat(change: EventChange, posted: Posted) -> str:
    entry = change.entry(posted.number("entry"))
    spot = seats.seat_late(change, entry, _chosen_spot(posted), read_word(posted))
    return f"{entry.name} takes {spot}."


@floor_tap
def lock(change: EventChange, posted: Posted) -> str:
    return seats.lock_seat(change, change.entry(posted.number("entry")), locked=posted.flag("locked"))


@floor_tap
def block(change: EventChange, posted: Posted) -> str:
    return tables.block_seat(change, posted.number("table"), posted.number("seat"), blocked=posted.flag("blocked"))


@floor_tap
def hold(change: EventChange, posted: Posted) -> str:
    return tables.hold(change, posted.number("table"), held=posted.flag("held"))


@floor_tap
def correct_stacks(change: EventChange, posted: Posted) -> str:
    table = tables.in_play(change, posted.number("table"))
    return stacks.correct(change, table, read_stacks(posted), from_tray=posted.flag("from_tray"))


@floor_tap
def break_order(change: EventChange, posted: Posted) -> str:
    return floor_plan.set_break_order(change, posted.number("table"), posted.number("position", 1))


@floor_tap
def add_table(change: EventChange, posted: Posted) -> str:
    return floor_plan.add_table(change)


@floor_tap
def room(change: EventChange, posted: Posted) -> str:
    keep_open = posted.number("keep_open", 1, floor_plan.MAX_TABLES, "the tables to keep open")
    return floor_plan.set_room(change, keep_open, posted.flag("auto_accept"))


@floor_tap
def knockout(change: EventChange, posted: Posted) -> str:
    entry = change.entry(posted.number("entry"))
    said = results.credit_knockout(change, entry, [change.entry(winner) for winner in posted.numbers("by")])
    change.log(Action.KNOCKOUT_CREDITED, [entry])
    return said


@floor_tap
def reinstate(change: EventChange, posted: Posted) -> str:
    entry = change.entry(posted.number("entry"))
    return comebacks.reinstate(change, entry, posted.number("chips", 1, MAX_CHIPS), _chosen_spot(posted))


@floor_tap
def sales(change: EventChange, posted: Posted) -> str:
    return purchases.close_sales(change, closed=not posted.flag("open"))


@floor_tap
def finish(change: EventChange, posted: Posted) -> str:
    return ending.finish(change)


@event_tap(Power.FLOOR, "floor", goto="floor")
def finish_by_chips(change: EventChange, posted: Posted) -> str:
    return ending.finish_by_chips(change, read_stacks(posted))


def _chosen_spot(posted: Posted) -> Spot | None:
    return read_spot(posted.text("spot")) if posted.text("spot") else None
