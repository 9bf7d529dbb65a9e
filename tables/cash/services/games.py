"""Opening and ending a game, and opening and closing its tables."""

from rules_engine.cash.stakes import Stake
from rules_engine.errors import Refusal
from rules_engine.room.seating import MIN_SEATS
from rules_engine.rules.rulebook import Preset, Rulebook
from tables.core.services.settle import EVERYTHING, settle
from tables.desk.services import desk
from tables.models import EventRoom, EventTable, Table
from tables.seating.selectors import room
from tables.seating.services import tables
from tournaments.core.change import Change, EventChange, lock
from tournaments.entries.selectors import field
from tournaments.entries.services import entries
from tournaments.events.selectors.events import cash_games
from tournaments.events.services import events
from tournaments.models import Action, Entry, Event, Venue


def open_game(change: Change, preset: Preset, stake: Stake, table: int | None, size: int | None = None) -> Event:
    """With no table, the game is only a list until the floor opens one."""
    rules, venue = preset.rulebook.cash, change.venue
    if rules is None:
        raise Refusal(f"{preset.title} is a rulebook for tournaments.")
    rules.require_offered(stake)
    if same := next((game for game in cash_games(venue) if game.stake == stake), None):
        raise Refusal(f"{same.name} is already open. Add a table to it instead.")
    event = events.create(
        change,
        preset,
        name=f"{venue.worth(stake.low)}–{venue.worth(stake.high)} {stake.limit.label} {stake.game.label}",
        starts_at=change.now,
        game=stake.game,
        limit=stake.limit,
        stake_low=stake.low,
        stake_high=stake.high,
        capacity=0,
    )
    EventRoom.objects.create(event=event, table_size=rules.seats, seed=change.rng.getrandbits(62))
    opening = EventChange(change.ask, event)
    event.status, event.started_at, event.entry_open = Event.Status.RUNNING, change.now, True
    change.first_logged = opening.log(Action.GAME_OPENED)
    if table:
        open_table(opening, table, size)
    settle(opening, EVERYTHING)
    return event


def edit_rules(change: EventChange, edited: Rulebook) -> str:
    event, rules, worth = change.event, edited.cash, change.venue.worth
    assert rules is not None
    rules.require_offered(event.stake)
    if larger := event.tables.filter(is_open=True, size__gt=rules.seats).first():
        raise Refusal(f"Table {larger.number} is open with {larger.size} seats. Close it first.")
    if rules.collection != event.cash_rules.collection:
        was, now = (", ".join(worth(row.amount) for row in one.collection) for one in (event.cash_rules, rules))
        most, least = max(row.amount for row in rules.collection), rules.buy_in_range(event.stake)[0]
        if 2 * most > least:
            change.warn(f"A collection of {worth(most)} is more than half the least buy-in, of {worth(least)}.")
        change.log(Action.EVENT_EDITED, what=f"the collection, from {was} to {now}")
    return events.edit_rules(change, edited)


def open_table(change: EventChange, number: int, size: int | None = None) -> str:
    entries.require_not_over(change)
    rules = change.event.cash_rules
    size = size or rules.seats
    if not MIN_SEATS <= size <= rules.seats:
        raise Refusal(f"A table must have {MIN_SEATS} to {rules.seats} seats.", rules.cite("seats"))
    physical, _ = Table.objects.get_or_create(venue=lock(Venue.objects.all(), change.venue.pk), number=number)
    table, _ = EventTable.objects.get_or_create(
        event=change.event, table=physical, defaults={"number": number, "size": size, "break_order": 0}
    )
    if table.is_open:
        raise Refusal(f"Table {number} is already open.")
    table.size = size
    table.save(update_fields=["size"])
    tables.open_table(change, table)
    change.log(Action.TABLE_OPENED, table=number)
    return f"Table {number} is open."


def close_table(change: EventChange, number: int) -> str:
    table = tables.in_play(change, number)
    if left := table.seats.count():
        raise Refusal(f"Table {number} still has {left} player{'s' * (left > 1)}. Move them or cash them out first.")
    called = field.unseated(change.event).count()
    if called > change.event.capacity - table.size - field.count_in_play(change.event):
        change.warn("Somebody has been called to a seat there, and would go back to the head of the list.")
    tables.close_table(change, table)
    change.log(Action.TABLE_CLOSED, table=number)
    return f"Table {number} is closed."


def end_game(change: EventChange) -> str:
    event = change.event
    entries.require_not_over(change)
    if seat := room.seats(event).first():
        raise Refusal(f"{seat.entry.name} still has {seat.spot}. Cash everybody out first.")
    change.log(Action.GAME_ENDED)
    for entry in field.entries(event).filter(status__in=Entry.LIVE):
        desk.cancel(change, entry, Entry.Why.NEVER_SEATED)
    for table in event.tables.filter(is_open=True):
        close_table(change, table.number)
    event.status, event.ended_at, event.entry_open = Event.Status.FINISHED, change.now, False
    return f"{event.name} has ended."
