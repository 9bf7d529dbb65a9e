"""Everything that is settled before the first card is dealt."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands.cards import DECK, hole_count
from rules_engine.rules.setting import first_fault

MOST_CHIPS = 10**15  # sums of these still fit a 64-bit column


@dataclass(frozen=True)
class Player:
    seat: int
    stack: int
    absent: bool = False
    ante: int | None = None  # only where it differs from what the setup asks of this seat
    posts: bool = False  # a live big blind, to come into a cash game
    penalised: bool = False  # the hand is dead at the deal, whatever the house does about absence
    straddle: int = 0  # no table deals one, but a hand history can have it


@dataclass(frozen=True, kw_only=True)
class Setup:
    game: Game = Game.HOLDEM
    limit: Limit = Limit.NO_LIMIT
    small_blind: int  # the level's, even when it is dead: pot-limit counts it
    big_blind: int
    ante: int = 0
    ante_kind: AnteKind = AnteKind.BIG_BLIND
    dead_antes: bool = False  # per-player antes that a shorter all-in can win whole, as some hand histories have
    small_bet: int | None = None  # the least bet in any limit; the big blind unless given
    big_bet: int | None = None  # fixed-limit, on the turn and river; twice the small bet unless given
    spread_top: int | None = None
    smallest_chip: int = 1
    two_left: bool = False  # in the whole event
    button_seat: int  # may be an empty seat
    small_blind_seat: int | None  # None when the small blind is dead
    big_blind_seat: int
    players: tuple[Player, ...]

    def __post_init__(self) -> None:
        self._check_amounts()
        self._check_seats()

    @cached_property
    def clockwise(self) -> tuple[Player, ...]:
        """The players, starting from the left of the button."""
        return tuple(sorted(self.players, key=lambda player: (player.seat <= self.button_seat, player.seat)))

    @cached_property
    def position(self) -> dict[int, int]:
        """Each seat's index in `clockwise`."""
        return {player.seat: index for index, player in enumerate(self.clockwise)}

    @cached_property
    def posting(self) -> frozenset[int]:
        return frozenset(player.seat for player in self.players if player.posts)

    @cached_property
    def straddles(self) -> dict[int, int]:
        """By seat."""
        return {player.seat: player.straddle for player in self.clockwise if player.straddle}

    @cached_property
    def last_to_act(self) -> int:
        """Before the flop: the big blind's seat, or that of the largest straddle."""
        forced = {self.big_blind_seat: self.big_blind} | self.straddles
        return max(reversed(forced), key=forced.__getitem__)

    @property
    def least_bet(self) -> int:
        return self.small_bet or self.big_blind

    @property
    def late_bet(self) -> int:
        """The least bet on the turn and river."""
        if self.limit is Limit.FIXED_LIMIT:
            return self.big_bet or 2 * self.least_bet
        return self.least_bet

    def blind_due(self, seat: int) -> int:
        if seat in self.straddles:
            return self.straddles[seat]
        if seat == self.big_blind_seat or seat in self.posting:
            return self.big_blind
        return self.small_blind if seat == self.small_blind_seat else 0

    def ante_due(self, player: Player) -> int:
        if player.ante is not None:
            return player.ante
        return self.ante if self.ante_kind is AnteKind.PER_PLAYER or player.seat == self.big_blind_seat else 0

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = _JSON.dump_python(self, mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def from_json(data: object) -> "Setup":
        try:
            return _JSON.validate_python(data)
        except ValidationError as error:
            raise Refusal(f"This is not the setup of a hand: {first_fault(error)}") from None

    def _check_amounts(self) -> None:
        sizes = [size for size in (self.small_bet, self.big_bet, self.spread_top) if size is not None]
        needed = [self.big_blind, self.smallest_chip, *sizes, *(player.stack for player in self.players)]
        optional = [self.small_blind, self.ante, *(player.ante or 0 for player in self.players)]
        optional += self.straddles.values()
        if min(needed) < 1 or min(optional) < 0:
            raise Refusal("Stacks, bet sizes and the big blind must be above nothing, and no amount can be negative")
        if max(needed + optional) > MOST_CHIPS:
            raise Refusal(f"No amount can be more than {MOST_CHIPS:,}")
        if self.small_blind > self.big_blind:
            raise Refusal("The small blind cannot be more than the big blind")
        if self.limit is Limit.SPREAD_LIMIT and (self.spread_top or 0) < max(self.least_bet, self.big_blind):
            raise Refusal("The top of the spread must be at least the big blind and the least bet")

    def _check_seats(self) -> None:
        most = (len(DECK) - 5) // hole_count(self.game)
        if not 2 <= len(self.players) <= most:
            raise Refusal(f"{self.game.label} is dealt to between 2 and {most} players, not {len(self.players)}")
        if len(self.position) < len(self.players):
            raise Refusal("Two players cannot share a seat")
        if self.big_blind_seat not in self.position:
            raise Refusal("The big blind must be on a player who is dealt in")
        if self.posting & {self.small_blind_seat, self.big_blind_seat}:
            raise Refusal("A player in the blinds does not post as well")
        if self.straddles.keys() & {self.small_blind_seat, self.big_blind_seat, *self.posting}:
            raise Refusal("A player who has a blind to post does not straddle as well")
        if all(player.penalised for player in self.players):
            raise Refusal("Everybody is serving a penalty, so nobody could win the hand")
        if self.small_blind_seat is None:
            return
        if self.small_blind_seat not in self.position:
            raise Refusal("The small blind must be on a player who is dealt in, or dead")
        small, big = self.position[self.small_blind_seat], self.position[self.big_blind_seat]
        if len(self.players) == 2 and (big, small) != (0, 1):
            raise Refusal("Heads-up, the button posts the small blind and the other player the big blind")
        if len(self.players) > 2 and big != small + 1:
            raise Refusal("The button, the small blind and the big blind must follow one another")


_JSON = TypeAdapter(Setup)
