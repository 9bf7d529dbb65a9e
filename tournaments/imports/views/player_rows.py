"""The players that an import's preview lists, and what it asks about each."""

from dataclasses import dataclass
from typing import TypedDict

from django.template.defaultfilters import capfirst

from tournaments.imports.grid import Reading
from tournaments.imports.inputs import SamePeople
from tournaments.imports.screens.choices import Choices
from tournaments.imports.screens.preview import MOST_SHOWN
from tournaments.imports.selectors.listed import Listed
from tournaments.imports.views.questions import Question, questions

MOST_ASKED = 2_000  # each is two fields of the form, and a request can hold only so many
_ANSWERS = (("1", "The same person"), ("0", "Somebody else"))
_ANSWERS_IF_ERASED = (("1", "Leave them out"), ("0", "Add as a new player"))


@dataclass(frozen=True)
class Person:
    row: int
    name: str
    details: str
    doubt: str  # why they may be somebody who is known already
    about: str
    answers: tuple[tuple[str, str], ...]
    answer: str


class PlayerRows(TypedDict):
    people: list[Person]
    later: int  # how many of them come from beyond the first rows
    unasked: int


def player_rows(reading: Reading[Listed], choices: Choices) -> PlayerRows:
    """The first rows and, beyond them, those that may be somebody else."""
    asked = list(questions(reading.rows, SamePeople.read(choices.data)))
    later = [question for question in asked[MOST_SHOWN:] if question.row.is_in_doubt]
    people = [_person(question) for question in asked[:MOST_SHOWN] + later[:MOST_ASKED]]
    for person in people:
        if person.doubt:
            choices.show(f"same_{person.row}", f"about_{person.row}")
    return PlayerRows(people=people, later=len(later[:MOST_ASKED]), unasked=len(later[MOST_ASKED:]))


def _person(question: Question) -> Person:
    row = question.row
    answers = _ANSWERS_IF_ERASED if row.is_erased else _ANSWERS
    details = " · ".join(filter(None, (row.email, row.particulars.country, row.particulars.player_number)))
    return Person(row.row, row.name, details, _doubt(row), question.about, answers, "1" if question.same else "0")


def _doubt(row: Listed) -> str:
    if row.match is None:
        return f"{capfirst(row.repeats.why)} as an earlier row" if row.repeats else ""
    if row.is_erased:
        return "A player of this name was erased"
    if row.match.how == "earlier name":
        return f"An earlier name of {row.match.name}"
    return "Same name as one of your players" if row.usually_same else f"Similar to your player {row.match.name}"
