"""A player's record, as the desk sees it."""

from collections.abc import Sequence
from datetime import datetime

from tables.api.answers.base import Shape
from tournaments import models
from tournaments.players.selectors.players import bans


class PlayerName(Shape):
    id: int
    name: str


class Player(PlayerName):
    """One record serves all of an organisation's venues."""

    email: str | None
    email_confirmed: bool
    """The player has shown that the address is theirs."""
    member: bool
    employee: bool
    """Or close family of one."""
    dealer: bool
    first_name: str | None
    last_name: str | None
    country: str | None
    player_number: str | None
    """The house's own, such as a loyalty card's."""
    barred: bool
    erased: bool
    """Only their results are left, under no name. Erase your own copy too."""
    created_at: datetime


def of_players(players: Sequence[models.Player], now: datetime) -> list[Player]:
    barred = set(bans(now).filter(player__in=[player.pk for player in players]).values_list("player", flat=True))
    return [
        Player(
            id=player.pk,
            name=player.name,
            email=player.email or None,
            email_confirmed=player.has_confirmed_email,
            member=player.member,
            employee=player.employee,
            dealer=player.dealer,
            first_name=player.first_name or None,
            last_name=player.last_name or None,
            country=player.country or None,
            player_number=player.player_number or None,
            barred=player.pk in barred,
            erased=player.erased,
            created_at=player.created_at,
        )
        for player in players
    ]
