"""Which tablets the server has stopped hearing."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta

from rules_engine.room.plans import Plan
from tables.live.store import Reader
from tables.models import Tablet
from tables.seating.selectors.loans import Loan
from tournaments.core import sources

ROUND = timedelta(seconds=5)  # how often a tablet pings, and how often a web process stores which it has heard
SILENCE = timedelta(seconds=30)  # long enough to reload, or to find another access point or web process

Silent = Mapping[int, datetime | None]  # when each physical table was last heard, if it ever was


def silent_tables(venue_id: int) -> Silent:
    """Those that have a tablet, and none that is in touch."""
    at_table = defaultdict(list)
    paired = Tablet.objects.filter(table__venue=venue_id)
    for table_id, is_out, heard_at in paired.values_list("table__pk", "out_of_touch", "heard_at"):
        at_table[table_id].append((is_out, heard_at))
    return {
        table_id: max((heard_at for _, heard_at in tablets if heard_at), default=None)
        for table_id, tablets in at_table.items()
        if all(is_out for is_out, _ in tablets)
    }


def silent(read: Reader, venue_id: int) -> Silent:
    read.watch(sources.contact(venue_id))
    return silent_tables(venue_id)


def resting_on(plan: Plan, loans: Mapping[int, Loan], silent: Silent) -> list[int]:
    """The numbers of the plan's tables that are in play and out of touch."""
    unheard = {number for number, loan in loans.items() if loan.is_open and loan.table_id in silent}
    return sorted(plan.tables & unheard)


def is_in_touch(tablet: Tablet, now: datetime) -> bool:
    """Just after a restart none has been found out of touch yet, which is not to say that it has been heard."""
    return not tablet.out_of_touch and tablet.heard_at is not None and now - tablet.heard_at < SILENCE + ROUND
