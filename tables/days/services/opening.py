"""Opening a later day, which makes its event the whole tournament. Take the organisation's lock alone."""

from collections.abc import Sequence

from django.db.models import Max, Q

from rules_engine.days.bags import Fate
from rules_engine.errors import Refusal
from rules_engine.room import seating
from rules_engine.room.seating import Spot
from tables.cage.selectors import chips
from tables.days.selectors.draw import extra_seat, habits, lost_seats, spot_of, why_lost
from tables.days.services import draw
from tables.history.phrases import listed
from tables.models import Seat
from tables.seating.selectors import room
from tables.seating.services import seats, tables
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried, days
from tournaments.days.services import carrying_on, given_up, moving
from tournaments.entries.selectors import field
from tournaments.entries.selectors.door import stopped
from tournaments.entries.services import entries
from tournaments.models import Action, Bag, ChipChange, Entry, Event, LogEntry, sql
from tournaments.players.selectors.players import bans


def open_day(change: EventChange) -> str:
    event = change.event
    draw.require_drawn(change)
    earlier, bags = days.feeding(event), draw.follow_bags(change)
    _require_seats(change, bags)
    playing = [bag for bag in bags if bag.fate == Fate.PLAYS]
    logged = change.log(Action.DAY_OPENED, [bag.entry for bag in playing], day=event.day.label, players=len(playing))
    event.day.opened_at = change.now
    event.day.save(update_fields=["opened_at"])
    unplayed = _cancel_unplayed(change, earlier, bags)
    given_up.take_out(change, bags)
    moved = moving.move_in(change, earlier, _given_up(bags))
    for bag in bags:
        bag.entry.event = event
    before = carrying_on.take_over(change, earlier)
    stretched = _stretch_final_table(change, playing)
    elsewhere = listed([entry.name for entry in _seat_as_drawn(change, bags)])
    newcomers = _seat_newcomers(change)
    event.capacity = max(event.capacity, event.entries.filter(field.ACTIVE).count() + event.held_seats)
    logged.data |= {
        "moved": moved,
        "carried": before,
        "stretched": stretched,
        "unplayed": [(entry.pk, status) for entry, status in unplayed],
        "newcomers": [entry.pk for entry in newcomers],
        "ledger": ChipChange.objects.aggregate(last=Max("pk", default=0))["last"],
    }
    sql.save([logged], "data")
    logged.entries.add(*newcomers)
    _log_stacks(change, logged.data["ledger"])
    twice = listed([entry.name for entry, _ in unplayed if entry.event_id == event.pk])
    note = f" The new entry of {twice} is cancelled, since they have a bag." * bool(twice)
    barred = listed([one.name for one in field.in_play(event).filter(player__in=bans(change.now).values("player"))])
    note += f" Barred, and seated all the same: {barred}." * bool(barred)
    note += f" Locked to a seat before, and now in another: {elsewhere}." * bool(elsewhere)
    return f"Day {event.day.label} is open, with {len(playing) + len(newcomers):,} seated and the clock paused.{note}"


def take_back(change: EventChange, opened: LogEntry) -> None:
    """The draw stands, and the bags are as they have been corrected."""
    event = change.event
    bags, newcomers = list(carried.bags(event)), field.by_ids(opened.data["newcomers"])
    seats.vacate(change, list(room.seats(event).values_list("entry", flat=True)))
    if stretched := opened.data["stretched"]:
        event.tables.filter(number=stretched[0], size=stretched[1]).update(size=stretched[1] - 1)
    entries.take_chips_back(change, newcomers)
    given_up.put_back(change, bags)
    moving.move_back(change, opened.data["moved"])
    sql.save([bag.entry for bag in bags], "status", "busted_at", "bust_order", "chips")
    carrying_on.give_back(change, opened.data["carried"])
    for pk, status in opened.data["unplayed"]:
        entry = Entry.objects.filter(pk=pk, status=Entry.Status.CANCELLED, player__erased=False).first()
        if entry and not entry.event.entries.filter(player=entry.player_id, status__in=Entry.LIVE).exists():
            entry.status, entry.why_cancelled = status, ""
            entry.save()
    event.day.opened_at = None
    event.day.save(update_fields=["opened_at"])


