"""The house's look, for every television at a venue."""

from tables.live.store import Reader
from tournaments.core import sources
from tournaments.looks.screens.television import Dress, dress
from tournaments.looks.selectors import looks


def project(read: Reader, venue_id: int) -> Dress:
    return read(state, venue_id)


def state(read: Reader, venue_id: int) -> Dress:
    read.watch(sources.look(venue_id))
    return dress(looks.of_venue(venue_id))
