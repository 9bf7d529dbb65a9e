"""The rows of the editors for blinds, payouts and chips. A refusal names the row, so their readers check the cells."""

from typing import Annotated

from rules_engine.structure.rotation import MAX_GAMES
from rules_engine.structure.variants import LONGEST_NAME
from tournaments.core.inputs.base import Input, Rows
from tournaments.core.inputs.values import Flag, Text, at_most


class StageRow(Input):
    kind: Text
    small_blind: Text
    big_blind: Text
    ante: Text
    minutes: Text
    colour_up: Text


class GameRow(Input):
    game: Text
    small_bet: Text
    big_bet: Text
    bring_in: Text
    stud_ante: Text
    no_limit_small_blind: Text
    no_limit_big_blind: Text


class Rotating(Input):
    rotation: Annotated[str, at_most(MAX_GAMES * (LONGEST_NAME + 2))]
    hands: Text
    no_pot_limit_ante: Flag


class Blinds(Rotating):
    rows: Rows[StageRow]
    games: Rows[GameRow]  # one for each row, from the editor of mixed games


class WhichEditor(Input):
    mixed: Flag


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
