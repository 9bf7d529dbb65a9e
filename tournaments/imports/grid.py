"""A file as a preview shows it: text in rows and columns, with a role for each column."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Literal, NamedTuple, TypeVar

from rules_engine.errors import Refusal
from rules_engine.rules.setting import Frozen
from tournaments.imports.limits import MAX_WARNINGS

Row = TypeVar("Row")


class Kind(StrEnum):
    STRUCTURE = "structure"
    PLAYERS = "players"
    PAYOUTS = "payouts"
    RESULTS = "results"
    STANDINGS = "standings"


class Role(StrEnum):
    IGNORE = "ignore"
    LEVEL = "level"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    BLINDS = "blinds"  # both in one cell, perhaps with the ante and the length
    ANTE = "ante"
    MINUTES = "minutes"
    BREAK_AFTER = "break_after"
    COLOUR_UP = "colour_up"
    GAME = "game"
    BETS = "bets"  # both in one cell
    SMALL_BET = "small_bet"
    BIG_BET = "big_bet"
    BRING_IN = "bring_in"
    COMPLETION = "completion"  # the small bet, where no column gives that
    STUD_ANTE = "stud_ante"
    NO_LIMIT_BLINDS = "no_limit_blinds"
    NO_LIMIT_SMALL_BLIND = "no_limit_small_blind"
    NO_LIMIT_BIG_BLIND = "no_limit_big_blind"
    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    NICKNAME = "nickname"
    EMAIL = "email"
    PHONE = "phone"
    COUNTRY = "country"
    PLAYER_NUMBER = "player_number"
    ENTRIES = "entries"
    MOST_ENTRIES = "most_entries"
    PLACE = "place"
    PERCENT = "percent"
    DATE = "date"
    DATE_DAY_FIRST = "date_day_first"
    DATE_MONTH_FIRST = "date_month_first"
    EVENT = "event"
    VENUE = "venue"
    POINTS = "points"
    KNOCKOUTS = "knockouts"
    NIGHTS = "nights"
    WINS = "wins"
    BUY_IN = "buy_in"
    REBUYS = "rebuys"
    ADD_ONS = "add_ons"
    SPENT = "spent"
    PRIZE = "prize"
    BOUNTIES = "bounties"  # the money; their number is KNOCKOUTS

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("_", " ").replace("date ", "date, ").capitalize()


_LABELS = {Role.BUY_IN: "Buy-in", Role.ADD_ONS: "Add-ons", Role.SPENT: "Total cost", Role.BOUNTIES: "Bounty winnings"}
_LABELS |= {Role.BRING_IN: "Bring-in", Role.NO_LIMIT_BLINDS: "No-limit blinds"}
_LABELS |= {Role.NO_LIMIT_SMALL_BLIND: "No-limit small blind", Role.NO_LIMIT_BIG_BLIND: "No-limit big blind"}
_MONEY = (Role.BUY_IN, Role.REBUYS, Role.ADD_ONS, Role.SPENT, Role.PRIZE, Role.BOUNTIES)
_FINISH = (Role.PLACE, Role.ENTRIES, Role.POINTS, Role.KNOCKOUTS)
_PERSON = (Role.IGNORE, Role.NAME, Role.FIRST_NAME, Role.LAST_NAME, Role.NICKNAME, Role.EMAIL)
_BLINDS = (Role.SMALL_BLIND, Role.BIG_BLIND, Role.BLINDS, Role.ANTE)
_BETS = (Role.BETS, Role.SMALL_BET, Role.BIG_BET)
_NO_LIMIT = (Role.NO_LIMIT_BLINDS, Role.NO_LIMIT_SMALL_BLIND, Role.NO_LIMIT_BIG_BLIND)
MIXED = (Role.GAME, *_BETS, Role.BRING_IN, Role.COMPLETION, Role.STUD_ANTE, *_NO_LIMIT)
DATES = (Role.DATE, Role.DATE_DAY_FIRST, Role.DATE_MONTH_FIRST)
ROLES: dict[Kind, tuple[Role, ...]] = {
    Kind.STRUCTURE: (Role.IGNORE, Role.LEVEL, *_BLINDS, Role.MINUTES, Role.BREAK_AFTER, Role.COLOUR_UP, *MIXED),
    Kind.PLAYERS: (*_PERSON, Role.PHONE, Role.COUNTRY, Role.PLAYER_NUMBER),
    Kind.PAYOUTS: (Role.IGNORE, Role.ENTRIES, Role.MOST_ENTRIES, Role.PLACE, Role.PERCENT),
    Kind.RESULTS: (*_PERSON, *DATES, Role.EVENT, Role.VENUE, *_FINISH, *_MONEY),
    Kind.STANDINGS: (*_PERSON, Role.POINTS, Role.NIGHTS, Role.WINS, Role.KNOCKOUTS),
}


class Line(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Grid(Frozen):
    version: Literal[1] = 1
    kind: Kind
    headings: tuple[str, ...]  # blank where the file has none
    roles: tuple[Role, ...]
    lines: tuple[Line, ...]  # each as wide as the headings
    warnings: tuple[str, ...] = ()
    decimal_mark: Literal[".", ","] = "."  # for a number like 1.234, when its column gives no better clue
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    cause: str = ""  # why a column that is needed could not be found, where that is known
    source: tuple[tuple[int, str], ...] = ()  # every row of the file, as its number and the start of its text

    def with_roles(self, chosen: Sequence[str]) -> "Grid":
        if len(chosen) != len(self.roles) or not all(role in ROLES[self.kind] for role in chosen):
            raise Refusal("Choose what each column holds.")
        roles = tuple(map(Role, chosen))
        for role in ROLES[self.kind]:
            if roles.count(role) > 1 and role not in (Role.IGNORE, Role.PERCENT):
                raise Refusal(f"Only one column can be “{role.label}”.")
        return self.model_copy(update={"roles": roles})

    def cell(self, line: Line, role: Role) -> str:
        return line.cells[self.roles.index(role)] if role in self.roles else ""

    def heading(self, role: Role) -> str:
        return self.headings[self.roles.index(role)] if role in self.roles else ""

    def column(self, role: Role) -> list[str]:
        return [self.cell(line, role) for line in self.lines]

    def require(self, what: str, *any_of: Role) -> None:
        if not set(any_of) & set(self.roles):
            unknown = f"No column holds {what}. Name the columns in the first row, or choose what each holds."
            raise Refusal(self.cause or unknown)


@dataclass(frozen=True)
class Reading(Generic[Row]):
    rows: list[Row]
    warnings: list[str]


def reading(grid: Grid, rows: list[Row], warnings: Sequence[str], what: str) -> Reading[Row]:
    if not rows:
        raise Refusal(f"No {what} were found.")
    told = [*grid.warnings, *warnings]
    if len(told) > MAX_WARNINGS:
        told[MAX_WARNINGS:] = [f"And {len(told) - MAX_WARNINGS:,} more warnings."]
    return Reading(rows, told)


@contextmanager
def at_row(number: int) -> Iterator[None]:
    """Readers of cells raise ValueError with the cause; this adds the row."""
    try:
        yield
    except ValueError as error:
        raise Refusal(f"Row {number}: {error}.") from error


def quoted(text: str) -> str:
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def left_out(line: Line) -> str:
    return f"Row {line.number} was left out: {quoted(' '.join(line.filled))}."
