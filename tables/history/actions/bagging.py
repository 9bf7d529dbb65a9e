"""The end of a day: its last hands, and the bags."""

from tables.bagging.services import bags, day_end, last_hands
from tables.history.blockers import anywhere
from tables.history.declaration import Alters, Declared, Facts, OnceOver, Undo
from tables.history.phrases import listed
from tournaments.core.change import EventChange
from tournaments.events.services import clock
from tournaments.models import Action, Entry, LogEntry


def _last_hands(facts: Facts) -> str:
    hands = facts.data["hands"]
    return f"The last hands were called: {hands} more" if hands else "Play stopped for bagging"


def _bagged(facts: Facts) -> str:
    return listed([f"{facts.names[pk]} bagged {chips:,} (bag {number})" for pk, number, chips in facts.data["bags"]])


def _day_ended(facts: Facts) -> str:
    count, difference = facts.data["bags"], facts.data["difference"]
    against = f"{abs(difference):,} {'more' if difference > 0 else 'fewer'} than" if difference else "as"
    bagged = f"{count:,} bag{'s' * (count > 1)} and {facts.data['chips']:,} chips"
    return f"The day ended with {bagged}, {against} in the ledger"


def _uncall(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    clock.restore(change, step)
    last_hands.tell_the_room(change)


def _unbag(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    bags.set_voided(change, [number for _, number, _ in step.data["bags"]], voided=True)


def _reopen(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    day_end.reopen(change, step)


DECLARED = (
    Declared(Action.LAST_HANDS, _last_hands, Undo(_uncall, blocked_by=(anywhere(Action.BAGGED),)), alters=Alters.CLOCK),
    Declared(Action.PLAYED_ON, "Play went on, past the day's end", alters=Alters.CLOCK),
    Declared(Action.BAGGED, _bagged, Undo(_unbag), alters=Alters.STANDING),
    Declared(Action.DAY_ENDED, _day_ended, Undo(_reopen, once_over=OnceOver.ALLOWED)),
)
