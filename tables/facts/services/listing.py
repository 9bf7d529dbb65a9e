"""Keeping the list of what could not be entered, on the tablet and the floor's page."""

from collections.abc import Sequence

from tables.facts import kinds
from tables.models import EventTable, Fact
from tournaments.core import sources
from tournaments.core.change import Change
from tournaments.models import sql


def show(change: Change, table: EventTable) -> None:
    change.touch(sources.table(table.table_id), sources.unentered(change.venue.pk))


def mark(facts: Sequence[Fact], status: Fact.Status, message: str = "", rule: str = "", remedy: str = "") -> None:
    """Only a hand's facts can be reopened, so the others forget what was typed once they are settled."""
    for fact in facts:
        fact.status, fact.message, fact.rule, fact.remedy = status, message, rule, remedy
        if not fact.is_unsettled and fact.kind not in kinds.IN_HAND:
            fact.values = {name: values for name, values in fact.values.items() if name in ("entry", "seat", "amount")}
        if fact.pk:
            sql.save([fact], "status", "message", "rule", "remedy", "sent", "holds", "entered_at", "done")
        else:
            sql.insert(fact)
