"""A player's tickets, as a state."""

from typing import NamedTuple

from tables.live.store import Reader
from tournaments.core import sources
from tournaments.tickets.selectors import satellites, tickets, unused
from tournaments.tickets.selectors.tickets import State


class Held(NamedTuple):
    label: str
    enters: str  # empty once all of that is over
    next_code: str  # of the event that it enters next
    events: frozenset[int]  # every day that it enters
    is_on_hold: bool

    def is_good_in(self, event_id: int) -> bool:
        return event_id in self.events and not self.is_on_hold


def held(read: Reader, player_id: int) -> tuple[Held, ...]:
    read.watch(sources.person(player_id))
    owed = unused.owed().filter(holder=player_id)
    for won_in, venue in owed.values_list("entry__event", "satellite__enters__venue"):
        read.watch(sources.terms(won_in), sources.field(won_in), sources.venue(venue))
    return tuple(
        Held(
            label=one.ticket.label,
            enters=satellites.in_words(one.open_targets),
            next_code=one.open_targets[0].next_day.code if one.open_targets else "",
            events=frozenset(day.pk for target in one.open_targets for day in target.open_days),
            is_on_hold=one.state == State.ON_HOLD,
        )
        for one in tickets.standings(owed)
    )
