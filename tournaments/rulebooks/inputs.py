"""What the rulebook's editor sends. Whatever it leaves out stays as it is."""

from typing import Annotated, get_args

from pydantic import Field

from rules_engine.cash.stakes import MOST_STAKE
from rules_engine.games import Limit
from rules_engine.room.seating import MAX_SEATS
from rules_engine.rules.rulebook import Rulebook
from rules_engine.rules.setting import Section
from tournaments.core.inputs.base import Input, Later, Rows
from tournaments.core.inputs.sources import Among, PrefixedLists
from tournaments.core.inputs.values import Text, TextIfSent, Verbatim, whole

_SETTINGS = [
    f"{name}.{setting}"
    for name, field in Rulebook.model_fields.items()
    for section in get_args(field.annotation) or [field.annotation]
    if isinstance(section, type) and issubclass(section, Section)
    for setting in section.settings()
]


class Copy(Input):
    original: Text = Field(alias="copy")


class OfRulebook(Input):
    rulebook: Verbatim


class OffenceRow(Input):
    offence: Text
    offence_words: Text
    offence_also: Text


class ProcedureRow(Input):
    procedure: Text
    procedure_words: Text


class ChargeRow(Input):
    dealt_in: Later[Annotated[int, whole(2, MAX_SEATS, "the number dealt in")]]
    charge: Later[Annotated[int, whole(0, MOST_STAKE, "a collection")]]


class Rules(Input):
    settings: Annotated[dict[str, Text], Among(*_SETTINGS)]
    # A table's first column says whether the form had that table.
    offence: list[Text]
    offences: Later[Rows[OffenceRow]]
    procedure: list[Text]
    procedures: Later[Rows[ProcedureRow]]
    dealt_in: list[Text]
    charges: Later[Rows[ChargeRow]]
    stakes: Annotated[dict[str, Text], Among(*(f"stakes_{limit}" for limit in Limit))]
    games: Annotated[dict[str, list[Text]], PrefixedLists("games_")]


class NamedRules(Rules):
    title: TextIfSent
    summary: TextIfSent
