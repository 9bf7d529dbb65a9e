"""A qualifier or championship is by invitation."""

from django.dispatch import Signal

from tournaments.change import Change, EventChange
from tournaments.models import Player
from tournaments.selectors import league_finals

# Giving up a place can mean giving up a seat, so `tables` answers this, with a sentence.
suspension_began = Signal()


def pass_on_places(change: Change, player: Player) -> str:
    """Call it once a ban is stored, and before writing to the player's entries, since it locks their events."""
    return "".join(words or "" for _, words in suspension_began.send(Player, change=change, player=player))


def require_invited(change: EventChange, player: Player) -> None:
    """The invited are entered already, so this lets in only one who gave up a place that nobody has taken."""
    event = change.event
    if not event.final_of:
        return
    table = league_finals.table_of(event)
    rule = f"The top {table.line} of {table.period.label} are invited, and a place that is given up goes to the next."
    if player.pk not in league_finals.offered(event):
        change.forbid(f"This event is by invitation, and {player.name} has none. If that is wrong, see the desk.", rule)
    elif len(league_finals.holders(event)) >= table.line:
        change.forbid(f"{player.name}'s place has gone to the next in the standings.", rule)
