"""Games that follow one another at each table, by a count of hands."""

from collections.abc import Sequence
from statistics import mode
from typing import Annotated

from pydantic import AfterValidator, Field

from rules_engine.rules.setting import Frozen, Line
from rules_engine.structure import variants
from rules_engine.structure.variants import LONGEST_NAME, Variant

MAX_GAMES = 24
MAX_HANDS = 99


class Place(Frozen):
    """One hand of a table's rotation."""

    game: int = 0  # counted from 0
    hand: int = 1  # of that game
    of: int = 0  # where the players decide the number of hands: that number, once the game has begun
    dealt: bool = False  # False while the hand is still to come


def _spelt_out(names: tuple[str, ...]) -> tuple[str, ...]:
    games = variants.in_rotation(names)
    if not 2 <= len(games) <= MAX_GAMES:
        raise ValueError(f"a rotation has from 2 to {MAX_GAMES} games")
    return games


class Rotation(Frozen):
    games: Annotated[
        tuple[Annotated[Line, Field(max_length=LONGEST_NAME)], ...],
        Field(max_length=MAX_GAMES),
        AfterValidator(_spelt_out),
    ]
    hands: int = Field(
        default=0, ge=0, le=MAX_HANDS, description="The hands of each game, or 0 for one for each player at the table."
    )
    pot_limit_ante: bool = Field(
        default=True, description="Whether pot-limit games take the ante, as no-limit ones do."
    )

    @property
    def variants(self) -> tuple[Variant, ...]:
        return tuple(map(variants.named, self.games))

    def index(self, place: Place) -> int:
        """The list may have been shortened since the place was stored."""
        return place.game % len(self.games)

    def game_at(self, place: Place) -> Variant:
        return variants.named(self.games[self.index(place)])

    def game_after(self, place: Place) -> Variant:
        return self.game_at(Place(game=self.index(place) + 1))

    def hands_left(self, place: Place, players: int) -> int:
        """Counting the hand at this place."""
        return max(self._length(place, players) - place.hand + 1, 1)

    def coming(self, place: Place, players: int) -> Place:
        """The next hand to be dealt."""
        if not place.dealt:
            return place
        if self.hands_left(place, players) == 1:
            return Place(game=(self.index(place) + 1) % len(self.games))
        return Place(game=self.index(place), hand=place.hand + 1, of=place.of)

    def begun(self, place: Place, players: int) -> Place:
        """A game's first hand fixes how many it has, whoever comes or goes."""
        return Place(game=self.index(place), hand=place.hand, of=self._length(place, players), dealt=True)

    def with_left(self, game: int, left: int, players: int) -> Place:
        """The place at which this many hands of a game are still to come."""
        length = self._length(Place(), players)
        return Place(game=game, hand=length - left + 1, of=length)

    def shared(self, coming: Sequence[Place]) -> Place:
        """For tables that are drawn together: the game that most were at, from the hand that the slowest was at."""
        if not coming:
            return Place()
        game = mode(map(self.index, coming))
        return min((place for place in coming if self.index(place) == game), key=lambda place: place.hand)

    def _length(self, place: Place, players: int) -> int:
        return self.hands or place.of or max(players, 1)
