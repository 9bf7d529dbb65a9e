"""Ruling on a table's stored facts, one at a time and in each tablet's order."""

import logging
from collections.abc import Callable, Collection, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import takewhile

from django.db import OperationalError

from tables.core.services.act import act
from tables.facts import kinds
from tables.facts.selectors import facts
from tables.facts.selectors.wanted import is_wanted
from tables.facts.services import at_table, in_hand, listing, mending, overtaken, undoing
from tables.facts.services.at_table import Works
from tables.models import EventTable, Fact
from tables.seating.services import tables
from tournaments.core.change import Ask, Change, EventChange, Outcome, commit
from tournaments.core.inputs.common import Remedies

Kind, Status = Fact.Kind, Fact.Status
_FAULT = Outcome(False, "A fault in Floorcall stopped this from being entered.")
logger = logging.getLogger(__name__)


class _NotItsTurn(Exception):
    """Another request has ruled on it, or put something in front of it."""


def alone(ask: Ask, table: EventTable, batch: list[Fact], works: Works) -> Outcome | None:
    """Enters and stores a batch's first fact in one change. Nothing, with nothing changed, unless that goes well."""
    fact = copy(batch[0])

    def work(change: EventChange) -> str:
        if not facts.is_alone(fact):
            raise _NotItsTurn
        said = _enter(change, tables.numbered(change, table.number), fact, [fact, *batch[1:]], works)
        fact.entered_at = change.now
        listing.mark([fact], Status.ENTERED)
        return said

    try:
        outcome = act(_ask_for(fact, ask), table.event_id, work)
    except OperationalError:
        raise
    except Exception:
        return None  # it is tried again once it is stored, and any fault is logged then
    return outcome if outcome.ok else None


def work_through(ask: Ask, table: EventTable, works: Works, tablets: Collection[str] = ()) -> dict[str, Outcome]:
    """Goes on until whatever is left has been refused, or is held back. Returns the outcomes by key."""
    outcomes: dict[str, Outcome] = {}
    while (listed := facts.unsettled(table.pk)) and (fact := _next(table, listed)):
        try:
            outcome = act(_ask_for(fact, ask), table.event_id, partial(_rule_on, fact.pk, table.number, works))
        except _NotItsTurn:
            table.refresh_from_db(fields=["mode"])
            continue
        except OperationalError:
            raise  # the tablet sends it again
        except Exception:
            logger.exception("Could not enter fact %s", fact.pk)
            outcome = _FAULT
        if not outcome.ok:
            _in_passing(ask, table, partial(_refuse, table, fact, outcome))
        if fact.kind == Kind.MODE:
            table.refresh_from_db(fields=["mode"])
        outcomes[fact.key] = outcome
    if any(fact.tablet in tablets for fact in listed):
        _in_passing(ask, table, lambda change: listing.show(change, table))
    return outcomes


def _in_passing(ask: Ask, table: EventTable, work: Callable[[Change], None]) -> None:
    asked = Ask(now=ask.now)

    def saying_nothing(change: Change) -> str:
        work(change)
        return ""

    commit(asked, lambda: Change(asked, table.table.venue), saying_nothing)


def _next(table: EventTable, listed: list[Fact]) -> Fact | None:
    waiting = [fact for fact in listed if fact.status == Status.WAITING]
    # A fact that is undone before its turn is never entered.
    for undo in (fact for fact in waiting if fact.kind == Kind.TAKE_BACK):
        if (undone := facts.to_take_back(undo)) and undone.is_unsettled and undone.kind != Kind.TAKE_BACK:
            return undo
    return next((fact for fact in waiting if not _is_held(table, fact, listed)), None)


def _is_held(table: EventTable, fact: Fact, listed: list[Fact]) -> bool:
    before = _in_front(table, fact, listed)
    return (first := next(before, None)) is not None and not is_wanted(table, fact, first, before)


def _in_front(table: EventTable, fact: Fact, listed: list[Fact]) -> Iterator[Fact]:
    """The facts that hold this one back."""
    for earlier in takewhile(lambda one: one is not fact, listed):
        holds = kinds.holds_back(earlier, fact, in_action_mode=table.in_action_mode)
        if earlier.tablet == fact.tablet and holds and not kinds.corrects(earlier, fact):
            yield earlier


def _ask_for(fact: Fact, ask: Ask) -> Ask:
    """In the name of whoever made it, though another's correction may be what has freed it."""
    sent = Remedies.read(fact.as_form)
    staff = ask.staff if ask.staff and ask.staff.pk == fact.staff_id else fact.staff
    asked = Ask(staff, fact.device, is_floor=fact.is_floor, can_confirm=True, now=ask.now, rng=ask.rng)
    return replace(asked, made_at=fact.made_at, is_late=fact.is_late, **sent.model_dump())


def _rule_on(fact_id: int, number: int, works: Works, change: EventChange) -> str:
    table = tables.numbered(change, number)
    listed = facts.unsettled(table.pk)
    fact = _next(table, listed)
    if fact is None or fact.pk != fact_id:
        raise _NotItsTurn
    waiting = [one for one in listed if one.tablet == fact.tablet]
    if wanting := next(_in_front(table, fact, listed), None):
        fact.place, fact.rank, fact.made_at = wanting.place, wanting.rank - 1, wanting.made_at
        fact.save(update_fields=["place", "rank", "made_at"])
        listing.mark([wanting], Status.WAITING)
    if corrected := [one for one in waiting if kinds.corrects(one, fact)]:
        listing.mark(corrected, Status.WITHDRAWN)
    if len(listed) > 1 or fact.rank:
        listing.show(change, table)
    said = _enter(change, table, fact, waiting, works)
    fact.entered_at = change.now
    listing.mark([fact], Status.ENTERED)
    return said


def _enter(change: EventChange, table: EventTable, fact: Fact, waiting: list[Fact], works: Works) -> str:
    if fact.kind == Kind.TAKE_BACK:
        return undoing.undo_last(change, table, fact)
    if fact.kind in kinds.MENDING:
        return mending.mend(change, table, fact)
    last_play = facts.last_play(table.pk) if fact.kind in kinds.PLAY | {Kind.MODE} else None
    overtaken.question(change, table, fact, last_play)
    if fact.kind in kinds.IN_HAND:
        return in_hand.enter(change, table, fact, waiting, last_play)
    return at_table.enter(change, table, fact, waiting, works)


def _refuse(table: EventTable, fact: Fact, outcome: Outcome, change: Change) -> None:
    """A refused Undo or correction is only answered, unless its dealer was not there to read the answer."""
    if not Fact.objects.filter(pk=fact.pk, status=Status.WAITING).update(status=Status.REFUSED):
        return
    is_listed = fact.kind not in kinds.MENDING or (fact.kind == Kind.TAKE_BACK and fact.is_late)
    if not is_listed:
        listing.mark([fact], Status.WITHDRAWN)
        return
    earlier = facts.unsettled(table.pk, fact.tablet)
    listing.mark([one for one in earlier if kinds.corrects(one, fact)], Status.WITHDRAWN)
    listing.mark([fact], Status.REFUSED, outcome.message, outcome.rule, outcome.remedy)
    listing.show(change, table)
