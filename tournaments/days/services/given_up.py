"""A player's other bags, which leave play or are added to the one that plays."""

from collections.abc import Sequence

from rules_engine.days import order
from rules_engine.days.bags import Fate
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.models import Action, Bag, ChipChange, Entry, sql
from tournaments.results.services import results


def take_out(change: EventChange, bags: Sequence[Bag]) -> None:
    """`bags` are all those of their players, with their fates. Each entry that plays is left with its stack."""
    for bag in bags:
        entry = bag.entry
        entry.chips = bag.chips
        if bag.fate != Fate.PLAYS:
            entry.status, entry.busted_at, entry.chips = Entry.Status.BUSTED, change.event.day.opened_at, 0
            entry.bust_table, entry.bust_stack = None, bag.chips
    playing = {bag.entry.player_id: bag.entry for bag in bags if bag.fate == Fate.PLAYS}
    for bag in bags:
        playing[bag.entry.player_id].chips += bag.chips * (bag.fate == Fate.ADDED)
    _write_ledger(change, bags, sign=-1)
    sql.save(
        [bag.entry for bag in bags if bag.fate != Fate.PLAYS],
        "status",
        "busted_at",
        "bust_table",
        "bust_stack",
        "chips",
    )


def put_back(change: EventChange, bags: Sequence[Bag]) -> None:
    """The reverse, in the ledger and in the entries as they are held. The caller stores those."""
    _write_ledger(change, bags, sign=1)
    for bag in bags:
        entry = bag.entry
        entry.status, entry.busted_at, entry.bust_order, entry.chips = Entry.Status.ACTIVE, None, None, bag.chips


def place(change: EventChange) -> None:
    """Next below everybody who starts the day, the larger first."""
    event = change.event
    sealed = carried.bags(event)
    given_up = dict(sealed.exclude(fate=Fate.PLAYS).values_list("entry", "chips"))
    if given_up:
        came = event.entries.exclude(bought_in=None).exclude(pk__in=sealed.values("entry"))
        out_today = event.entries.filter(log__event=event, log__action=Action.BUSTED, log__undone=False)
        before = set(came.exclude(pk__in=out_today).values_list("pk", flat=True))
        results.store_order(change, order.with_given_up(field.bust_order(event), before, given_up))


def _write_ledger(change: EventChange, bags: Sequence[Bag], *, sign: int) -> None:
    playing = {bag.entry.player_id: bag.entry_id for bag in bags if bag.fate == Fate.PLAYS}
    rows = []
    for bag in bags:
        if bag.fate == Fate.SURRENDERED:
            rows.append((bag.entry_id, sign * bag.chips, ChipChange.Why.SURRENDERED))
        elif bag.fate == Fate.ADDED:
            rows.append((bag.entry_id, sign * bag.chips, ChipChange.Why.ADDED))
            rows.append((playing[bag.entry.player_id], -sign * bag.chips, ChipChange.Why.ADDED))
    sql.insert_all([ChipChange(entry_id=pk, amount=amount, why=why, at=change.now) for pk, amount, why in rows])
