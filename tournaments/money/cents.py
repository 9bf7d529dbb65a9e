"""Money is stored as an integer of the currency's smallest unit, called cents whatever the currency."""

import re
from decimal import Decimal

from babel.numbers import format_currency, get_currency_precision

from rules_engine import amounts
from rules_engine.errors import Refusal

_TYPED = re.compile(r"[$€£¥]?\s*(?P<whole>\d{1,3}([, ]\d{3}){1,3}|\d{1,12})([.,](?P<part>\d{1,3}))?", re.ASCII)


def cents_per_unit(currency: str) -> int:
    return int(10 ** get_currency_precision(currency))


def to_units(cents: int, currency: str) -> Decimal:
    return Decimal(cents).scaleb(-get_currency_precision(currency))


def to_cents(units: Decimal, currency: str) -> int:
    return amounts.cents(units, cents_per_unit(currency))


def read_money(text: str, currency: str, what: str) -> int:
    """Cents, from an amount as people type it: 1250, $1,250.50 or 12,5."""
    match = _TYPED.fullmatch(text.strip())
    if match is None or len(match["part"] or "") > get_currency_precision(currency):
        raise Refusal(f"{what[0].upper()}{what[1:]} must be an amount of money, like 1250 or 12.50.")
    whole = re.sub(r"\D", "", match["whole"])
    return to_cents(Decimal(f"{whole}.{match['part'] or 0}"), currency)


def format_money(cents: int, currency: str) -> str:
    """$20 or $20.50: a whole amount has no decimals."""
    amount = to_units(int(cents), currency)
    if cents % cents_per_unit(currency):
        return format_currency(amount, currency, locale="en")
    return format_currency(amount, currency, "¤#,##0", locale="en", currency_digits=False)
