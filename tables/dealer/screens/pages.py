"""The tablet's pages and plain sheets, around its live parts."""

from typing import TypedDict

from rules_engine.rules.sections.conduct import Note
from tables.live.pages import Live
from tables.models import Table
from tournaments.models import Staff


class PairingPage(TypedDict):
    code: str | None


class TabletPage(Live):
    physical: Table


class DealersSheet(TypedDict):
    physical: Table
    people: list[Staff]


class ProceduresSheet(TypedDict):
    procedures: tuple[Note, ...]
