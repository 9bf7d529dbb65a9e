"""Whole numbers as people type them."""

import re

from rules_engine.errors import Refusal

MAX_ID = 2**31 - 1
# Digits, perhaps grouped in threes: 25000, 25,000, 25.000 or 25 000.
_WHOLE = re.compile(r"-?(\d{1,18}|\d{1,3}([,.\s']\d{3}){1,5})", re.ASCII)
_THOUSANDS = re.compile(r"(\d{1,9})(?:\.(\d{1,3}))? ?[kK]", re.ASCII)  # 80k or 1.5k


def whole_number(text: str, what: str, least: int = 0, most: int = MAX_ID) -> int:
    text = " ".join(text.split())
    if thousands := _THOUSANDS.fullmatch(text):
        text = thousands[1] + (thousands[2] or "").ljust(3, "0")
    number = int(re.sub(r"[^-\d]", "", text)) if _WHOLE.fullmatch(text) else None
    if number is None or not least <= number <= most:
        limits = f" from {least:,} to {most:,}" if most < MAX_ID or number is not None else ""
        raise Refusal(f"{what[0].upper()}{what[1:]} must be a whole number{limits}.")
    return number
