"""What staff's pages ask about a tournament of several days."""

from tournaments.days.selectors.carried import went_on_to
from tournaments.days.selectors.papers import paper_number, paper_url

GLOBALS = (paper_number, paper_url, went_on_to)
