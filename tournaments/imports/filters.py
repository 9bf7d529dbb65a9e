"""The players that an import's preview asks about."""

from collections.abc import Sequence

from tournaments.imports.inputs import SamePeople
from tournaments.imports.services.player_imports import Listed
from tournaments.imports.views import player_imports
from tournaments.imports.views.choices import Choices
from tournaments.imports.views.importing import MOST_SHOWN
from tournaments.imports.views.player_imports import Question

MOST_ASKED = 2_000  # each is two fields of the form, and a request can hold only so many


def listed_players(rows: Sequence[Listed], choices: Choices) -> dict[str, object]:
    """The first rows and, beyond them, those that may be somebody else."""
    asked: list[Question] = list(player_imports.questions(rows, SamePeople.read(choices.data)))
    later = [question for question in asked[MOST_SHOWN:] if question.row.is_in_doubt]
    shown = asked[:MOST_SHOWN] + later[:MOST_ASKED]
    for row in (question.row for question in shown if question.row.is_in_doubt):
        choices.show(f"same_{row.row}", f"about_{row.row}")
    return {"shown": shown, "later": len(later[:MOST_ASKED]), "unasked": len(later[MOST_ASKED:])}


GLOBALS = (listed_players,)
