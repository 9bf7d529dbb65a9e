"""Rows as files that spreadsheets open. What people typed stays text, and numbers stay numbers."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from io import BytesIO, StringIO
from typing import Any

Value = str | int | Decimal | datetime | date | None

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")  # XML cannot hold most of these
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# Where Excel splits at another separator than the file's, what follows one starts a cell.
_FORMULA_IF_SPLIT = re.compile(r'([,;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])')
_WIDEST = 50


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Value]], *, decimal_comma: bool = False) -> bytes:
    """UTF-8 with the mark that Excel needs to see that. `decimal_comma` also separates with semicolons."""
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerows([_csv_cell(value, decimal_comma) for value in row] for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(header: Sequence[str], rows: Iterable[Sequence[Value]], *, title: str = "Sheet1") -> bytes:
    from openpyxl import Workbook  # not at the top: it takes 6 MB in each process, and few ever use it
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    body = list(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]\s]", " ", _writable(title))[:31].strip(" '") or "Sheet1")
    sheet.freeze_panes = "A2"
    # A column too narrow for a date or a number shows ####.
    for column, heading in enumerate(header):
        longest = max((len(_csv_cell(row[column], False)) for row in body), default=0)
        sheet.column_dimensions[get_column_letter(column + 1)].width = min(max(longest, len(heading)) + 3, _WIDEST)
    headings = [_xlsx_cell(sheet, heading) for heading in header]
    for cell in headings:
        cell.font = Font(bold=True)
    sheet.append(headings)
    for row in body:
        sheet.append([_xlsx_cell(sheet, value) for value in row])
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _writable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text)


def _csv_cell(value: Value, decimal_comma: bool) -> str:
    match value:
        case str():
            text = _FORMULA_IF_SPLIT.sub(r"\1'", _writable(value))
            return f"'{text}" if _FORMULA.match(text) else text
        case Decimal():
            return f"{value:f}".replace(".", "," if decimal_comma else ".")
        case datetime():
            return value.replace(tzinfo=None).isoformat(" ", "seconds")
    return "" if value is None else str(value)


def _xlsx_cell(sheet: Any, value: Value) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet)
    match value:
        case str():
            # Excel reads _x0041_ as "A" unless its underscore is escaped in the same way.
            cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", _writable(value))
            cell.data_type = "s"  # openpyxl takes "=1" for a formula and "#N/A" for an error
            cell.number_format = "@"  # so that it stays text when someone edits it
        case Decimal():
            cell.value = value
            decimals = len(f"{value:f}".partition(".")[2])
            cell.number_format = f"0.{'0' * min(decimals, 6)}" if decimals else "0"
        case datetime():
            cell.value = value.replace(tzinfo=None, microsecond=0)  # spreadsheets have no time zones
            cell.number_format = "yyyy-mm-dd hh:mm:ss"
        case int():
            cell.value = value
            cell.number_format = "0"
        case _:
            cell.value = value
    return cell
