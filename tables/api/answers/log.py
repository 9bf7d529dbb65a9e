"""An event's log, in words."""

from collections.abc import Sequence
from datetime import datetime

from tables.api.answers.base import Shape
from tables.history.selectors import log
from tournaments import models
from tournaments.models import Power


class LogLine(Shape):
    id: int
    logged_at: datetime
    action: str
    """Its kind, such as `registered`, `busted` or `clock_paused`."""
    words: str
    """For a person. The wording may change."""
    by: str
    """Who did it and from where, or `automatic`."""
    reason: str | None
    cause: int | None
    """The id of the line that this followed from, whose undo takes this back too."""
    undone: bool
    can_undo: bool
    """The screens would offer this token's role an undo. Something later may still stand in its way."""


def of_rows(event: models.Event, staff: models.Staff, rows: Sequence[models.LogEntry]) -> list[LogLine]:
    def can_undo(line: log.Line) -> bool:
        needed = Power.DESK if line.desk_may_undo else Power.FLOOR
        return line.undoable and needed in staff.powers and not event.is_cash

    return [
        LogLine(
            id=row.pk,
            logged_at=row.at,
            action=row.action,
            words=line.words,
            by=line.by,
            reason=row.reason or None,
            cause=row.cause_id,
            undone=row.undone,
            can_undo=can_undo(line),
        )
        for row, line in zip(rows, log.lines(rows, event), strict=True)
    ]
