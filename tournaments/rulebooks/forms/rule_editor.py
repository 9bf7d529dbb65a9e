"""The rulebook's editor, which is made from the settings' own definitions."""

import re
from dataclasses import dataclass
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.rules.rulebook import Rulebook
from rules_engine.rules.setting import Section, Setting
from tournaments.core.whole_numbers import whole_number
from tournaments.rulebooks import inputs
from tournaments.rulebooks.forms import cash_editor


@dataclass(frozen=True)
class Row:
    key: str  # as a file and a refusal name it
    setting: Setting
    value: object
    choices: list[tuple[str, str, bool]]  # each one's value, sentence and whether it is chosen
    before: str  # the words on either side of a number
    after: str


def sections(rulebook: Rulebook) -> list[tuple[Section, list[Row]]]:
    found = [
        (section, [_row(name, section, one) for one in section.settings().values() if rulebook.reads(name, one.name)])
        for name, section in sorted(rulebook, key=lambda pair: pair[0] != "cash")
        if isinstance(section, Section)
    ]
    return [(section, rows) for section, rows in found if rows]


def read(sent: inputs.Rules, rulebook: Rulebook) -> dict[str, Any]:
    """The rulebook's data with the form's values, still to be validated. What the form left out stays as it is."""
    data = rulebook.model_dump(mode="json")
    for row in (row for _, rows in sections(rulebook) for row in rows if row.key in sent.settings):
        section, name = row.key.split(".")
        data[section][name] = _value(row, sent.settings[row.key])
    if rulebook.cash:
        data["cash"] |= cash_editor.read(sent)
    if sent.offence:
        data["conduct"]["rules"] = [
            {"name": one.offence, "sentence": one.offence_words}
            | {flag: flag in one.offence_also for flag in ("disqualifies", "report", "dealer_warns")}
            for one in sent.offences()
            if one.offence or one.offence_words
        ]
    if sent.procedure:
        rows = [(one.procedure, one.procedure_words) for one in sent.procedures()]
        data["conduct"]["procedures"] = [{"name": name, "sentence": words} for name, words in rows if name or words]
    return data


def _row(section_name: str, section: Section, setting: Setting) -> Row:
    value, words = getattr(section, setting.name), setting.says.words
    choices = [(str(choice).lower(), setting.says.of(choice), choice == value) for choice in setting.choices]
    before, _, after = (words if isinstance(words, str) else "").partition("{}")
    shown = ", ".join(map(str, value)) if setting.is_list else value
    return Row(f"{section_name}.{setting.name}", setting, shown, choices, before, after)


def _value(row: Row, typed: str) -> object:
    bounds = row.setting.least or 0, row.setting.most or 0
    if row.setting.is_list:
        numbers = [] if typed.strip() == "0" else re.sub(r"[,;/&]|\band\b", " ", typed).split()
        return [whole_number(one, f"each number of the setting {row.key}", *bounds) for one in numbers]
    if not row.choices:
        return whole_number(typed, f"the setting {row.key}", *bounds)
    for choice in row.setting.choices:
        if str(choice).lower() == typed:
            return choice
    raise Refusal(f"The setting {row.key} must be one of: {', '.join(value for value, _, _ in row.choices)}.")
