"""What the list of rulebooks and the editor of rules show."""

from typing import TypedDict

from rules_engine.rules.rulebook import Preset, Rulebook
from rules_engine.rules.sections.conduct import Conduct
from rules_engine.rules.setting import Section
from tournaments.models import HouseRules
from tournaments.rulebooks.forms import cash_editor, rule_editor


class RulebooksPage(TypedDict):
    own: list[HouseRules]
    shipped: dict[str, Preset]


class RulesPage(TypedDict):
    sections: list[tuple[Section, list[rule_editor.Row]]]
    conduct: Conduct
    cash: cash_editor.Lists | None
    seen: str
    own: HouseRules | None  # None for the rules of an event or a game


def rules_page(
    rulebook: Rulebook, seen: str, own: HouseRules | None = None, *, one_day: bool = False, no_seats: bool = False
) -> RulesPage:
    idle = [*[rulebook.days] * one_day, *[rulebook.tickets] * no_seats]
    return RulesPage(
        sections=[one for one in rule_editor.sections(rulebook) if one[0] not in idle],
        conduct=rulebook.conduct,
        cash=cash_editor.rows(rulebook.cash) if rulebook.cash else None,
        seen=seen,
        own=own,
    )
