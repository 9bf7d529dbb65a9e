"""Barring a player and merging two, either of which can cost a place in a league's final."""

from tables.days.services.merged_bags import follow_merge
from tables.desk import inputs
from tables.desk.services.merged_payments import carry_payments
from tables.leagues.services.league_suspensions import pass_on_places
from tournaments.core.change import Change
from tournaments.models import Player, Power
from tournaments.players.selectors.players import unfinished_entries
from tournaments.players.services import players, records
from tournaments.players.views.players import player_tap


@player_tap(Power.FLOOR, alone=True)
def ban(change: Change, player: Player, sent: inputs.Ban) -> str:
    if sent.lift:
        return players.lift_bans(change, player)
    said = players.ban(change, player, sent.until()) + pass_on_places(change, player)
    live = unfinished_entries(player).first()
    return said + (f" They still hold an entry in {live.event.name}." if live else "")


@player_tap(Power.DIRECT, alone=True)
def merge(change: Change, player: Player, sent: inputs.Merge) -> str:
    duplicate = players.of_organisation(change, sent.duplicate)
    said = records.merge(change, player, duplicate) + pass_on_places(change, player)
    return said + carry_payments(change, player) + follow_merge(change, player)
