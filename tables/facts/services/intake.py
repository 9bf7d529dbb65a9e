"""Taking in a tablet's facts. One that cannot be entered as it comes is stored first, so a refusal loses none."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from rules_engine.errors import Refusal
from tables.facts import kinds
from tables.facts.inputs import Reported
from tables.facts.services import at_once, listing, turns
from tables.facts.services.at_table import Works
from tables.models import EventTable, Fact
from tables.models.fact import UNSETTLED
from tournaments.core.change import Ask, Change, Outcome, commit

MOST_UNSETTLED = 2_000
LATE_AFTER = timedelta(seconds=5)


def receive(ask: Ask, table: EventTable, tablet: str, reports: Sequence[Reported], works: Works) -> dict[str, Outcome]:
    """Returns what came of each fact that was ruled on now, by key. One that was sent before changes nothing."""
    now = ask.now or timezone.now()
    facts = [_fact(ask, table, tablet, report, now) for report in reports]
    outcomes = {}
    # An Undo or a correction may cancel a fact of the same batch, which is then better never entered.
    if not any(fact.kind in kinds.MENDING or _is_correction(fact) for fact in facts):
        while facts and (outcome := at_once.enter(ask, table, facts[0]) or turns.alone(ask, table, facts, works)):
            outcomes[facts.pop(0).key] = outcome
    if not facts:
        return outcomes
    stored = commit(Ask(), lambda: Change(ask, table.table.venue), lambda change: _store(change, table, facts))
    if not stored.ok:
        raise Refusal(stored.message)
    return outcomes | turns.work_through(ask, table, works, {fact.tablet for fact in facts})


def _fact(ask: Ask, table: EventTable, tablet: str, report: Reported, now: datetime) -> Fact:
    age = timedelta(milliseconds=report.age)
    fact = Fact(
        key=report.key,
        table=table,
        tablet=tablet,
        place=report.place,
        kind=report.kind,
        made_at=now - age,
        is_late=age > LATE_AFTER,
        staff=ask.staff,
        device=ask.device,
        is_floor=ask.is_floor,
        holds=report.kind in kinds.HOLDING,
    )
    fact.values = report.values
    return fact


def _is_correction(fact: Fact) -> bool:
    return bool(fact.value("replaces") or fact.value("before"))


def _store(change: Change, table: EventTable, facts: list[Fact]) -> str:
    known = set(Fact.objects.filter(key__in=[fact.key for fact in facts]).values_list("key", flat=True))
    if len(known) < len(facts) and table.facts.filter(status__in=UNSETTLED).count() >= MOST_UNSETTLED:
        raise Refusal(f"{MOST_UNSETTLED:,} taps are waiting at this table. The floor has to deal with those first.")
    new: list[Fact] = []
    for fact in facts:
        if fact.key in known:
            continue
        if _is_correction(fact):
            Fact.objects.bulk_create(new, ignore_conflicts=True)  # it may be about one of them
            new.clear()
            _take_its_place(change, table, fact)
        new.append(fact)
    Fact.objects.bulk_create(new, ignore_conflicts=True)
    return ""


def _take_its_place(change: Change, table: EventTable, fact: Fact) -> None:
    """A correction happened when and where the fact that it corrects did, whichever tablet it comes from."""
    replaces = fact.value("replaces")
    wrong = table.facts.filter(key=replaces or fact.value("before")).first()
    listing.show(change, table)
    if wrong is None or not wrong.is_unsettled:
        fact.status, fact.holds = Fact.Status.REFUSED, False
        fact.message = "The tap that this corrects had already been dealt with."
        return
    fact.tablet, fact.place, fact.made_at, fact.is_late = wrong.tablet, wrong.place, wrong.made_at, wrong.is_late
    fact.rank = wrong.rank - (not replaces)
    if fact.kind in kinds.IN_HAND and wrong.kind in kinds.IN_HAND:
        fact.values |= {name: wrong.values.get(name, []) for name in ("sitter", "sits", "shown")}
        fact.holds = wrong.holds
    listing.mark([wrong], Fact.Status.WITHDRAWN if replaces else Fact.Status.WAITING)
