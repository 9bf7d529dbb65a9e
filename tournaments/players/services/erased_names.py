from tournaments.models import ErasedName, Player
from tournaments.players.selectors.known_names import name_digest


def remember(player: Player) -> None:
    """Call it while the player still has their name and aliases. It stores neither."""
    names = [player.name, *player.aliases.values_list("name", flat=True)]
    digests = {name_digest(player.organisation_id, name) for name in names}
    ErasedName.objects.bulk_create(ErasedName(player=player, digest=one) for one in sorted(digests))
