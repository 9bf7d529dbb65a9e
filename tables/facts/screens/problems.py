"""What could not be entered, on the tablet."""

import json
from typing import NamedTuple

from tables.facts.selectors.unentered import Line

MOST_MARKED = 40


class Problems(NamedTuple):
    first: Line  # the refused one that the dealer is asked about
    lines: tuple[Line, ...]
    marks: str  # as JSON: the seats and entries of those that were refused, and the last of those behind them


def problems(lines: tuple[Line, ...]) -> Problems | None:
    refused = [line for line in lines if line.is_refused]
    if not refused:
        return None
    marks = {
        "seats": [seat for line in refused for seat in line.seats],
        "entries": [entry for line in refused for entry in line.entries],
        "held": [_as_the_tablet_has_it(line) for line in lines if line.holds][-MOST_MARKED:],
    }
    # One that holds up play comes before any that is only waiting to be dismissed.
    return Problems(next((line for line in refused if line.holds), refused[-1]), lines, json.dumps(marks))


def _as_the_tablet_has_it(line: Line) -> dict[str, object]:
    values = {"seat": line.seats, "entry": line.entries, "amount": [line.amount] if line.amount else []}
    texts = {name: list(map(str, numbers)) for name, numbers in values.items() if numbers}
    return {"key": line.key, "kind": line.kind, "words": line.words, "values": texts, "isRefused": line.is_refused}
