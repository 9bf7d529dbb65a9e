"""From the bytes of a `.phh` or `.phhs` file to the fields of each hand."""

import re
from dataclasses import dataclass
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.rules.toml_text import decode, parse, quoted

MOST_BYTES = 10_000_000
MOST_HANDS = 20_000

Fields = dict[str, Any]

_HEADER = re.compile(r"""^[ \t]*+\[[ \t]*+["']?([\w-]++)["']?[ \t]*+\][ \t]*+(?:#.*)?$""", re.MULTILINE)


@dataclass(frozen=True)
class Record:
    """One hand's fields, or why they could not be read."""

    name: str
    fields: Fields | Refusal


def read_records(data: bytes) -> list[Record]:
    if len(data) > MOST_BYTES:
        raise Refusal(f"the file is larger than {MOST_BYTES // 1_000_000} MB")
    text = decode(data)
    headers = list(_HEADER.finditer(text))
    _check_count(len(headers))
    try:
        records = _records(parse(text))
    except Refusal as fault:
        if not headers:
            raise
        records = _one_at_a_time(text, headers, fault)
    if not records:
        raise Refusal("the file holds no hands")
    _check_count(len(records))
    return records


def _check_count(hands: int) -> None:
    if hands > MOST_HANDS:
        raise Refusal(f"the file holds more than {MOST_HANDS:,} hands")


def _records(document: Fields) -> list[Record]:
    if "variant" in document or "actions" in document:
        return [Record("1", document)]
    return [
        Record(_name(key), value if isinstance(value, dict) else Refusal("a hand must be a table of fields"))
        for key, value in document.items()
        if not key.startswith("_")
    ]


def _one_at_a_time(text: str, headers: list[re.Match[str]], fault: Refusal) -> list[Record]:
    """Saves the other hands in a file where one is broken."""
    preamble = text[: headers[0].start()]
    if re.search(r"^[ \t]*+(variant|actions)\b", preamble, re.MULTILINE):
        raise fault
    records = []
    try:
        parse(preamble)
    except Refusal as refusal:
        records.append(Record(f"before {_name(headers[0][1])}", refusal))
    lines_before = preamble.count("\n")
    for header, end in zip(headers, [*(header.start() for header in headers[1:]), len(text)], strict=True):
        part = text[header.start() : end]
        try:
            records += _records(parse(part, lines_before))
        except Refusal as refusal:
            records.append(Record(_name(header[1]), refusal))
        lines_before += part.count("\n")
    return records


def _name(key: str) -> str:
    return key if key.isalnum() and len(key) <= 40 else quoted(key)
