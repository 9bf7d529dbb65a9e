"""The clock's sounds: those ahead, so that a television with no connection still plays them, and the floor's last."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from rules_engine.structure.blinds import Break
from tables.live import rows
from tables.live.store import Reader
from tables.models import Sound
from tables.sounds import speech
from tables.sounds.cue import Cue
from tournaments.days.selectors import ends
from tournaments.events.selectors import past_clock
from tournaments.events.selectors.timeline import STAGES_AHEAD
from tournaments.models import Action, Event

WARNING = timedelta(minutes=1)
# Whatever gives the clock a new anchor. An undo does too, and marks one of these as undone.
_ANCHORING = (
    Action.CLOCK_STARTED,
    Action.CLOCK_PAUSED,
    Action.CLOCK_RESUMED,
    Action.CLOCK_SHIFTED,
    Action.CLOCK_JUMPED,
    Action.CLOCK_HELD,
    Action.CLOCK_RELEASED,
    Action.STRUCTURE_EDITED,
    Action.HAND_FOR_HAND,
    Action.HAND_FOR_HAND_ENDED,
    Action.LAST_LEVEL_ENDED,
    Action.LAST_HANDS,
    Action.PLAYED_ON,
    Action.OUTAGE_GIVEN_BACK,
    Action.TIME_WENT_BACK,
)


def clock_cues(read: Reader, event_id: int) -> tuple[Cue, ...]:
    event = rows.clocked(read, event_id)
    return (*_by_hand(event), *_by_time(event, read.now)) if event.is_running else ()


def _by_time(event: Event, now: datetime) -> Iterator[Cue]:
    """What was passed before the clock's anchor is left out, so a resumed clock does not sound it again."""
    clock = event.clock
    if clock.since is None:
        return
    first, last = clock.at(now).stage, ends.clock_stops_after(event)
    for index in range(first, first + STAGES_AHEAD):
        if last is not None and index > last:
            return
        starts = clock.since
        if index > clock.stage:
            starts += clock.time_until(index)
            yield _stage(event, index, f"stage:{index}", starts)
        if (warning := clock.since + clock.time_until(index + 1) - WARNING) > starts:
            yield Cue(f"minute:{index}", warning, Sound.MINUTE)


def _by_hand(event: Event) -> Iterator[Cue]:
    """A start, or a change that put the clock in another stage or took it into the last minute."""
    logged = event.log.filter(action__in=_ANCHORING).order_by("pk").last()
    if logged is None or logged.undone or logged.action in (Action.TIME_WENT_BACK, Action.LAST_LEVEL_ENDED):
        return
    before, after = past_clock.replaced_by(event, logged).at(logged.at), event.clock.at(logged.at)
    if logged.action == Action.CLOCK_STARTED or after.stage != before.stage:
        yield _stage(event, after.stage, f"set:{logged.pk}", logged.at)
    elif after.remaining <= WARNING < before.remaining:
        yield Cue(f"minute:{after.stage}", logged.at, Sound.MINUTE)


def _stage(event: Event, index: int, key: str, at: datetime) -> Cue:
    structure, past_last = event.structure, event.rulebook.timing.past_last_level
    sound = Sound.BREAK if isinstance(structure.stage(index, past_last), Break) else Sound.LEVEL
    return Cue(key, at, sound, speech.stage(structure, index, past_last))
