"""After a merge, a player may have two seats in a draw that has been published."""

from tables.days.services import draw
from tournaments.core.change import Change
from tournaments.days.selectors import days
from tournaments.models import Event, Player


def follow_merge(change: Change, player: Player) -> str:
    """Its change is made with `alone=True`."""
    bagged_in = Event.objects.filter(status=Event.Status.BAGGED, entries__player=player).distinct()
    said = ""
    for later in dict.fromkeys(map(days.next_day, bagged_in)):
        if later and later.day.drawn_at and len(draw.fit_player(change, later, player.pk)) > 1:
            said += f" They now have one seat in {later.name}."
    return said
