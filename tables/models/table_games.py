from datetime import datetime

from rules_engine.rules.setting import Frozen
from rules_engine.structure.rotation import Place


class TableGames(Frozen):
    """How far one table has got through an event's mixed games."""

    place: Place = Place()  # of the last hand that was begun or, if it is not `dealt`, of the next
    own_game: str | None = None  # that hand's, if its level named one; None before the first
    # Late hands from before a correction go on from the place that it replaced.
    replaced: Place = Place()
    corrected_at: datetime | None = None
    tracked_at: int | None = None  # the stage in which the stacks were last counted or dealt to, in action mode
    paused_for: str = ""  # the game for which the table left action mode
