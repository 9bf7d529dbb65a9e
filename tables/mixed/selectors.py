"""The game that a table is playing."""

from dataclasses import dataclass
from datetime import datetime

from rules_engine.structure import stakes, variants
from rules_engine.structure.blinds import Level, Structure
from rules_engine.structure.rotation import Place, Rotation
from rules_engine.structure.variants import Variant
from tables.live import rows
from tables.live.store import Reader
from tables.models import EventTable
from tables.models.table_games import TableGames
from tournaments.models import Event


@dataclass(frozen=True)
class Programme:
    """An event's games at one stage of its clock."""

    structure: Structure
    stage: int
    level: Level  # in a break, the next
    usual: Variant

    @classmethod
    def of(cls, event: Event, stage: int) -> "Programme":
        structure = event.structure
        return cls(
            structure, stage, structure.level_from(stage, event.rulebook.timing.past_last_level), event.usual_game
        )

    @property
    def rotation(self) -> Rotation | None:
        return stakes.rotation_in(self.structure, self.level)

    def played(self, place: Place) -> tuple[Variant, Level]:
        return stakes.played(self.structure, self.level, self.usual, place)

    def game(self, place: Place) -> Variant:
        return self.played(place)[0]

    def has_blinds(self, place: Place) -> bool:
        game, level = self.played(place)
        return bool(level.big_blind) and not game.is_stud

    def coming(self, place: Place, players: int) -> Place:
        """The place of the next hand of the rotation, even if this level sets that aside."""
        return self.structure.rotation.coming(place, players) if self.structure.rotation else place

    def last_begun(self, games: TableGames, place: Place) -> Variant:
        """The game of the table's last hand, or of its first while that is still on."""
        own = self.level.game if games.own_game is None else games.own_game
        if own:
            return variants.named(own)
        return self.structure.rotation.game_at(place) if self.structure.rotation else self.usual

    def unseen(self, games: TableGames, place: Place) -> Variant | None:
        """An untracked game that a table in action mode may have played since its stacks were last known."""
        coming = self.coming(place, players=0)  # a game that has begun knows its own length
        return stakes.untracked_in(self.structure, games.tracked_at or 0, self.stage, coming)

    def in_the_way(self, games: TableGames, place: Place, players: int) -> Variant | None:
        """The game that keeps a table in action mode from dealing: it comes next, or has been played untracked."""
        game = self.game(self.coming(place, players))
        return self.unseen(games, place) if game.is_tracked else game


def programme(read: Reader, event_id: int) -> Programme:
    event = rows.staged(read, event_id)
    return Programme.of(event, event.announced_stage)


def is_before_correction(games: TableGames, moment: datetime) -> bool:
    return games.corrected_at is not None and moment < games.corrected_at


def place_at(games: TableGames, moment: datetime) -> Place:
    return games.replaced if is_before_correction(games, moment) else games.place


def in_the_way(event: Event, table: EventTable) -> Variant | None:
    """As things stand, for a table in action mode."""
    if not (table.in_action_mode and event.structure.is_mixed and event.is_running):
        return None
    return Programme.of(event, event.announced_stage).in_the_way(table.games, table.games.place, table.seats.count())
