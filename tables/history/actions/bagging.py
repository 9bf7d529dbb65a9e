"""The end of a day: its last hands, and the bags."""

from django.db.models import Q

from tables.bagging.services import another_day, bags, day_end, last_hands
from tables.history.blockers import anywhere, for_its_players
from tables.history.declaration import Alters, Declared, Facts, OnceOver, Undo, only_its_effects
from tables.history.phrases import listed
from tournaments.core.change import EventChange
from tournaments.events.services import clock
from tournaments.models import Action, Entry, LogEntry


def _last_hands(facts: Facts) -> str:
    if "left" in facts.data:
        return f"Play stopped for bagging, with {facts.data['left']:,} left"
    hands = facts.data["hands"]
    return f"The last hands were called: {hands} more" if hands else "Play stopped for bagging"


def _bagged(facts: Facts) -> str:
    sealed = [f"{facts.names[pk]} bagged {chips:,} (bag {number})" for pk, number, chips in facts.data["bags"]]
    replaced = listed(list(map(str, facts.data.get("replaced", ()))))
    return listed(sealed) + f", in place of bag {replaced}" * bool(replaced)


def _played_on(facts: Facts) -> str:
    return f"The day was extended to level {facts.data['level']}" if facts.data["level"] else "Play went on after all"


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
    bags.set_voided(change, step.data.get("replaced", []), voided=False)


def _restore_bag(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    bags.restore(change, step.data["number"], concerned[0])


def _remove_day(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    another_day.take_back(change, step)


def _survivors_with_no_seat(step: LogEntry) -> Q:
    """Somebody who was bagged after the day had ended has none to go back to."""
    return Q(action=Action.BAG_FOUND, entries__status=Entry.Status.ACTIVE)


def _reopen(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    day_end.reopen(change, step)


DECLARED = (
    Declared(Action.DAY_ADDED, "Day {day} was added, for {when}", Undo(_remove_day)),
    Declared(Action.DAYS_DROPPED, "Play reached a winner, so the later days were removed"),
    Declared(
        Action.LAST_LEVEL_ENDED,
        "Level {level}, the day's last, ended and the clock stopped",
        Undo(only_its_effects, offered=lambda step: False),
        alters=Alters.CLOCK,
    ),
    Declared(
        Action.LAST_HANDS,
        _last_hands,
        Undo(_uncall, blocked_by=(anywhere(Action.BAGGED),), offered=lambda step: "left" not in step.data),
        alters=Alters.CLOCK,
    ),
    Declared(Action.PLAYED_ON, _played_on, alters=Alters.CLOCK),
    Declared(
        Action.BAGGED,
        _bagged,
        Undo(_unbag, blocked_by=(for_its_players(Action.BAG_CORRECTED),)),
        alters=Alters.STANDING,
    ),
    Declared(
        Action.BAG_VOIDED,
        "{who}'s bag {number}, of {chips:,}, was taken back",
        Undo(_restore_bag),
        alters=Alters.STANDING,
    ),
    Declared(
        Action.DAY_ENDED, _day_ended, Undo(_reopen, blocked_by=(_survivors_with_no_seat,), once_over=OnceOver.ALLOWED)
    ),
)
