"""A mixed or limit structure as players read it, with each level's amounts in words."""

from dataclasses import dataclass
from typing import NamedTuple

from rules_engine.structure import stakes
from rules_engine.structure.blinds import Level, Stage, Structure
from rules_engine.structure.variants import Variant
from tournaments.events.selectors import level_words


class SheetRow(NamedTuple):
    number: int
    stage: Stage
    game: str = ""  # if it is not the same throughout
    lines: tuple[str, ...] = ()  # a break has none


@dataclass(frozen=True)
class MixedSheet:
    rotation: str
    rows: list[SheetRow]


def mixed_sheet(structure: Structure, usual: Variant) -> MixedSheet | None:
    if not structure.is_mixed:
        return None
    varies = len({stakes.games_in(structure, level, usual) for level in structure.levels}) > 1
    rows = []
    for index, stage in enumerate(structure.stages):
        row = SheetRow(structure.level_number(index), stage)
        if isinstance(stage, Level):
            game, first, ante, details = level_words.lines(structure, stage, usual)
            main = "Blinds " * first[0].isdigit() + first + f", ante {ante}" * bool(ante)
            row = row._replace(game=game * varies, lines=(main, *details))
        rows.append(row)
    return MixedSheet(level_words.of_rotation(structure.rotation) if structure.rotation else "", rows)
