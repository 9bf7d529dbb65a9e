"""A player's earlier names."""

from tournaments.models import Player


def remember(player: Player) -> None:
    """Call it before the name changes, since text that is already stored goes on using the old one."""
    player.aliases.get_or_create(name=player.name, search_name=player.search_name, email=player.email)
