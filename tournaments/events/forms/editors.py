"""Reads the blind structure and the payout table from their editors."""

import re
from decimal import Decimal
from itertools import zip_longest

from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.prizes.payouts import MAX_BANDS, Band, PayoutTable
from rules_engine.rules.setting import first_fault
from rules_engine.structure import variants
from rules_engine.structure.blinds import MAX_CHIPS, MAX_MINUTES, MAX_STAGES, Break, Level, Stage, Structure
from rules_engine.structure.rotation import MAX_GAMES, MAX_HANDS, Rotation
from tournaments.core.whole_numbers import whole_number
from tournaments.events import inputs

_PERCENT = re.compile(r"\d{1,3}(\.\d{1,3})?", re.ASCII)
_MIXED_AMOUNTS = {
    "small_bet": "the small bet",
    "big_bet": "the big bet",
    "bring_in": "the bring-in",
    "stud_ante": "the stud ante",
    "no_limit_small_blind": "the no-limit small blind",
    "no_limit_big_blind": "the no-limit big blind",
}


def read_structure(sent: inputs.Blinds) -> Structure:
    if len(sent.rows) > MAX_STAGES:
        raise Refusal(f"A structure can have at most {MAX_STAGES} levels and breaks.")
    if len(sent.games) not in (0, len(sent.rows)):
        raise Refusal("The form arrived incomplete. Reload the page and try again.")
    rotation = read_rotation(sent, has_bets=any(row.small_bet and not row.game for row in sent.games))
    stages: list[Stage] = []
    levels = 0
    try:
        for row, mixed in zip_longest(sent.rows, sent.games):
            is_break = row.kind in ("break", "optional_break")
            levels += not is_break
            where = f"The break after level {levels}" if is_break else f"Level {levels}"
            length = whole_number(row.minutes, f"{where}: the minutes", 1, MAX_MINUTES)
            stages.append(
                Break(minutes=length, colour_up=row.colour_up, optional=row.kind == "optional_break")
                if is_break
                else _level(row, mixed, length, where)
            )
        where = "The blinds"
        return Structure(stages=tuple(stages), rotation=rotation)
    except ValidationError as error:
        raise Refusal(f"{where}: {first_fault(error)}.") from error


def _level(row: inputs.StageRow, mixed: inputs.GameRow | None, minutes: int, where: str) -> Level:
    def chips(typed: str, what: str, least: int = 0) -> int:
        return whole_number(typed or "0", f"{where}: {what}", least, MAX_CHIPS)

    least = 0 if mixed and (mixed.small_bet or mixed.big_bet) else 1
    level: dict[str, object] = {
        "small_blind": chips(row.small_blind, "the small blind", least),
        "big_blind": chips(row.big_blind, "the big blind", least),
        "ante": chips(row.ante, "the ante"),
        "minutes": minutes,
    }
    if mixed:
        level |= {name: chips(getattr(mixed, name), what) for name, what in _MIXED_AMOUNTS.items()}
        level |= {"game": mixed.game} if mixed.game else {}
    return Level.model_validate(level)


def read_rotation(sent: inputs.Rotating, *, has_bets: bool) -> Rotation | None:
    if not (names := [name.strip() for name in re.split(r"[,;\n]", sent.rotation) if name.strip()]):
        return None
    hands = whole_number(sent.hands, "the hands of each game", 1, MAX_HANDS) if sent.hands else 0
    games = variants.in_rotation(names, has_bets=has_bets)
    if not 2 <= len(games) <= MAX_GAMES:
        raise Refusal(f"A rotation has from 2 to {MAX_GAMES} games. Put a comma between one and the next.")
    if max(map(len, games)) > variants.LONGEST_NAME:
        raise Refusal(f"A game's name can have at most {variants.LONGEST_NAME} characters.")
    try:
        return Rotation(games=games, hands=hands, pot_limit_ante=not sent.no_pot_limit_ante)
    except ValidationError as error:
        raise Refusal(f"The rotation: {first_fault(error)}.") from error


def read_payouts(sent: inputs.Payouts) -> PayoutTable:
    rows = [row for row in sent.rows if row.min_entries or row.percent]
    if not 1 <= len(rows) <= MAX_BANDS:
        raise Refusal(f"The payouts need 1 to {MAX_BANDS} rows.")
    bands = []
    try:
        for number, row in enumerate(rows, 1):
            where = f"Row {number}"
            shares = [share for share in re.split(r"[\s,;/%]+", row.percent) if share]
            if not shares or not all(map(_PERCENT.fullmatch, shares)):
                raise Refusal(f"{where}: write the percentages from first place down, like 50, 30, 20 or 62.5, 37.5.")
            least = whole_number(row.min_entries, f"{where}: the number of entries", 1, 100_000)
            bands.append(Band(min_entries=least, percent=tuple(map(Decimal, shares))))
        where = "The payouts"
        return PayoutTable(bands=tuple(sorted(bands, key=lambda band: band.min_entries)))
    except ValidationError as error:
        raise Refusal(f"{where}: {first_fault(error)}.") from error
