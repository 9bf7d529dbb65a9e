from django.db import models

from tournaments.core.names import MAX_NAME
from tournaments.models.player import Player
from tournaments.models.watched import Watched


class Alias(Watched):
    """What a player was called before a rename, or in a record that was merged into theirs. Erasure looks for it."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=MAX_NAME)
    search_name = models.TextField()
    email = models.EmailField(blank=True)
