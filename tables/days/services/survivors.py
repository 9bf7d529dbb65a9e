"""Between two days: a survivor who was recorded as out, or the reverse. Take the organisation's lock alone."""

from datetime import datetime
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.prizes import places
from tables.days.services import draw
from tournaments.bounties.selectors import ledger as bounties
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.days.services import late_bags
from tournaments.entries.selectors import field
from tournaments.entries.services import door
from tournaments.models import Action, Bag, Entry, LogEntry
from tournaments.results.services import results


def bag_after_all(change: EventChange, entry: Entry, chips: int) -> str:
    event = change.event
    _require_overnight(change)
    bust = entry.log.filter(event=event, action=Action.BUSTED, undone=False).order_by("pk").last()
    if entry.status != Entry.Status.BUSTED or bust is None or entry.busted_at is None:
        raise Refusal(f"{entry.name} did not go out on this day.")
    if entry.disqualified:
        raise Refusal(f"{entry.name} was disqualified.")
    door.require_still_welcome(change, entry)
    order, hunters = field.bust_order(event), bounties.credited(entry)
    at = next(index for index, tie in enumerate(order) if entry.pk in tie)
    stood: dict[str, Any] = {
        "out_at": entry.busted_at.isoformat(),
        "out_before": sum(map(len, order[:at])),
        "tied_with": [pk for pk in order[at] if pk != entry.pk],
        "by": [hunter.pk for hunter in hunters],
    }
    table, seat = next(was["spot"] for was in bust.data["was"] if was["entry"] == entry.pk)
    results.remove_bust(change, entry, chips)
    bag = late_bags.seal(change, event, entry, chips, table=table, seat=seat)
    late_bags.adjust_ledger(change, entry, chips)
    change.log(Action.BAG_FOUND, [entry], number=bag.number, chips=chips, **stood)
    draw.follow_player(change, entry.player_id)
    bounty = " Their bounty is back on them." * bool(hunters and event.bounty)
    return f"{entry.name} has bagged {chips:,}, on slip {bag.number}.{bounty}"


def take_back(change: EventChange, found: LogEntry, entry: Entry) -> None:
    """The player is out again, in the place that they had."""
    event, data = change.event, found.data
    order = places.put_back(field.bust_order(event), entry.pk, data["out_before"], data["tied_with"])
    _void(change, _bag_of(change, entry))
    entry.status, entry.busted_at, entry.chips = Entry.Status.BUSTED, datetime.fromisoformat(data["out_at"]), 0
    entry.save()
    results.store_order(change, order)
    results.credit_knockout(change, entry, list(field.entries(event).filter(field.IN_FIELD, pk__in=data["by"])))


def out_after_all(change: EventChange, entry: Entry) -> str:
    """They are the last to have gone out on their day."""
    event = change.event
    _require_overnight(change)
    bag = _bag_of(change, entry)
    change.log(Action.BAG_STRUCK_OUT, [entry], number=bag.number, chips=bag.chips)
    _void(change, bag)
    # Whatever brings a player back, on this day or the next, starts from the log's line about their bust.
    was = {"entry": entry.pk, "spot": [bag.table, bag.seat], "locked": False, "deals": False, "chips": bag.chips}
    change.log(Action.BUSTED, [entry], table=bag.table, was=[was | {"tracked": False}], stacks=[[entry.pk, 0]])
    results.add_busts(change, [entry], {entry.pk: 0}, None)
    Entry.objects.filter(pk=entry.pk).update(busted_at=event.ended_at)
    return f"{entry.name} is out, and bag {bag.number} is void."


def _require_overnight(change: EventChange) -> None:
    late_bags.require_reason(change)
    if not late_bags.is_overnight(change):
        raise Refusal("This day is being played. Put the player back in play, or take their chips out of it.")


def _bag_of(change: EventChange, entry: Entry) -> Bag:
    if (bag := days.bags(change.event).filter(entry=entry).first()) is None:
        raise Refusal(f"{entry.name} has no bag.")
    if days.bags(change.event).count() == 1:
        raise Refusal("That is the day's only bag, and somebody has the chips. Bag the real survivor first.")
    return bag


def _void(change: EventChange, bag: Bag) -> None:
    bag.voided = True
    bag.save(update_fields=["voided"])
    late_bags.adjust_ledger(change, bag.entry, -bag.chips)
    draw.follow_player(change, bag.entry.player_id, voided=bag)
