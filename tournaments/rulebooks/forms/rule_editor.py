"""The rulebook's editor, which is made from the settings' own definitions."""

from dataclasses import dataclass
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.rules.rulebook import Rulebook
from rules_engine.rules.setting import Section, Setting
from tournaments.core.posted import Posted, whole_number
from tournaments.rulebooks.forms import cash_editor


@dataclass(frozen=True)
class Row:
    key: str  # as a file and a refusal name it
    setting: Setting
    value: object
    choices: list[tuple[str, str, bool]]  # each one's value, sentence and whether it is chosen
    around: list[str]  # the words before and after a number


def sections(rulebook: Rulebook) -> list[tuple[Section, list[Row]]]:
    found = [
        (section, [_row(name, section, one) for one in section.settings().values() if rulebook.reads(name, one.name)])
        for name, section in sorted(rulebook, key=lambda pair: pair[0] != "cash")
        if isinstance(section, Section)
    ]
    return [(section, rows) for section, rows in found if rows]


def read(posted: Posted, rulebook: Rulebook) -> dict[str, Any]:
    """The rulebook's data with the form's values, still to be validated. What the form left out stays as it is."""
    data = rulebook.model_dump(mode="json")
    for row in (row for _, rows in sections(rulebook) for row in rows if row.key in posted.data):
        section, name = row.key.split(".")
        data[section][name] = _value(row, posted.text(row.key))
    if rulebook.cash:
        data["cash"] |= cash_editor.read(posted)
    if "offence" in posted.data:
        data["conduct"]["rules"] = [
            {"name": name, "sentence": words}
            | {flag: flag in also for flag in ("disqualifies", "report", "dealer_warns")}
            for name, words, also in posted.rows("offence", "offence_words", "offence_also")
            if name or words
        ]
    if "procedure" in posted.data:
        rows = posted.rows("procedure", "procedure_words")
        data["conduct"]["procedures"] = [{"name": name, "sentence": words} for name, words in rows if name or words]
    return data


def _row(section_name: str, section: Section, setting: Setting) -> Row:
    value, words = getattr(section, setting.name), setting.says.words
    choices = [(str(choice).lower(), setting.says.of(choice), choice == value) for choice in setting.choices]
    return Row(
        f"{section_name}.{setting.name}", setting, value, choices, words.split("{}") if isinstance(words, str) else []
    )


def _value(row: Row, typed: str) -> object:
    if not row.choices:
        return whole_number(typed, f"the setting {row.key}", row.setting.least or 0, row.setting.most or 0)
    for choice in row.setting.choices:
        if str(choice).lower() == typed:
            return choice
    raise Refusal(f"The setting {row.key} must be one of: {', '.join(value for value, _, _ in row.choices)}.")
