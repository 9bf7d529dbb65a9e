"""The sounds for what happens to the players: seat moves, and the bubble."""

from collections import defaultdict

from tables.displays.selectors import bubble
from tables.live import rows, states
from tables.live.store import Reader
from tables.models import Sound
from tables.seating.selectors import room
from tables.sounds import speech
from tables.sounds.cue import Cue
from tournaments.core import sources
from tournaments.core.selectors import log_times
from tournaments.models import Action, Entry

_MOVING = (Action.MOVED, Action.BALANCED, Action.TABLE_BROKEN, Action.MERGED, Action.FINAL_TABLE, Action.FIELD_REDRAWN)
# There is no bubble until the field is final, so any of these may be what brought it.
_CLOSING = (Action.ENTRY_CLOSED, Action.SALES_CLOSED, Action.ALTERNATES_RELEASED, Action.CANCELLED)


def move_cues(read: Reader, event_id: int) -> tuple[Cue, ...]:
    """One for each change, however many it moved, when the screens first show it. An undo's moves back have none."""
    read.watch(sources.room(event_id))
    event = rows.terms(read, event_id)
    shown = {move.entry_id: move.at for move in room.recent_moves(event, read.now) if not move.waiting}
    logged = event.log.filter(action__in=_MOVING, entries__in=shown).order_by("pk")
    latest = {row[0]: row for row in logged.values_list("entries", "pk", "at", "undone")}
    times = defaultdict(list)
    for entry, pk, at, undone in latest.values():
        if not undone and shown[entry] >= at:  # a redraw can leave somebody in the seat of an earlier move
            times[pk].append(shown[entry])
    return tuple(Cue(f"move:{pk}", min(times[pk]), Sound.MOVE) for pk in sorted(times))


def bubble_cues(read: Reader, event_id: int) -> tuple[Cue, ...]:
    """It is dated from what first brought it about, so a return to the bubble by an undo is old news."""
    reached = read(bubble.bubble, event_id)
    if reached is None or reached.to_go > 1:
        return ()
    read.watch(sources.activity(event_id))
    event = rows.terms(read, event_id)
    standing = event.log.filter(undone=False).order_by("-pk")
    out_since = reached.places + reached.to_go - read(states.summary, event_id).left
    busts = standing.filter(action=Action.BUSTED, entries__status=Entry.Status.BUSTED)  # a row for each player
    closing = (*_CLOSING, Action.STAGE_BEGAN) if event.offers.rebuy.chips else _CLOSING  # a level can end the rebuys
    causes = [*busts[out_since : out_since + 1], *standing.filter(action__in=closing)[:1]]
    if not causes:
        return ()
    at = log_times.by_present_clock(max(causes, key=lambda cause: cause.pk))
    return (Cue("burst" if reached.has_burst else "bubble", at, Sound.BUBBLE, speech.bubble(reached)),)