def _given_up(bags: Sequence[Bag]) -> dict[int, int]:
    return {bag.entry_id: bag.chips for bag in bags if bag.fate != Fate.PLAYS}


def _require_seats(change: EventChange, bags: Sequence[Bag]) -> None:
    if lost := lost_seats(room.view(change.event, change.now), bags):
        raise Refusal(f"{why_lost(change.event, lost)}. Free it, or choose “Move them to free seats”.")


def _cancel_unplayed(change: EventChange, earlier: Sequence[Event], bags: Sequence[Bag]) -> list[tuple[Entry, str]]:
    """Those that never got chips on an earlier day, and any for this day of somebody who has a bag."""
    bagged = {bag.entry.player_id for bag in bags}
    live = Entry.objects.filter(Q(event__in=earlier) | Q(event=change.event), status__in=Entry.LIVE, entered_at=None)
    found = [
        (entry, entry.status)
        for entry in live.select_related("player")
        if entry.event_id != change.event.pk or entry.player_id in bagged
    ]
    for entry, _ in found:
        entries.cancel(change, entry, Entry.Why.NEVER_SEATED)
    return found


def _stretch_final_table(change: EventChange, playing: Sequence[Bag]) -> Spot | None:
    drawn = [spot for bag in playing if (spot := spot_of(bag))]
    if gained := extra_seat(room.view(change.event, change.now), drawn):
        table = tables.numbered(change, gained.table)
        table.size = gained.seat
        table.save(update_fields=["size"])
    return gained


def _seat_as_drawn(change: EventChange, bags: Sequence[Bag]) -> list[Entry]:
    """Returns those who were locked to a seat, and do not have it."""
    playing, kept, placed = [bag for bag in bags if bag.fate == Fate.PLAYS], habits(change.event, bags), []
    for bag in playing:
        spot, player = spot_of(bag), bag.entry.player_id
        assert spot is not None
        bag.entry.counted_at, bag.entry.bust_claimed = change.now, False
        seat = Seat(entry=bag.entry, presence=Seat.Presence.EXPECTED)
        seat.locked, seat.deals = player in kept.locked, player in kept.dealers
        placed.append((seat, spot))
    sql.save([bag.entry for bag in playing], "chips", "counted_at", "bust_claimed")
    seats.fill(change, placed)
    return [seat.entry for seat, spot in placed if kept.locked.get(seat.entry.player_id, spot) != spot]


def _seat_newcomers(change: EventChange) -> list[Entry]:
    """Anybody for whom there is no seat, or whom the desk has to see first, is left for the floor to seat."""
    event = change.event
    waiting = field.unseated(event)
    if event.rulebook.money.seat_on_payment and event.price:
        waiting = waiting.filter(paid=True)
    doubted = {flag.entry.pk for flag in stopped(event, waiting, change.now)}
    now = room.view(event, change.now).room
    open_seats = sum(len(table.open_seats) for table in now.tables)
    coming = [entry for entry in waiting if entry.pk not in doubted]
    coming = coming[: open_seats + sum(table.capacity for table in now.spares)]
    more = seating.tables_for(len(coming) - open_seats, now.spares) if len(coming) > open_seats else []
    spots = seating.draw([entry.pk for entry in coming], [*now.tables, *more], change.rng)
    entries.give_chips(change, coming)
    seats.sit(change, [(entry, spots[entry.pk]) for entry in coming])
    return coming


def _log_stacks(change: EventChange, last_chip_change: int) -> None:
    """A later count of the room looks for a difference from here on."""
    event, by_table = change.event, chips.by_table(change.event)
    change.log(
        Action.RECONCILED,
        agrees=True,
        change=last_chip_change,
        move=event.moves.aggregate(last=Max("pk", default=0))["last"],
        tables=list(by_table.items()),
        counted=by_table.total(),
        in_play=field.summary(event).chips,
    )
