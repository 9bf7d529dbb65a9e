"""A cash table between hands, and what its tablet shows."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from rules_engine.cash.dealt_in import Deal, Sitter, covers, next_deal
from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot
from tables.hands.selectors import action_mode, hands
from tables.models import EventTable, FloorCall, Seat
from tables.seating.selectors import layout, room
from tournaments.entries.selectors import field
from tournaments.models import Action, ChipChange, Event, LogEntry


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


def overview(event: Event, table: EventTable, now: datetime) -> dict[str, Any]:
    seen: dict[str, Any] = {"event": event, "table": table}
    if not table.is_open:
        return seen
    seats = list(table.seats.select_related("entry__player").order_by("number"))
    seen |= {"seats": seats, "call": table.calls.filter(answered_at=None).first()}
    seen["call_reasons"] = FloorCall.Reason.choices
    hand = hands.latest(table) if table.in_action_mode else None
    if hand and hand.is_live:
        return seen | {"hand": hand} | action_mode.live(table, hand, seats)
    deal, words = states(event, table, seats)
    # Seats mode shows the hand that is being played, and action mode the one to come.
    is_under_way = not table.in_action_mode and table.positions is not None and table.positions.dealt
    if table.positions and is_under_way:
        words = {seat.number: "In next hand" for seat in seats if seat.number in table.positions.waiting} | words
    payer = next((seat for seat in seats if deal and seat.number == deal.positions.button), None)
    is_short = deal and payer and stack_is_known(table, payer) and not covers(payer.entry.chips, deal.collection)
    since = now - timedelta(minutes=room.NOTICE_MINUTES)
    seen |= {
        "chairs": layout.chairs(table, seats, deal.positions if deal and not is_under_way else None),
        "deal": deal,
        "states": words,
        "short": payer if is_short else None,
        "called": list(field.unseated(event)) if len(seats) < table.size else [],
        "waiting": field.waitlist(event).count(),
        "can_undo": undoable_deal(table) is not None,
        "ruled": table.calls.exclude(ruling="").filter(answered_at__gt=since).order_by("pk").last(),
    }
    return seen | action_mode.last_award(table, hand, seats)


def _is_broke(table: EventTable, seat: Seat) -> bool:
    return not seat.entry.chips and stack_is_known(table, seat)
