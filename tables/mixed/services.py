"""Counting a table's hands through the rotation, and correcting the count. An event with one game stores nothing."""

from collections.abc import Collection
from typing import Any, NamedTuple

from rules_engine.errors import Refusal
from rules_engine.room import button
from rules_engine.structure import stakes
from rules_engine.structure.blinds import Level
from rules_engine.structure.rotation import Place
from rules_engine.structure.variants import Variant
from tables.history.phrases import listed
from tables.mixed import selectors
from tables.mixed.selectors import Programme
from tables.models import EventTable, Hand
from tournaments.core.change import EventChange
from tournaments.entries.services.entries import require_not_over
from tournaments.events.selectors import past_clock
from tournaments.models import Action, LogEntry, sql

Logged = dict[str, Any]  # for the log entry of a step, so that `take_back` can undo it


class Counted(NamedTuple):
    follows_stud: bool = False  # so the button stays
    is_stud: bool = False
    logged: Logged | None = None


def to_deal(change: EventChange, table: EventTable, stage: int, players: int) -> tuple[Variant, Level]:
    """The game and the amounts of a hand that is to be tracked."""
    programme, place = Programme.of(change.event, stage), _place(change, table)
    game, level = programme.played(programme.coming(place, players))
    if not game.is_tracked:
        raise Refusal(f"The game is {game.name}, which the tablet does not track. Play it in seats mode.")
    if passed := programme.in_the_way(table.games, place, players):
        raise Refusal(f"{passed.name} has been played, untracked. Go to seats mode, and count the stacks.")
    return game, level


def deal(change: EventChange, table: EventTable, stage: int, players: int) -> Logged:
    """Counts a tracked hand."""
    if not change.event.structure.is_mixed:
        return {}
    return _begin(change, table, Programme.of(change.event, stage), _place(change, table), players, tracked_at=stage)


def next_hand(change: EventChange, table: EventTable, players: int) -> Counted:
    """Counts a hand in seats mode."""
    if not change.event.structure.is_mixed:
        return Counted()
    programme, place = _programme(change), _place(change, table)
    finished, own = programme.last_begun(table.games, place), table.games.own_game
    if (rotation := programme.structure.rotation) and not (programme.level.game if own is None else own):
        place = rotation.begun(place, players)
    logged = _begin(change, table, programme, place, players)
    return Counted(finished.is_stud, programme.game(_place(change, table)).is_stud, logged)


def take_back(table: EventTable, logged: LogEntry) -> None:
    """A correction that has been made since stands."""
    before, after = logged.data.get("games", (None, None))
    if after and after == table.games_data:
        table.games_data = before
        sql.save([table], "games_data")


def correct(change: EventChange, table: EventTable, game: int, left: int) -> str:
    """`left` counts the hand that is on in seats mode. In action mode it starts from the next deal."""
    require_not_over(change)
    programme, players = _programme(change), table.seats.count()
    if (rotation := programme.rotation) is None:
        raise Refusal("The games do not rotate in this level.")
    if game >= len(rotation.games):
        raise Refusal("The rotation has changed. Look again.")
    place, chosen = rotation.with_left(game, left, players), rotation.variants[game]
    due = programme.game(programme.coming(_place(change, table), players))
    if table.in_action_mode and chosen.is_tracked and not due.is_tracked and not _is_in_hand(table):
        change.warn(f"The stacks are from before {due.name}. If any of it was played, use seats mode and count them.")
    changed: dict[str, Any] = {"own_game": ""}
    if not selectors.is_before_correction(table.games, change.happened_at):
        changed |= {"replaced": table.games.place, "corrected_at": change.ask.made_at or change.now}
    logged = _store(change, table, place if table.in_action_mode else rotation.begun(place, players), **changed)
    change.log(Action.GAME_SET, table=table.number, game=chosen.name, left=left, **logged)
    return f"Table {table.number} plays {chosen.name} for {left} hand{'s' * (left > 1)}."


def stop_tracking(change: EventChange, table: EventTable) -> Variant | None:
    """Counts the first hand of a game that is not tracked, if one has come up, and returns the game."""
    if not (change.event.structure.is_mixed and change.event.is_running):
        return None
    programme, place, players = _programme(change), _place(change, table), table.seats.count()
    game = programme.in_the_way(table.games, place, players)
    if game is None or _is_in_hand(table):
        return None
    _begin(change, table, programme, place, players, paused_for=game.name)
    return game


def track(change: EventChange, table: EventTable, counted: Collection[int]) -> bool:
    """For a table that goes into action mode. Says whether it deals the hand that seats mode shows, as after stud."""
    if not change.event.structure.is_mixed:
        return False
    programme, place, paused_for = _programme(change), _place(change, table), table.games.paused_for
    if change.event.is_running and not (game := programme.game(place)).is_tracked:
        raise Refusal(f"The tablet does not track {game.name}. Stay in seats mode until the game changes.")
    uncounted = table.seats.filter(hand=None).exclude(entry__in=counted).select_related("entry__player")
    if paused_for and (names := [seat.entry.name for seat in uncounted]):
        change.warn(f"No stack was entered for {listed(names)}, and {paused_for} was not tracked.")
    has_mixed = programme.rotation or stakes.untracked_in(programme.structure, 0, programme.stage, place)
    is_to_come = bool(paused_for or (table.games.tracked_at is None and has_mixed)) or not table.hand_number
    if is_to_come and table.hand_number and table.positions and table.positions.dealt:
        table.positions = button.hand_before(table.positions, list(table.seats.values_list("number", flat=True)))
    place = place.model_copy(update={"dealt": False}) if is_to_come else place
    _store(change, table, place, paused_for="", tracked_at=programme.stage)
    return is_to_come


def _begin(
    change: EventChange, table: EventTable, programme: Programme, last: Place, players: int, **changed: Any
) -> Logged:
    place = programme.coming(last, players)
    if rotation := programme.rotation:
        place = rotation.begun(place, players)
    return _store(change, table, place, own_game=programme.level.game, **changed)


def _store(change: EventChange, table: EventTable, place: Place, **changed: Any) -> Logged:
    before, games = table.games_data, table.games
    changed["replaced" if selectors.is_before_correction(games, change.happened_at) else "place"] = place
    table.games_data = games.model_copy(update=changed).model_dump(mode="json", exclude_defaults=True)
    sql.save([table], "games_data")
    return {"games": [before, table.games_data]}


def _place(change: EventChange, table: EventTable) -> Place:
    return selectors.place_at(table.games, change.happened_at)


def _programme(change: EventChange) -> Programme:
    return Programme.of(change.event, past_clock.at(change.event, change.ask.made_at or change.now).stage)


def _is_in_hand(table: EventTable) -> bool:
    return table.hands.filter(status=Hand.Status.LIVE).exists()
