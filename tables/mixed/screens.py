"""A table's game, as its tablet and the floor's sheet show it."""

from dataclasses import dataclass

from rules_engine.games import Game
from rules_engine.structure import stakes
from rules_engine.structure.blinds import Level
from rules_engine.structure.rotation import Place, Rotation
from rules_engine.structure.variants import Variant
from tables.live import rows
from tables.live.store import Reader
from tables.mixed.selectors import Programme
from tables.models.table_games import TableGames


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
    in_the_way: Variant | None  # of the next tracked hand
    paused_for: str
    may_have_low: bool  # some game of the event does
    correction: Correction | None


def programme(read: Reader, event_id: int) -> Programme:
    event = rows.staged(read, event_id)
    return Programme.of(event, event.announced_stage)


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
    return TableGame(
        game=in_hand or game,
        level=level,
        note=note,
        stakes=f"stakes-{rotation.index(place)}" if rotation else "stakes-0",
        in_the_way=now.in_the_way(games, games.place, players) if in_action_mode and not in_hand else None,
        paused_for=games.paused_for,
        may_have_low=any(one.game is Game.OMAHA_HI_LO for one in stakes.all_games(now.structure, now.usual)),
        correction=_correction(rotation, coming, players, in_action_mode=in_action_mode) if rotation else None,
    )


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
