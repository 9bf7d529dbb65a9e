"""A qualifier or championship is by invitation."""

from rules_engine.errors import Code
from tournaments.core.change import EventChange
from tournaments.leagues.selectors import league_finals
from tournaments.models import Player


def require_invited(change: EventChange, player: Player) -> None:
    """The invited are entered already, so this lets in only one who gave up a place that nobody has taken."""
    event = change.event
    if not event.final_of:
        return
    table = league_finals.table_of(event)
    rule = f"The top {table.line} of {table.period.label} are invited, and a place that is given up goes to the next."
    if player.pk not in league_finals.offered(event):
        change.forbid(
            f"This event is by invitation, and {player.name} has none. If that is wrong, see the desk.",
            rule,
            code=Code.NOT_ELIGIBLE,
        )
    elif len(league_finals.holders(event)) >= table.line:
        change.forbid(f"{player.name}'s place has gone to the next in the standings.", rule, code=Code.NOT_ELIGIBLE)
