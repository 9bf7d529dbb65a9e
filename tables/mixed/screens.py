"""A table's game, as its tablet and the floor's sheet show it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.games import Game
from rules_engine.structure import stakes
from rules_engine.structure.blinds import Level
from rules_engine.structure.rotation import Place, Rotation
from rules_engine.structure.variants import Variant
from tables.mixed.selectors import Programme
from tables.models.table_games import TableGames

HANDS_AHEAD = 30  # about an hour's


@dataclass(frozen=True)
class Correction:
    games: tuple[tuple[int, str, bool], ...]  # with whether it is the one that is on
    counts: tuple[tuple[int, int], ...]
    left: int
    label: str


@dataclass(frozen=True)
class TableGame:
    game: Variant  # of the hand that is on or, between tracked hands, of the next
    level: Level  # with that game's amounts
    note: str  # the hands left, and what is next
    stakes: str  # the clock's name for the game's amounts
    has_blinds: bool
    ahead: str  # as JSON, the name, note and stakes now and after each further hand, for a tablet that is out of touch
    follows_clock: bool  # the game is the level's, so the clock can name it
    in_the_way: Variant | None  # of the next tracked hand
    paused_for: str
    may_have_low: bool  # some game of the event does
    correction: Correction | None


def table_game(
    now: Programme, games: TableGames, players: int, *, in_action_mode: bool, in_hand: Variant | None = None
) -> TableGame:
    """`in_hand` is the game of a tracked hand that is being played, which keeps it whatever has changed since."""
    coming = now.coming(games.place, players) if in_action_mode else games.place
    place, rotation = games.place if in_hand else coming, now.rotation
    game, level = now.played(place)
    note = _hands_left(rotation, place, players) if rotation else ""
    if in_hand and (in_hand != game or (rotation and not place.dealt)):
        note = f"Next hand: {now.game(coming).name}"
    stakes_name, ahead = _stakes(rotation, place) if rotation else "stakes-0", ""
    if rotation:
        following = coming if in_hand else rotation.coming(rotation.begun(place, players), players)
        ahead = json.dumps([((in_hand or game).name, note, stakes_name), *_headings(rotation, following, players)])
    return TableGame(
        game=in_hand or game,
        level=level,
        note=note,
        stakes=stakes_name,
        has_blinds=now.has_blinds(place),
        ahead=ahead,
        follows_clock=not (rotation or in_hand),
        in_the_way=now.in_the_way(games, games.place, players) if in_action_mode and not in_hand else None,
        paused_for=games.paused_for,
        may_have_low=any(one.game is Game.OMAHA_HI_LO for one in stakes.all_games(now.structure, now.usual)),
        correction=_correction(rotation, coming, players, in_action_mode=in_action_mode) if rotation else None,
    )


def _stakes(rotation: Rotation, place: Place) -> str:
    return f"stakes-{rotation.index(place)}"


def _headings(rotation: Rotation, place: Place, players: int) -> Iterator[tuple[str, str, str]]:
    for _ in range(HANDS_AHEAD):
        yield rotation.game_at(place).name, _hands_left(rotation, place, players), _stakes(rotation, place)
        place = rotation.coming(rotation.begun(place, players), players)


def _hands_left(rotation: Rotation, place: Place, players: int) -> str:
    left = rotation.hands_left(place, players)
    return f"{'Last hand' if left == 1 else f'{left} hands left'}, then {rotation.game_after(place).name}"


def _correction(rotation: Rotation, place: Place, players: int, *, in_action_mode: bool) -> Correction:
    left = rotation.hands_left(place, players)
    most = max(left, rotation.hands_left(Place(), players))
    return Correction(
        games=tuple((index, name, index == rotation.index(place)) for index, name in enumerate(rotation.games)),
        counts=tuple((count, count) for count in range(most, 0, -1)),
        left=left,
        label=f"Hands left, {'from the next deal' if in_action_mode else 'with this one'}",
    )
