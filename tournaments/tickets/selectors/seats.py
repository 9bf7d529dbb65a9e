"""What can be done with the seats that a satellite has to give."""

from collections.abc import Iterable

from tournaments.models import Entry, Event, Satellite
from tournaments.money.selectors.winnings import Due
from tournaments.tickets.selectors import satellites, tickets


def plainly_due(satellite: Satellite, due: Iterable[Due]) -> list[Due]:
    """Those who are due a ticket and nothing else, with nothing to decide or to ask about."""
    found: dict[int, Due] = {}
    for row in due:
        player = row.result.entry.player
        is_only_a_seat = row.seat > 0 and not (row.cash or row.gift or row.slips or row.owes or row.is_back_in)
        if is_only_a_seat and not player.erased and not tickets.already_held(satellite, player.pk):
            found.setdefault(player.pk, row)
    return list(found.values())


def may_be_cashed(event: Event, satellite: Satellite, entry: Entry) -> bool:
    """By the rule on second tickets, or because nothing is left for the ticket to enter."""
    if not any(target.open_days for target in satellites.targets(satellite)):
        return True
    has_another = tickets.already_held(satellite, entry.player_id, besides=tickets.of_seat(entry))
    return bool(has_another) and event.rulebook.tickets.second_ticket == "value"
