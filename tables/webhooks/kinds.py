"""The kinds of message, and the subjects by which a receiver chooses among them. The values never change."""

from enum import StrEnum, auto


class Subject(StrEnum):
    ENTRIES = auto()
    LEVELS = auto()
    BUSTS = auto()
    RESULTS = auto()


class Kind(StrEnum):
    ENTRY_CREATED = "entry.created"
    ENTRY_CALLED = "entry.called"
    ENTRY_CANCELLED = "entry.cancelled"
    ENTRY_RESTORED = "entry.restored"
    ENTRY_MOVED = "entry.moved"
    ENTRY_UPDATED = "entry.updated"

    LEVEL_STARTED = "level.started"
    BREAK_STARTED = "break.started"
    CLOCK_PAUSED = "clock.paused"
    CLOCK_RESUMED = "clock.resumed"
    CLOCK_ADJUSTED = "clock.adjusted"

    ENTRY_BUSTED = "entry.busted"
    ENTRY_REINSTATED = "entry.reinstated"
    PLACES_CHANGED = "places.changed"

    EVENT_STARTED = "event.started"
    EVENT_BAGGED = "event.bagged"
    EVENT_FINISHED = "event.finished"
    EVENT_CANCELLED = "event.cancelled"
    EVENT_REOPENED = "event.reopened"
    EVENT_UPDATED = "event.updated"
    RESULTS_CORRECTED = "results.corrected"

    PLAYER_RENAMED = "player.renamed"
    PLAYER_MERGED = "player.merged"
    PLAYER_ERASED = "player.erased"

    TEST = "webhook.test"
