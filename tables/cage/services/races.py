"""A chip race at one table."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from rules_engine.errors import Refusal
from rules_engine.structure import chip_race
from tables.dealer.selectors.dealer import UNDO_MINUTES
from tables.dealer.services import seats_mode
from tables.models import EventTable
from tables.seating.selectors import room
from tournaments.core.change import EventChange
from tournaments.entries.services import entries
from tournaments.models import Action, ChipChange, LogEntry
from tournaments.tokens import fingerprint


@dataclass(frozen=True)
class Terms:
    old_chip: int
    new_chip: int
    odd: Mapping[int, int]  # by entry, old chips left after changing; for anybody else it follows from the stack


def work_out(table: EventTable, terms: Terms) -> chip_race.Race:
    stacks, each = {}, terms.new_chip // terms.old_chip
    for seat in table.seats.select_related("entry__player"):
        seats_mode.require_between_hands(seat)
        whole, rest = divmod(seat.entry.chips, terms.new_chip)
        odd = terms.odd.get(seat.entry_id, rest // terms.old_chip if seat.is_tracked else 0)
        if odd >= each > 1:
            raise Refusal(f"{seat.entry.name} can change {each} of those {odd} chips for a new one. Do that first.")
        stacks[seat.number] = whole * terms.new_chip + odd * terms.old_chip or terms.new_chip
    return chip_race.start(stacks, terms.old_chip, terms.new_chip)


def run(change: EventChange, table: EventTable, terms: Terms, winners: list[int] | None, seen: str) -> str:
    """With no `winners`, the software draws the cards."""
    race = work_out(table, terms)
    if seen != fingerprint(race):
        raise Refusal("The table has changed since that race was set out. Start it again.")
    settled = chip_race.settle(race, chip_race.draw_winners(race, change.rng) if winners is None else winners)
    seats = {seat.number: seat for seat in table.seats.select_related("entry")}
    # A tracked stack is the ledger's own figure; any other is only as good as the odd chips that were entered.
    before = {r.seat: seats[r.seat].entry.chips if seats[r.seat].is_tracked else r.stack for r in race.racers}
    changes = {seat: stack - before[seat] for seat, stack in settled.stacks.items() if stack != before[seat]}
    by_entry = [(seats[seat].entry_id, amount) for seat, amount in changes.items()]
    change.log(Action.RACED, table=table.number, chip=terms.old_chip, change=sum(changes.values()), amounts=by_entry)
    for seat, amount in changes.items():
        entries.adjust_chips(change, seats[seat].entry, amount, ChipChange.Why.RACE)
    given = ", ".join(map(str, sorted({*settled.winners, *settled.saved})))
    return (
        f"Take all the odd chips{f', and give one {terms.new_chip:,} to each of these seats: {given}' * bool(given)}."
    )


def last(table: EventTable, now: datetime) -> LogEntry | None:
    """The race that the table's dealer can still undo."""
    raced = table.event.log.filter(action=Action.RACED, undone=False, data__table=table.number)
    return raced.filter(at__gt=now - timedelta(minutes=UNDO_MINUTES)).order_by("pk").last()


def take_back(change: EventChange, raced: LogEntry) -> None:
    # A race logged by 0.1.0 has no amounts, but its rows in the ledger have its time.
    rows = ChipChange.objects.filter(entry__event=change.event, why=ChipChange.Why.RACE, at=raced.at)
    for entry_id, amount in raced.data.get("amounts", rows.values_list("entry", "amount")):
        entry = change.entry(entry_id)
        seat = room.seat_of(entry)
        if seat is None or entry.chips <= amount:
            raise Refusal(f"{entry.name} no longer has the chips from that race. Correct the stacks instead.")
        seats_mode.require_between_hands(seat)
        entries.adjust_chips(change, entry, -amount, ChipChange.Why.RACE)
