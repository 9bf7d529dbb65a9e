"""Registering the people whom a host names while making a night."""

from collections.abc import Collection, Sequence

from rules_engine.errors import Refusal
from tables.core.services.settle import settle
from tournaments.core.change import Change, EventChange
from tournaments.imports.grid import Grid, Kind, Reading
from tournaments.imports.headings import recognised
from tournaments.imports.loading import load
from tournaments.imports.selectors import listed
from tournaments.imports.selectors.listed import Listed
from tournaments.imports.services import player_imports
from tournaments.imports.sheet import NO_HEADINGS, Edits
from tournaments.models import Event, Player, Venue


def read(venue: Venue, names: str) -> Reading[Listed]:
    if not names:
        return Reading([], [])
    reading = listed.read(venue.organisation_id, _grid(names))
    player_imports.require_few_enough(reading.rows)
    return reading


def _grid(names: str) -> Grid:
    """The box has no way to overrule a guess, and a lone first name at its top is often the host's own."""
    grid = load(Kind.PLAYERS, names)
    if len(grid.headings) == 1 and grid.headings[0].istitle() and not recognised(grid.headings, Kind.PLAYERS):
        return load(Kind.PLAYERS, names, edits=Edits(headings=NO_HEADINGS))
    return grid


def people(change: Change, rows: Sequence[Listed], ticked: Collection[int] = ()) -> list[Player]:
    """Those who were ticked, and then those who were typed. Somebody new is added to the players."""
    known = list(change.venue.organisation.players.filter(pk__in=ticked, erased=False).order_by("search_name", "pk"))
    if len(known) < len(set(ticked)):
        raise Refusal("One of these players has just been merged or erased. Reload the page, and tick them again.")
    if twice := [row.name for row in rows if row.repeats and row.repeats.why == "same name"]:
        change.double_check(f"{twice[0]} is in the list twice, and gets one entry. Two people need two names.")
    if erased := [row.name for row in rows if row.is_erased]:
        change.double_check(f"A player called {erased[0]} was erased, so that name is left out. The desk can add it.")
    return list(dict.fromkeys([*known, *player_imports.bring_in(change, rows, {})]))


def register_in_new(change: Change, event: Event, players: Sequence[Player]) -> str:
    """For an event that this change has made, which nobody else can see yet."""
    if not players:
        return ""
    inside = EventChange(change.ask, event)
    message = player_imports.register_players(inside, players)
    for action, data in inside.notes:
        inside.log(action, **data)
    settle(inside)
    return message
