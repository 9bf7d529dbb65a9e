"""The cash floor's pages for its codes and for opening a game, and its search for a name to add."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypedDict

from rules_engine.rules.rulebook import Preset
from tables.desk.selectors.search import Meaning
from tables.operations.screens.address_choice import AddressChoice
from tournaments.models import Player, Venue


class Codes(TypedDict):
    lists: str
    board: str
    television: str
    tablet: str
    choice: AddressChoice | None


class BookTab(NamedTuple):
    key: str
    title: str
    is_current: bool


class StakeChoice(NamedTuple):
    value: str
    label: str


class GameChoices(NamedTuple):
    name: str
    stakes: tuple[StakeChoice, ...]


class Opening(TypedDict):
    key: str
    book_title: str
    tabs: list[BookTab]  # none if there is only one rulebook
    games: list[GameChoices]
    free_table: int
    seats: int


class Known(NamedTuple):
    player: Player
    is_chosen: bool


class Searched(TypedDict):
    typed: str
    found: list[Known]
    meaning: Meaning


def opening(venue: Venue, books: Mapping[str, Preset], key: str, free_table: int) -> Opening:
    cash = books[key].rulebook.cash
    assert cash is not None
    # The organisation's own rulebooks are known by their ids.
    tabs = [BookTab(one, book.title + " (preset)" * (not one.isdecimal()), one == key) for one, book in books.items()]
    games = [
        GameChoices(f"{listing.limit.label} {game.label}", _stakes(venue, f"{game} {listing.limit}", listing.stakes))
        for listing in cash.games
        for game in listing.games
    ]
    return Opening(
        key=key,
        book_title=books[key].title,
        tabs=tabs if len(tabs) > 1 else [],
        games=games,
        free_table=free_table,
        seats=cash.seats,
    )


def searched(typed: str, players: Iterable[Player], meaning: Meaning) -> Searched:
    return Searched(typed=typed, found=[Known(one, one.pk == meaning.player_id) for one in players], meaning=meaning)


def _stakes(venue: Venue, game: str, stakes: Iterable[tuple[int, int]]) -> tuple[StakeChoice, ...]:
    return tuple(StakeChoice(f"{game} {low}-{high}", f"{venue.worth(low)}–{venue.worth(high)}") for low, high in stakes)
