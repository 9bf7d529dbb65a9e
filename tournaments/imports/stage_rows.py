"""The levels and breaks that an import has read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LevelRow:
    row: int
    small_blind: int
    big_blind: int
    ante: int
    minutes: int | None
    # The rest are as in a `Level`, and only a mixed or limit sheet has them.
    game: str = ""
    small_bet: int = 0
    big_bet: int = 0
    bring_in: int = 0
    stud_ante: int = 0
    no_limit_small_blind: int = 0
    no_limit_big_blind: int = 0


@dataclass(frozen=True)
class BreakRow:
    row: int
    minutes: int | None
    colour_up: str


StageRow = LevelRow | BreakRow
