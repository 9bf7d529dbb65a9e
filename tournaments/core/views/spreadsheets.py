"""Rows as a download that the reader's spreadsheet opens in columns."""

from collections.abc import Iterable, Sequence

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from django.http import HttpRequest, HttpResponse

from tournaments.core import exports
from tournaments.core.views.taps import download


def wants_decimal_comma(request: HttpRequest) -> bool:
    """As the link says or, failing that, as the browser's first language writes numbers."""
    if chosen := request.GET.get("decimal"):
        return chosen == "comma"
    language = request.headers.get("Accept-Language", "").partition(",")[0].partition(";")[0].strip()
    try:
        return get_decimal_symbol(Locale.parse(language, sep="-")) == ","
    except (ValueError, UnknownLocaleError):
        return False


def spreadsheet(
    request: HttpRequest,
    header: Sequence[str],
    rows: Iterable[Sequence[exports.Value]],
    *,
    name: str,
    title: str,
    as_xlsx: bool,
) -> HttpResponse:
    """`name` is the file's, without its ending."""
    if as_xlsx:
        return download(exports.to_xlsx(header, rows, title=title), f"{name}.xlsx", exports.XLSX_TYPE)
    content = exports.to_csv(header, rows, decimal_comma=wants_decimal_comma(request))
    return download(content, f"{name}.csv", exports.CSV_TYPE)
