"""What a dealer can enter. A hand is stored as its setup and a list of these."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from rules_engine.errors import Refusal
from rules_engine.hands.cards import Cards
from rules_engine.rules.setting import first_fault


@dataclass(frozen=True)
class Fold:
    seat: int
    kind: Literal["fold"] = field(default="fold", repr=False)


@dataclass(frozen=True)
class Check:
    seat: int
    kind: Literal["check"] = field(default="check", repr=False)


@dataclass(frozen=True)
class Call:
    seat: int
    kind: Literal["call"] = field(default="call", repr=False)


@dataclass(frozen=True)
class Raise:
    """A bet or a raise, to a total for the street."""

    seat: int
    to: int
    kind: Literal["raise"] = field(default="raise", repr=False)


@dataclass(frozen=True)
class AllIn:
    """A call or a raise with every chip. `counted` corrects the stack first, as `Count` does."""

    seat: int
    counted: int | None = None
    kind: Literal["all_in"] = field(default="all_in", repr=False)


Decision = Fold | Check | Call | Raise | AllIn


@dataclass(frozen=True)
class FoldTo:
    """Everyone before this seat folds, or checks where checking is free."""

    seat: int
    kind: Literal["fold_to"] = field(default="fold_to", repr=False)


@dataclass(frozen=True)
class OutOfTurn:
    """Holds a decision until its player's turn comes."""

    decision: Annotated[Decision, Field(discriminator="kind")]
    kind: Literal["out_of_turn"] = field(default="out_of_turn", repr=False)


@dataclass(frozen=True)
class Kill:
    seat: int
    kind: Literal["kill"] = field(default="kill", repr=False)


@dataclass(frozen=True)
class Count:
    """Corrects a stack. `total` is the player's bet on this street plus the chips behind it, or the all-in's size."""

    seat: int
    total: int
    kind: Literal["count"] = field(default="count", repr=False)


@dataclass(frozen=True)
class Board:
    """The whole board so far. It replaces what was entered before."""

    cards: Cards
    kind: Literal["board"] = field(default="board", repr=False)


@dataclass(frozen=True)
class Show:
    """A player's hole cards. They replace what was entered before; no cards clears them."""

    seat: int
    cards: Cards
    kind: Literal["show"] = field(default="show", repr=False)


@dataclass(frozen=True)
class Muck:
    seat: int
    kind: Literal["muck"] = field(default="muck", repr=False)


@dataclass(frozen=True)
class Award:
    """Names the winners of one pot (0 is the main pot), whatever cards are entered. No names takes that back."""

    pot: int
    high: tuple[int, ...]
    low: tuple[int, ...] = ()
    kind: Literal["award"] = field(default="award", repr=False)


@dataclass(frozen=True)
class NextStreet:
    """The next board cards are dealt. Whoever had yet to act has folded, or checked where checking was free."""

    kind: Literal["next_street"] = field(default="next_street", repr=False)


@dataclass(frozen=True)
class Lost:
    """Skips betting: all that a player bet in the hand, with any blind and without the ante. None is every chip."""

    seat: int
    total: int | None = None
    kind: Literal["lost"] = field(default="lost", repr=False)


@dataclass(frozen=True)
class Won:
    """The best hands, which end the betting and take each pot that they can, or the best that were in a `side` pot."""

    high: tuple[int, ...]
    low: tuple[int, ...] = ()
    side: bool = False
    kind: Literal["won"] = field(default="won", repr=False)


@dataclass(frozen=True)
class Back:
    """A player who was away at the deal has sat down before their hand died."""

    seat: int
    kind: Literal["back"] = field(default="back", repr=False)


@dataclass(frozen=True)
class Forfeit:
    """Whatever this player has won goes to nobody, and leaves play."""

    seat: int
    kind: Literal["forfeit"] = field(default="forfeit", repr=False)


@dataclass(frozen=True)
class Misdeal:
    kind: Literal["misdeal"] = field(default="misdeal", repr=False)


Ending = Show | Muck | Award | Lost | Won | Forfeit | Misdeal
Action = Decision | FoldTo | OutOfTurn | Kill | Count | NextStreet | Board | Back | Ending

_JSON: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="kind")])


def action_to_json(action: Action) -> dict[str, Any]:
    data: dict[str, Any] = _JSON.dump_python(action, mode="json", exclude_none=True)
    return data


def action_from_json(data: object) -> Action:
    try:
        return _JSON.validate_python(data)
    except ValidationError as error:
        raise Refusal(f"This is not an action: {first_fault(error)}") from None
