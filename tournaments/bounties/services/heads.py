"""Telling tablets and phones whose bounties a change has altered, so that no others are drawn again."""

from rules_engine.prizes import bounties
from tournaments.bounties.selectors import ledger
from tournaments.core import sources
from tournaments.core.change import EventChange
from tournaments.models import Bag, Entry, Envelope, Payment


def announce(change: EventChange) -> None:
    altered, may_be_barred = set[int](), set[int]()
    for write in change.unsettled():
        match row := write.row:
            case Entry() if write.includes("status", "entered_at", "disqualified", "knocked_out_by"):
                altered.add(row.pk)
                if write.includes("entered_at", "disqualified") and not write.is_new:
                    may_be_barred.add(row.pk)
            case Payment() | Envelope() | Bag():
                altered.add(row.entry_id)
    if altered and change.event.started_at:
        altered |= ledger.sharers(may_be_barred)
        altered = bounties.with_their_takers(altered, ledger.claims(change.event))
    change.touch(*map(sources.bounty, altered))
