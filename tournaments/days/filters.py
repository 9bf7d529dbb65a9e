"""What pages ask about a tournament of several days."""

import re

from tournaments.days.selectors.carried import went_on_to
from tournaments.days.selectors.papers import paper_number, paper_url

_NAME_AND_DAY = re.compile(r"(.+)(, day \d+[A-Z]?)")


def name_and_day(name: str) -> tuple[str, str]:
    """An event's name in two parts, so that a screen can cut it short and still say which day it is."""
    found = _NAME_AND_DAY.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")


FILTERS = (name_and_day,)
GLOBALS = (paper_number, paper_url, went_on_to)
