import csv
from datetime import datetime
from decimal import Decimal
from io import BytesIO, StringIO
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tournaments.core.exports import to_csv, to_xlsx
from tournaments.imports import players
from tournaments.imports.grid import Kind
from tournaments.imports.loading import load

HEADER = ["Name", "Chips", "Paid", "At", "Note"]
AT = datetime(2026, 3, 31, 23, 59, 1, 500, tzinfo=ZoneInfo("Europe/London"))
ROW = ['José "Ace", Jr', -1500, Decimal("-20.50"), AT, None]
RISKY = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1"]


def test_csv_is_marked_as_utf_8_and_leaves_numbers_bare():
    line = '"José ""Ace"", Jr",-1500,-20.50,2026-03-31 23:59:01,\r\n'
    assert to_csv(HEADER, [ROW]) == f"\ufeffName,Chips,Paid,At,Note\r\n{line}".encode()
    assert b";-1500;-20,50;" in to_csv(HEADER, [ROW], decimal_comma=True)


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("text", [*RISKY, "Ada;=1+1", "Ada,=1+1", "Ada\n=1+1"])
def test_no_csv_cell_starts_a_formula_whichever_separator_excel_expects(text, separator):
    data = to_csv(["Place", text], [[1, text]]).decode("utf-8-sig")
    cells = [cell for row in csv.reader(StringIO(data, newline=""), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]


def test_xlsx_keeps_types():
    sheet = load_workbook(BytesIO(to_xlsx(HEADER, iter([ROW]), title="Results: 31/3"))).active
    assert [cell.value for cell in sheet[2]] == [ROW[0], -1500, -20.5, AT.replace(tzinfo=None, microsecond=0), None]
    assert (sheet.title, sheet["C2"].number_format) == ("Results  31 3", "0.00")


@pytest.mark.parametrize("text", [*RISKY[:5], "#N/A", "007"])
def test_xlsx_text_stays_text(text):
    sheet = load_workbook(BytesIO(to_xlsx([text], [[text]]))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [(text, "s")] * 2


@settings(max_examples=25)
@given(st.text(st.sampled_from("\x00\x07\x1b\ud800\uffff<&é= '"), min_size=1))
def test_any_text_can_be_written(text):
    assert len(load_workbook(BytesIO(to_xlsx(["A"], [[text]], title=text))).active["A2"].value) == len(text)
    assert b"\x00" not in to_csv(["A"], [[text]])


@pytest.mark.parametrize("export", [to_csv, to_xlsx])
def test_exported_names_are_imported_as_they_were(export):
    names = ["=Ada", "@li", "José", "a_x0041_"]
    data = export(["Name", "Chips"], [[name, 1] for name in names])
    assert [row.name for row in players.read(load(Kind.PLAYERS, data)).rows] == names
