"""The clock, the structure, hand for hand and outages."""

from dataclasses import replace

from django.db.models import Q

from tables.history.blockers import NOTHING, PLAY, anywhere
from tables.history.declaration import Alters, Declared, Facts, Undo
from tournaments.core.change import EventChange
from tournaments.events.services import clock
from tournaments.models import Action, Entry, LogEntry


def _shifted(facts: Facts) -> str:
    minutes, seconds = divmod(abs(facts.data["seconds"]), 60)
    return f"{minutes}:{seconds:02} was {'added to' if facts.data['seconds'] > 0 else 'taken off'} the clock"


def _resumed(facts: Facts) -> str:
    return f"Day {facts.data['day']} started" if "day" in facts.data else "The clock was resumed"


def _play_on_the_day_it_started(step: LogEntry) -> Q:
    return Q(action__in=PLAY) if "day" in step.data else NOTHING


def _play_in_the_round(step: LogEntry) -> Q:
    """Going back a hand would forget which tables have played this one."""
    return Q(action__in=PLAY if step.data["hand"] > 1 else [Action.BUSTED])


def _restore(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    clock.restore(change, step)


def _unstart(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    clock.restore(change, step)
    for table in change.event.tables.filter(is_open=True):
        table.positions = table.positions and replace(table.positions, dealt=False)
        table.save()


DECLARED = (
    Declared(
        Action.CLOCK_STARTED, "The clock started", Undo(_unstart, blocked_by=(anywhere(*PLAY),)), alters=Alters.CLOCK
    ),
    Declared(Action.CLOCK_PAUSED, "The clock was paused", Undo(_restore), alters=Alters.CLOCK),
    Declared(
        Action.CLOCK_RESUMED, _resumed, Undo(_restore, blocked_by=(_play_on_the_day_it_started,)), alters=Alters.CLOCK
    ),
    Declared(Action.CLOCK_SHIFTED, _shifted, Undo(_restore), alters=Alters.CLOCK),
    Declared(Action.CLOCK_JUMPED, "The clock jumped: {name}", Undo(_restore), alters=Alters.CLOCK),
    Declared(Action.CLOCK_HELD, "The clock stopped for a halted table", alters=Alters.CLOCK),
    Declared(Action.CLOCK_RELEASED, "The clock ran on, with no table halted for it", alters=Alters.CLOCK),
    Declared(Action.BREAK_TAKEN, "The floor chose to take the optional break"),
    Declared(Action.STAGE_BEGAN, "{name} began: {stage}"),
    Declared(Action.STRUCTURE_EDITED, "{what}", Undo(_restore), alters=Alters.CLOCK),
    Declared(
        Action.HAND_FOR_HAND,
        "Hand for hand: hand {hand}",
        Undo(_restore, blocked_by=(_play_in_the_round,)),
        alters=Alters.CLOCK,
    ),
    Declared(Action.HAND_FOR_HAND_ENDED, "Hand for hand ended", Undo(_restore), alters=Alters.CLOCK),
    Declared(Action.OUTAGE, "Floorcall was back, after an outage of {length}"),
    Declared(Action.OUTAGE_GIVEN_BACK, "{length} was given back for an outage", Undo(_restore), alters=Alters.CLOCK),
    Declared(Action.OUTAGE_DISMISSED, "The clock was left as it was after an outage"),
    Declared(Action.TIME_WENT_BACK, "The server's clock went back by {length}, and play kept its place"),
    Declared(Action.TIME_WENT_BACK_SEEN, "The notice about the server's clock was dismissed"),
)
