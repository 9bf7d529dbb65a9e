"""A later day's draw and opening, and bags that are put right."""

from django.db.models import Q

from tables.days.services import corrections, opening, survivors
from tables.history.blockers import PLAY, after, anywhere
from tables.history.declaration import Alters, Declared, OnceOver, Undo
from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, LogEntry

_SINCE_OPENING = (
    *PLAY,
    *(Action.CLOCK_RESUMED, Action.CLOCK_SHIFTED, Action.CLOCK_JUMPED, Action.HAND_FOR_HAND),
    *(Action.SEATED, Action.TAKEN_OVER, Action.REINSTATED, Action.BOUGHT_BACK, Action.CANCELLED),
    *(Action.BOUGHT, Action.CHIPS_VOIDED, Action.RACED, Action.STACKS_CORRECTED, Action.CHIPS_FORFEITED),
    *(Action.DEAL_MADE, Action.PAID_OUT, Action.TRANSFERRED, Action.RESULT_ADDED, Action.RESULT_REMOVED),
)


def _undoing_of_an_earlier_day(step: LogEntry) -> Q:
    undid = {one.data["undid"]: one.pk for one in after(step).filter(action=Action.UNDONE)}
    earlier = LogEntry.objects.filter(pk__in=undid).exclude(event=step.event_id).values_list("pk", flat=True)
    return Q(pk__in=[undid[pk] for pk in earlier])


def _close_again(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    opening.take_back(change, step)


def _uncorrect(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    corrections.take_back(change, step)


def _out_again(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    survivors.take_back(change, step, concerned[0])


DECLARED = (
    Declared(Action.DAY_DRAWN, "Seats were drawn for {players:,} players, from {bags:,} bags"),
    Declared(Action.DAY_DRAW_WITHDRAWN, "The draw was withdrawn"),
    Declared(Action.DAY_RESEATED, "New seats were drawn for {who}"),
    Declared(
        Action.DAY_OPENED,
        "Day {day} was opened, with {players:,} from the bags",
        Undo(_close_again, blocked_by=(anywhere(*_SINCE_OPENING), _undoing_of_an_earlier_day)),
        alters=Alters.STANDING,
        names_players=False,
    ),
    Declared(
        Action.BAG_CORRECTED,
        "{who}'s bag {wrong} of day {day} went from {was:,} to {chips:,}, on slip {number}",
        Undo(_uncorrect, once_over=OnceOver.ALLOWED),
    ),
    Declared(
        Action.BAG_FOUND,
        "{who} was not out after all, and bagged {chips:,} (bag {number})",
        Undo(_out_again, once_over=OnceOver.ALLOWED),
        alters=Alters.STANDING,
    ),
    Declared(Action.BAG_STRUCK_OUT, "{who} was out after all, so bag {number}, of {chips:,}, is void"),
)
