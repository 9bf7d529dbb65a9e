"""Reads the blind structure and the payout table from their editors."""

import re
from decimal import Decimal

from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.prizes.payouts import MAX_BANDS, Band, PayoutTable
from rules_engine.rules.setting import first_fault
from rules_engine.structure.blinds import MAX_CHIPS, MAX_MINUTES, MAX_STAGES, Break, Level, Stage, Structure
from tournaments.core.whole_numbers import whole_number
from tournaments.events import inputs

_PERCENT = re.compile(r"\d{1,3}(\.\d{1,3})?", re.ASCII)


def read_structure(sent: inputs.Blinds) -> Structure:
    if len(sent.rows) > MAX_STAGES:
        raise Refusal(f"A structure can have at most {MAX_STAGES} levels and breaks.")
    stages: list[Stage] = []
    levels = 0
    try:
        for row in sent.rows:
            is_break = row.kind in ("break", "optional_break")
            levels += not is_break
            where = f"The break after level {levels}" if is_break else f"Level {levels}"
            length = whole_number(row.minutes, f"{where}: the minutes", 1, MAX_MINUTES)
            stages.append(
                Break(minutes=length, colour_up=row.colour_up, optional=row.kind == "optional_break")
                if is_break
                else Level(
                    small_blind=whole_number(row.small_blind, f"{where}: the small blind", 1, MAX_CHIPS),
                    big_blind=whole_number(row.big_blind, f"{where}: the big blind", 1, MAX_CHIPS),
                    ante=whole_number(row.ante or "0", f"{where}: the ante", 0, MAX_CHIPS),
                    minutes=length,
                )
            )
        where = "The blinds"
        return Structure(stages=tuple(stages))
    except ValidationError as error:
        raise Refusal(f"{where}: {first_fault(error)}.") from error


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
