"""The floor deals with a table's refused facts, as when its tablet has gone."""

from rules_engine.errors import Refusal
from tables.core.services.act import act
from tables.facts.inputs import FromTheFloor
from tables.facts.selectors import facts
from tables.facts.services import listing, mending, turns
from tables.facts.services.at_table import Works
from tables.models import EventTable, Fact
from tournaments.core.change import Ask, EventChange, Outcome


def settle(ask: Ask, table: EventTable, sent: FromTheFloor, works: Works) -> Outcome:
    """Whatever the fact held back is then tried."""
    retried: list[str] = []

    def work(change: EventChange) -> str:
        listed = facts.unsettled(table.pk)
        wrong = next((fact for fact in listed if fact.pk == sent.fact), None)
        if wrong is None:
            raise Refusal("That tap has already been dealt with.")
        if sent.do is FromTheFloor.Do.DISMISS:
            return mending.dismiss(change, table, [wrong])
        if sent.do is FromTheFloor.Do.DISMISS_ALL:
            return mending.dismiss(change, table, [fact for fact in listed if fact.pk <= sent.through()])
        wrong.values |= {"sure": [str(int(ask.sure))], "overrule": [str(int(ask.overrule))], "reason": [ask.reason]}
        wrong.is_floor = True
        if ask.overrule:
            wrong.staff, wrong.device = ask.staff, ask.device
        wrong.save()
        listing.mark([wrong], Fact.Status.WAITING)
        listing.show(change, table)
        retried.append(wrong.key)
        return "It is entered."

    outcome = act(ask, table.event_id, work)
    outcomes = turns.work_through(ask, table, works)
    return next((outcomes[key] for key in retried if key in outcomes and not outcomes[key].ok), outcome)
