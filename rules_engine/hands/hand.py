"""A hand as it stands. `play` builds one; the other modules answer questions about it."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Any, Self

from rules_engine.errors import Refusal
from rules_engine.hands.actions import Action, Award, Decision, Lost, Won
from rules_engine.hands.cards import Cards
from rules_engine.hands.rules import Betting
from rules_engine.hands.setup import Setup


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def label(self) -> str:
        return ("Before the flop", "Flop", "Turn", "River")[self]

    @property
    def when(self) -> str:
        return ("before the flop", "on the flop", "on the turn", "on the river")[self]

    @property
    def board_size(self) -> int:
        return (0, 3, 4, 5)[self]


class Phase(StrEnum):
    BETTING = "betting"
    SHOWDOWN = "showdown"
    UNCONTESTED = "uncontested"
    MISDEAL = "misdeal"


class State(StrEnum):
    PLAYING = "playing"
    ALL_IN = "all_in"
    FOLDED = "folded"
    DEAD = "dead"
    MUCKED = "mucked"


class Verb(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    KILL = "kill"
    MUCK = "muck"
    LEAVE = "leave"  # chips put out before the turn stay in, though they are not a call


class _Copyable:
    def but(self, **changes: Any) -> Self:
        """`dataclasses.replace`, which is several times slower and would be most of the cost of rebuilding a hand."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **changes)
        return copy


@dataclass(frozen=True)
class Seat(_Copyable):
    number: int
    stack: int  # behind, not counting what is bet or about to be won
    bet: int = 0  # on this street
    staked: int = 0  # in the whole hand, as far as others must match it
    dead_money: int = 0  # antes that need no matching
    ante: int = 0  # paid, of either sort
    all_in_for: int = 0  # the bet on the street where the stack ran out
    acted_at: int | None = None  # the bet to match when this player last acted on this street
    pledged: int = 0  # the bet that this player's held decision came to when it was made
    tied: bool = False  # may only call or fold, because the bet has passed what they did out of turn
    out: State | None = None
    cards: Cards = ()
    difference: int = 0  # counted chips less tracked chips

    @property
    def live(self) -> bool:
        return self.out is None

    @property
    def state(self) -> State:
        return self.out or (State.PLAYING if self.stack else State.ALL_IN)

    @property
    def reach(self) -> int:
        """The most that this player could have in front of them on this street."""
        return self.bet + self.stack

    @property
    def put_in(self) -> int:
        """In the whole hand, apart from the ante."""
        return self.staked + self.dead_money - self.ante

    @property
    def starting_stack(self) -> int:
        """As corrected by any count."""
        return self.stack + self.staked + self.dead_money


@dataclass(frozen=True)
class Price:
    """Where the betting stands on one street."""

    bet: int
    step: int  # what a full raise adds
    last_full: int  # the bet, leaving out short all-ins since the last full one
    full_bets: int  # towards the cap
    bettor: int | None = None
    before: "Price | None" = None  # to fall back on if the bettor's hand is killed


@dataclass(frozen=True)
class Move:
    """One thing that one player did. An action may stand for several."""

    street: Street
    seat: int
    verb: Verb
    to: int = 0
    all_in: bool = False


@dataclass(frozen=True)
class Hand(_Copyable):
    setup: Setup
    rules: Betting
    label: str  # how messages name a seat
    seats: tuple[Seat, ...]  # from the left of the button
    price: Price
    street: Street = Street.PREFLOP  # once betting is over, the street on which it ended
    phase: Phase = Phase.BETTING
    to_act: int | None = None
    board: Cards = ()
    held: tuple[Decision, ...] = ()
    gave_up: tuple[int, ...] = ()  # seats mucked or killed at the showdown, in order
    named: tuple[Award, ...] = ()
    dealt: Street = Street.PREFLOP  # the last street that the dealer has reported
    losses: tuple[Lost, ...] = ()  # they count once the best hand is named
    winners: tuple[Won, ...] = ()
    skipped: bool = False  # the result was entered in place of some of the betting, so `moves` do not lead to it
    away: frozenset[int] = frozenset()  # seats whose hands will die unless their players come back
    forfeited: tuple[int, ...] = ()  # seats whose winnings leave play
    moves: tuple[Move, ...] = ()
    actions: tuple[Action, ...] = ()

    def seat(self, number: int) -> Seat:
        try:
            return self.seats[self.setup.position[number]]
        except KeyError:
            raise Refusal(f"{self.name(number)} is not in this hand") from None

    def live_seat(self, number: int) -> Seat:
        seat = self.seat(number)
        if seat.out is State.MUCKED:
            raise self.refusal(f"{self.name(number)} has mucked", "mucked")
        if seat.out is State.DEAD:
            raise self.refusal(f"{self.name(number)} has a dead hand", "dead_hand")
        if seat.out:
            raise Refusal(f"{self.name(number)} has folded")
        return seat

    def name(self, number: int) -> str:
        return self.label.format(number)

    def refusal(self, message: str, rule: str) -> Refusal:
        return Refusal(message, self.rules.cite(rule))

    def with_seat(self, seat: Seat, **changes: Any) -> "Hand":
        index = self.setup.position[seat.number]
        return self.but(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]), **changes)

    @property
    def live(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.out is None]

    @property
    def least_bet(self) -> int:
        return self.setup.late_bet if self.street >= Street.TURN else self.setup.least_bet

    @property
    def board_due(self) -> int:
        """How many board cards should be on the table."""
        return 5 if self.phase is Phase.SHOWDOWN else self.street.board_size

    @property
    def in_the_middle(self) -> int:
        """Every chip put in so far, this street's bets and any uncalled bet included."""
        return sum(seat.staked + seat.dead_money for seat in self.seats)

    @property
    def differences(self) -> dict[int, int]:
        """By seat, how many more chips were counted than had been tracked."""
        return {seat.number: seat.difference for seat in self.seats if seat.difference}
