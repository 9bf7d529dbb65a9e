"""The rows of the editors for blinds, payouts and chips. A refusal names the row, so their readers check the cells."""

from tournaments.core.inputs.base import Input, Rows
from tournaments.core.inputs.values import Text


class StageRow(Input):
    kind: Text
    small_blind: Text
    big_blind: Text
    ante: Text
    minutes: Text
    colour_up: Text


class Blinds(Input):
    rows: Rows[StageRow]


class BandRow(Input):
    min_entries: Text
    percent: Text


class Payouts(Input):
    rows: Rows[BandRow]


class ChipRow(Input):
    value: Text
    colour: Text
    hex: Text
    count: Text


class Chips(Input):
    rows: Rows[ChipRow]
