"""What only the end-of-event report reads."""

from django.db.models import Q, QuerySet

from tables.history.selectors import log
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.models import Action, Event, Penalty
from tournaments.results.selectors import outcome

_EXCEPTIONS = [
    *(Action.TICKET_VOIDED, Action.TICKET_HANDED_OVER, Action.TICKET_WITHDRAWN, Action.SEAT_CASHED),
    *(Action.OVERRULED, Action.WARNED, Action.FORMAT_APPROVED, Action.STACKS_CORRECTED, Action.REINSTATED),
    *(Action.DEAL_MADE, Action.REFUNDED, Action.BUSTS_REORDERED, Action.EVENT_CANCELLED, Action.RECONCILED),
    *outcome.CORRECTIONS,
    *(Action.BAG_CORRECTED, Action.BAG_FOUND, Action.BAG_STRUCK_OUT),
    Action.ENVELOPE_RETURNED,
    *(Action.BOUNTY_CANCELLED, Action.PAYMENT_CARRIED, Action.METHOD_CORRECTED, Action.SALES_CLOSED),
]
_NOTED_IF_UNDONE = [
    *(Action.FINISHED, Action.DEAL_MADE, Action.RESULTS_CORRECTED, Action.BUSTED, Action.REINSTATED, Action.PENALISED),
    *(Action.PAID, Action.BOUGHT, Action.PAID_OUT, Action.RACED, Action.CHIPS_FORFEITED, Action.TRANSFERRED),
]


def people(event: Event) -> int:
    """How many played, however often each entered."""
    return event.entries.filter(field.IN_FIELD).values("player").distinct().count()


def penalties(event: Event) -> QuerySet[Penalty]:
    return Penalty.objects.filter(entry__event=event, withdrawn=False).select_related("entry__player", "staff")


def exceptions(event: Event) -> list[log.Line]:
    logged = carried.log_so_far(event)
    # What is undone along with its cause, as a walk-in's payment is, is noted under that cause.
    undone = logged.filter(action__in=_NOTED_IF_UNDONE, undone=True).values_list("pk", "cause")
    taken_back = {pk for pair in undone for pk in pair}
    undoings = [one.pk for one in logged.filter(action=Action.UNDONE) if one.data["undid"] in taken_back]
    noted = Q(action__in=_EXCEPTIONS) | Q(action=Action.PAID, data__complimentary=True) | Q(pk__in=undoings)
    # The stacks that a later day opens with are logged as a count, which nobody made.
    made = logged.filter(noted).exclude(action=Action.RECONCILED, cause__action=Action.DAY_OPENED)
    return log.lines(made.select_related("staff", "venue").order_by("pk"), event)
