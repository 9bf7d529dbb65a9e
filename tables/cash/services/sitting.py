"""Sitting out, coming back in, and changing seats or tables."""

from rules_engine.cash.dealt_in import moves_away
from rules_engine.errors import Refusal
from rules_engine.room import plans
from rules_engine.room.seating import Spot
from tables.cash.services import counts, ledger
from tables.dealer.services import seats_mode
from tables.floor.services import stacks
from tables.models import EventTable, Seat
from tables.seating.services import seats, tables
from tournaments.core.change import EventChange
from tournaments.models import Action


def sit_out(change: EventChange, table: EventTable, entry_id: int, *, out: bool) -> str:
    seat = seats_mode.seat_at(change, table, entry_id)
    if seat.is_present != out:
        raise Refusal(f"{seat.entry.name} is {'already' if out else 'not'} sitting out.")
    seat.presence, seat.since, seat.posts = Seat.Presence.AWAY if out else Seat.Presence.PRESENT, change.now, False
    seat.save()
    change.log(Action.SAT_OUT if out else Action.SAT_IN, [seat.entry], table=table.number)
    return f"{seat.entry.name} {'sits out' if out else 'is back'}."


def choose_to_post(change: EventChange, table: EventTable, entry_id: int, *, posts: bool) -> str:
    seat, rules = seats_mode.seat_at(change, table, entry_id), change.event.cash_rules
    if not seat.owes_blind or rules.posting == "free":
        raise Refusal(f"{seat.entry.name} owes no blind.", rules.cite("posting"))
    if posts and rules.posting == "wait":
        raise Refusal(f"{seat.entry.name} has to wait for the big blind.", rules.cite("posting"))
    seat.posts, seat.presence = posts, Seat.Presence.PRESENT
    seat.save()
    verb = "will post a big blind" if posts else "waits for the big blind"
    change.log(Action.POSTING_CHOSEN, [seat.entry], table=table.number, verb=verb)
    return f"{seat.entry.name} {verb}."


def move(change: EventChange, table: EventTable, entry_id: int, target: Spot, has: int | None = None) -> str:
    """`has` is the stack as counted, which another table needs unless it is tracked."""
    to_table, leaves = tables.in_play(change, target.table), target.table != table.number
    if has is not None:
        stacks.count(change, table, {entry_id: has})
    seat = seats_mode.seat_at(change, table, entry_id)
    entry = seat.entry
    seats_mode.require_between_hands(seat)
    if target == seat.spot:
        raise Refusal(f"{entry.name} already has {target}.")
    carried = {}
    if leaves:
        if has is None and not table.in_action_mode:
            raise Refusal(f"Count {entry.name}'s chips, so that both tables add up.")
        counts.require_held(change, table, entry.chips, "leave it")
        row = ledger.carry(change, ledger.Account.at(change, table), entry, entry.chips, target.table)
        assert row is not None
        carried = {"carried": row.pk, "day": str(row.day), "chips": entry.chips}
    others = [number for number in seats_mode.occupied(table) if number not in (seat.number, target.seat)]
    dodges = table.positions is not None and moves_away(table.positions, others, seat.number, target.seat)
    seats.move_and_log(change, Action.SEAT_CHANGED, [plans.Move(entry.pk, seat.spot, target)], **carried)
    owes = seat.owes_blind or leaves or dodges
    to_table.seats.filter(entry=entry).update(presence=seat.presence, needs_count=False, owes_blind=owes, posts=False)
    change.rule = change.event.cash_rules.cite("changing_seats") if owes and not seat.owes_blind else ""
    return f"{entry.name} goes to {target}."
