"""Keeps every import path that a release had. The old name gives the very module that has the new one."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_PACKAGE = "rules_engine."
MOVED = {
    "balancing": "room.balancing",
    "blinds": "structure.blinds",
    "bounties": "prizes.bounties",
    "breaking": "room.breaking",
    "button": "room.button",
    "cash.deal": "cash.dealt_in",
    "chip_race": "structure.chip_race",
    "chip_set": "structure.chip_set",
    "clock": "structure.clock",
    "curve": "prizes.curve",
    "deals": "prizes.deals",
    "designer": "structure.designer",
    "expression": "leagues.expression",
    "expression_check": "leagues.expression_check",
    "icm": "prizes.icm",
    "league": "leagues.league",
    "levelling": "room.levelling",
    "merging": "room.merging",
    "movers": "room.movers",
    "offers": "rules.offers",
    "payouts": "prizes.payouts",
    "penalties": "rules.penalties",
    "places": "prizes.places",
    "plans": "room.plans",
    "points": "leagues.points",
    "prize_plan": "prizes.prize_plan",
    "rulebook": "rules.rulebook",
    "rulebook_faults": "rules.rulebook_faults",
    "rulebook_file": "rules.rulebook_file",
    "seating": "room.seating",
    "sections": "rules.sections",
    "sections.cash": "rules.sections.cash",
    "sections.conduct": "rules.sections.conduct",
    "sections.entries": "rules.sections.entries",
    "sections.floor": "rules.sections.floor",
    "sections.money": "rules.sections.money",
    "sections.placing": "rules.sections.placing",
    "sections.seating": "rules.sections.seating",
    "sections.timing": "rules.sections.timing",
    "setting": "rules.setting",
    "short_blinds": "structure.short_blinds",
    "spans": "leagues.spans",
    "standings": "leagues.standings",
    "toml_text": "rules.toml_text",
}


class OldPaths(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        is_moved = name.startswith(_PACKAGE) and name.removeprefix(_PACKAGE) in MOVED
        return ModuleSpec(name, self) if is_moved else None

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever stands under the name once the module has run.
        sys.modules[module.__name__] = import_module(_PACKAGE + MOVED[module.__name__.removeprefix(_PACKAGE)])
