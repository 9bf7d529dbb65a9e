"""Bringing back a player who is out: after a wrong bust that is too old to undo, or with a late rebuy."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from rules_engine.days.bags import Fate
from rules_engine.errors import Code, Refusal
from rules_engine.prizes import places
from rules_engine.room.seating import Spot
from tables.bounties.services import knockouts
from tables.cage.services import purchases
from tables.dealer.services import seats_mode
from tables.floor.services import busts
from tables.history.phrases import listed
from tables.models import Seat
from tables.seating.selectors import room
from tables.seating.services import seats
from tournaments.bounties.selectors import drums
from tournaments.bounties.selectors import ledger as bounty_ledger
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.entries.services import door, entries
from tournaments.models import Action, ChipChange, Entry, LogEntry, Payment
from tournaments.results.services import results


def reinstate(change: EventChange, entry: Entry, chips: int, spot: Spot | None = None) -> str:
    """With no `spot`, the player draws a seat."""
    bust = _bust_of(change, entry)
    if not change.ask.reason:
        raise Refusal("Give a reason for the log.", code=Code.NEEDS_REASON)
    spot, bounty = _bring_back(change, Action.REINSTATED, entry, bust, chips, spot)
    return f"{entry.name} is back in, at {spot}.{bounty}"


def rebuy(change: EventChange, entry: Entry, *, paid: bool = False) -> str:
    """For somebody whose bust was recorded before they asked. They get their own seat if it is still free."""
    bust = _bust_of(change, entry)
    if entry.disqualified:
        raise Refusal("A disqualified player cannot rebuy.", code=Code.NOT_ON_SALE)
    if bust.event_id != change.event.pk:
        raise Refusal(f"{entry.name} went out on an earlier day, so cannot rebuy.", code=Code.NOT_ON_SALE)
    own, view = Spot(*_seat_at_bust(bust, entry)["spot"]), room.view(change.event, change.now)
    is_free = own in view.open_spots() and bool(view.tables[own.table].players)
    spot, bounty = _bring_back(change, Action.BOUGHT_BACK, entry, bust, 0, own if is_free else None)
    said = purchases.buy(change, entry, Payment.Kind.REBUY, broke=True, paid=paid)
    return f"{said} They go {'back ' * is_free}to {spot}.{bounty}"


def take_back(change: EventChange, came_back: LogEntry, entry: Entry) -> None:
    """The player is out again, in the place that they had."""
    event, data, entry = change.event, came_back.data, change.entry(entry.pk)
    if field.count_in_play(event) == 1:
        raise Refusal("That would leave nobody in play.")
    [seat] = seats.vacate(change, [entry.pk]).values()
    seats_mode.require_between_hands(seat)
    if entry.chips != data["chips"]:
        raise Refusal(f"{entry.name}'s stack has changed since, so record a bust instead.")
    if data["ledger"]:
        ChipChange.objects.create(entry=entry, amount=-entry.chips, why=data["ledger"], at=change.now)
    order = places.put_back(field.bust_order(event), entry.pk, data["out_before"], data["tied_with"])
    entry.status, entry.busted_at, entry.chips = Entry.Status.BUSTED, datetime.fromisoformat(data["out_at"]), 0
    entry.disqualified, entry.bust_claimed = data["disqualified"], False
    entry.save()
    results.store_order(change, order)
    if event.hand_for_hand and data["out_before"] <= event.hand_for_hand_busts:
        event.hand_for_hand_busts += 1
    hunters = list(field.entries(event).filter(field.IN_FIELD, pk__in=data["by"]))
    results.credit_knockout(change, entry, knockouts.in_order(hunters, data["by"]))


def _bust_of(change: EventChange, entry: Entry) -> LogEntry:
    if not change.event.is_running:
        raise Refusal(
            "Reopen the event first." if change.event.is_over else "The clock has not started.",
            code=Code.EVENT_OVER if change.event.is_over else Code.NOT_STARTED,
        )
    if entry.status != Entry.Status.BUSTED:
        raise Refusal(f"{entry.name} is not out.", code=Code.NOT_OUT)
    if entry.bought_in_id and entry.bags.filter(voided=False, fate__in=[Fate.SURRENDERED, Fate.ADDED]).exists():
        raise Refusal(f"{entry.name} played another bag, and this one was given up. If a count is wrong, correct it.")
    door.require_still_welcome(change, entry)
    if (bust := entry.log.filter(action=Action.BUSTED, undone=False).order_by("pk").last()) is None:
        raise Refusal(f"{entry.name} was added to the results, and never had a seat to go back to.")
    return bust


def _seat_at_bust(bust: LogEntry, entry: Entry) -> dict[str, Any]:
    return dict(next(was for was in bust.data["was"] if was["entry"] == entry.pk))


def _bring_back(
    change: EventChange, action: Action, entry: Entry, bust: LogEntry, chips: int, spot: Spot | None
) -> tuple[Spot, str]:
    """Returns their seat, and what is to be said of a bounty that this cancels."""
    event, was, ledger = change.event, _seat_at_bust(bust, entry), busts.chips_left_play(bust, entry)
    if bust.event_id != event.pk:  # so their chips were in no bag
        ledger = ChipChange.Why.BAGGING
    order, hunters = field.bust_order(event), bounty_ledger.credited(entry)
    at = next(index for index, tie in enumerate(order) if entry.pk in tie)
    assert entry.busted_at is not None
    stood: dict[str, Any] = {
        "out_at": entry.busted_at.isoformat(),
        "out_before": sum(map(len, order[:at])),
        "tied_with": [pk for pk in order[at] if pk != entry.pk],
        "by": [hunter.pk for hunter in hunters],
        "disqualified": entry.disqualified,
    }
    # Coming back costs nobody their place, so with no call to take back the event goes over its capacity.
    with suppress(Refusal):
        entries.make_room(change, entry, bust)
    results.remove_bust(change, entry, chips)
    if not room.view(event, change.now).open_spots():
        raise Refusal(
            "Every seat is taken. Undo the seating of whoever got that seat, in the log, or add a table.",
            code=Code.NO_ROOM,
        )
    spot = spot or seats.drawn_spot(change)
    change.log(action, [entry], table=spot.table, seat=spot.seat, chips=chips, ledger=ledger, **stood)
    seat = Seat(entry=entry, presence=Seat.Presence.PRESENT, deals=was["deals"] and spot.table == bust.data["table"])
    seat.locked = was["locked"] and spot == Spot(*was["spot"])
    seats.fill(change, [(seat, spot)])
    Seat.objects.filter(entry=entry).update(needs_count=False)
    if ledger and chips:
        ChipChange.objects.create(entry=entry, amount=chips, why=ledger, at=change.now)
    return spot, _cancel_bounty(change, entry, hunters, ask_first=action == Action.BOUGHT_BACK)


def _cancel_bounty(change: EventChange, entry: Entry, hunters: list[Entry], *, ask_first: bool) -> str:
    if not (hunters and drums.is_hunted(change.event, entry)):
        return ""
    who = listed([hunter.name for hunter in hunters])
    if ask_first:
        change.double_check(
            f"The bounty on {entry.name} has gone to {who}, and a rebuy takes it back.",
            "A player who rebuys is not out. To leave the bounty where it is, re-enter them instead.",
        )
    change.log(Action.BOUNTY_CANCELLED, [entry, *hunters], on=entry.pk)
    knockouts.point_out_overpaid(change, hunters)
    return f" Tell {who}: the bounty is cancelled, and is back on {entry.name}."
