"""An entry's place, for the pages that list entries."""

from tournaments.core.filters import ordinal
from tournaments.entries.selectors.field import Result


def place(result: Result) -> str:
    return "=" * result.tied + ordinal(result.place)


FILTERS = (place,)
