"""A cash table between hands."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from rules_engine.cash.dealt_in import Deal, Sitter, next_deal
from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot
from tables.models import EventTable, Seat
from tables.seating.selectors import room
from tournaments.models import Action, ChipChange, Entry, Event, LogEntry


@dataclass(frozen=True)
class Listed:
    entry_id: int
    name: str


@dataclass(frozen=True)
class Seated:
    number: int
    entry_id: int
    name: str
    chips: int
    is_present: bool
    owes_blind: bool
    may_post: bool
    posts: bool


def listed(entries: Iterable[Entry]) -> tuple[Listed, ...]:
    return tuple(Listed(entry.pk, entry.name) for entry in entries)


def seated(table: EventTable, seat: Seat, deal: Deal | None) -> Seated:
    """`deal` is the coming hand, if there can be one."""
    posting = table.event.cash_rules.posting
    has_choice = deal is not None and not (seat.is_present and seat.number in deal.dealt_in - deal.posts)
    return Seated(
        number=seat.number,
        entry_id=seat.entry_id,
        name=seat.entry.name,
        chips=seat.entry.chips,
        is_present=seat.is_present,
        owes_blind=seat.owes_blind and posting != "free" and table.hand_number > 0,
        may_post=seat.owes_blind and posting == "post_or_wait" and has_choice,
        posts=seat.posts,
    )


def stack_is_known(table: EventTable, seat: Seat) -> bool:
    """Seats mode knows a stack only from a count until the next hand."""
    counted = seat.entry.counted_at
    return table.in_action_mode or bool(counted and table.button_at and counted > table.button_at)


def coming(event: Event, table: EventTable, seats: Iterable[Seat]) -> Deal:
    if table.positions is None:
        raise Refusal("A hand needs two players at the table.")
    sitters = {
        seat.number: Sitter(seat.is_present and not _is_broke(table, seat), seat.owes_blind, seat.posts)
        for seat in seats
    }
    return next_deal(table.positions, sitters, event.cash_rules)


def undoable_deal(table: EventTable) -> LogEntry | None:
    """Seats mode's last hand, until the button moves again, money changes hands or whoever paid leaves."""
    if table.in_action_mode:
        return None
    deals = table.event.log.filter(action=Action.NEXT_HAND, data__table=table.number, at__gte=table.opened_at)
    dealt = deals.order_by("pk").last()
    if dealt is None or "before" not in dealt.data or dealt.data["turn"] != table.hand_number:
        return None
    paid = [Action.BOUGHT_IN, Action.TOPPED_UP, Action.CASHED_OUT]
    if table.event.log.filter(pk__gt=dealt.pk, action__in=paid, data__table=table.number).exists():
        return None
    return dealt if ChipChange.objects.filter(pk=dealt.data["collected"], entry__seat__table=table).exists() else None


def open_spots(event: Event) -> list[Spot]:
    taken = {Spot(*spot) for spot in room.seats(event).values_list("table__number", "number")}
    open_tables = event.tables.filter(is_open=True).order_by("number")
    spots = (Spot(table.number, seat) for table in open_tables for seat in range(1, table.size + 1))
    return [spot for spot in spots if spot not in taken]


def states(event: Event, table: EventTable, seats: list[Seat]) -> tuple[Deal | None, dict[int, str]]:
    """The coming hand if there can be one, and a word for each player who is not simply playing."""
    deal, words = None, {}
    with suppress(Refusal):
        deal = coming(event, table, seats)
    for seat in seats:
        owes = seat.owes_blind and event.cash_rules.posting != "free"
        if _is_broke(table, seat):
            words[seat.number] = "No chips"
        elif not seat.is_present:
            words[seat.number] = "Out, owes blind" if owes else "Sitting out"
        elif deal and seat.number in deal.posts:
            words[seat.number] = "Posts"
        elif deal and seat.number not in deal.dealt_in:
            words[seat.number] = "Waits for BB" if owes and not seat.posts else "Waits a hand"
    return deal, words


def _is_broke(table: EventTable, seat: Seat) -> bool:
    return not seat.entry.chips and stack_is_known(table, seat)
