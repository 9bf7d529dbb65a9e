"""The organisation's players, reached through any of its venues."""

from typing import Annotated

from django.http import Http404, HttpRequest
from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import Field, StrictBool

from tables.api import access, problems, writing
from tables.api.answers.player import Player, PlayerName, of_players
from tables.api.at_the_desk import Name
from tables.api.bodies import Write
from tables.api.paging import Page, Paging
from tables.desk.selectors import search
from tournaments import models
from tournaments.core.access import require_unconfined
from tournaments.core.change import Change, change_venue
from tournaments.core.names import MAX_NAME, visible
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Power
from tournaments.players import inputs
from tournaments.players.particulars import Particulars
from tournaments.players.selectors import players as known
from tournaments.players.selectors.merges import now_known_as
from tournaments.players.services import players

router = Router(auth=access.Token(), tags=["Players"])
PLAYERS = "/venues/{slug:code}/players"
PLAYER = "/venues/{slug:code}/players/{int:player_id}"
_ABOUT_Q = "Words that the name holds, whatever their case or accents."


class PlayerFilter(Paging):
    q: str = Field("", max_length=100, description=_ABOUT_Q)
    player_number: str = Field("", max_length=MAX_NAME, description="Only those with exactly this number.")


class PlayerEdit(Write):
    """What is left out, or null, stays as it is. Empty text clears a field."""

    email: Annotated[str, Field(max_length=254)] | None = None
    """A new address is unconfirmed, so it grants nothing."""
    member: StrictBool | None = None
    employee: StrictBool | None = None
    """Or close family of one."""
    dealer: StrictBool | None = None
    first_name: Name | None = None
    last_name: Name | None = None
    country: Name | None = None
    """Its English name, or a code such as `DE`."""
    player_number: Name | None = None
    """The house's own, such as a loyalty card's. Nothing stops two players from having the same."""


class NewPlayer(PlayerEdit):
    name: Name
    """As the screens show it."""


@router.get(PLAYERS, response=problems.of_read(Page[Player]), operation_id="list_players")
def list_players(request: HttpRequest, code: str, asked: Query[PlayerFilter]) -> Page[Player]:
    """By name, without those who have been erased. Players' records are closed to a host and an observer."""
    venue, _ = _records_at(request, code)
    rows = known.named(venue.organisation_id, asked.q).order_by("search_name", "pk")
    if asked.player_number:
        rows = rows.filter(player_number=visible(asked.player_number)).exclude(player_number="")
    return asked.of_rows(rows, lambda page: of_players(page, timezone.now()))


@router.post(PLAYERS, response=problems.of_write(Player, 201), operation_id="add_player")
def add_player(request: HttpRequest, code: str, sent: NewPlayer, key: writing.Key = None) -> Status[Player]:
    """Makes a record, even if another has that name, and enters it in nothing."""
    venue, staff = _records_at(request, code)

    def work(change: Change) -> str:
        player = players.create(change, sent.name)
        return _save(change, player, sent) or _save_details(change, player, {})

    logged = writing.done(change_venue(writing.ask(request, staff, key, sent), venue.pk, work)).logged
    assert logged is not None
    return Status(201, _answer(venue, logged.data["player"]))


@router.get(PLAYER, response=problems.of_read(Player), operation_id="get_player")
def get_player(request: HttpRequest, code: str, player_id: int) -> Player:
    """The id of a record that has been merged gives the record that was kept, whose `id` is another."""
    venue, _ = _records_at(request, code)
    return _answer(venue, player_id)


@router.patch(PLAYER, response=problems.of_write(Player), operation_id="edit_player")
def edit_player(request: HttpRequest, code: str, player_id: int, sent: PlayerEdit, key: writing.Key = None) -> Player:
    """Changes the fields that are sent. A name is corrected through one of the player's entries."""
    venue, staff = _records_at(request, code)

    def work(change: Change) -> str:
        return _save(change, players.of_organisation(change, _found(venue, player_id).pk), sent)

    writing.done(change_venue(writing.ask(request, staff, key, sent), venue.pk, work))
    return _answer(venue, player_id)


@router.get("/venues/{slug:code}/names", response=problems.of_read(list[PlayerName]), operation_id="find_names")
def find_names(
    request: HttpRequest, code: str, q: Annotated[str, Query(max_length=100, description=_ABOUT_Q)]
) -> list[PlayerName]:
    """The six closest names, as the desk's search offers them. With it a host's token can enter a known player."""
    venue, _ = access.venue_for(request, code, Power.DESK)
    return [PlayerName(id=one.pk, name=one.name) for one in search.closest(venue.organisation_id, q)]


def _records_at(request: HttpRequest, code: str) -> tuple[models.Venue, models.Staff]:
    venue, staff = access.venue_for(request, code, Power.DESK)
    require_unconfined(staff)
    return venue, staff


def _found(venue: models.Venue, player_id: int) -> models.Player:
    if (player := now_known_as(venue.organisation_id, min(player_id, MAX_ID))) is None:
        raise Http404("There is no such player.")
    return player


def _answer(venue: models.Venue, player_id: int) -> Player:
    return of_players([_found(venue, player_id)], timezone.now())[0]


def _save(change: Change, player: models.Player, sent: PlayerEdit) -> str:
    """Sends those of the record's two forms that have a field in the request, with the rest as it stands."""
    given, said = sent.model_dump(exclude_none=True), ""
    if given.keys() & inputs.Details.names():
        said = _save_details(change, player, given)
    if given.keys() & inputs.ForDatabases.names():
        typed = inputs.ForDatabases.read(Particulars.stored(player)._asdict() | given)
        said = players.set_particulars(change, player, Particulars.typed(**typed.model_dump()))
    return said


def _save_details(change: Change, player: models.Player, given: dict[str, object]) -> str:
    sent = inputs.Details.read({name: getattr(player, name) for name in inputs.Details.names()} | given)
    return players.edit(change, player, sent.email, member=sent.member, employee=sent.employee, dealer=sent.dealer)
