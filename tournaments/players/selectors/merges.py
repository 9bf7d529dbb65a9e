"""Finding a player by an id that another system has kept."""

from tournaments.models import Action, LogEntry, Player


def now_known_as(organisation_id: int, player_id: int) -> Player | None:
    """The record that has that id or, after any number of merges, the one that it has become part of."""
    merges = LogEntry.objects.filter(venue__organisation=organisation_id, event=None, action=Action.PLAYER_CHANGED)
    while (player := Player.objects.filter(organisation=organisation_id, pk=player_id).first()) is None:
        if (merge := merges.filter(data__merged=player_id).first()) is None:
            return None
        player_id = merge.data["player"]
    return player
