"""An entry's place, for the pages that list entries."""

from tournaments.core.filters import ordinal
from tournaments.results.selectors.finishers import Result


def place(result: Result) -> str:
    if result.flight:
        return f"Out in day {result.flight}"
    return "=" * result.tied + ordinal(result.place)


FILTERS = (place,)
