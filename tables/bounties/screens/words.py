"""What tablets, phones and televisions say of bounties."""

from collections.abc import Iterable

from django.template.defaultfilters import pluralize

from tables.bounties.selectors import states
from tables.bounties.selectors.states import Envelopes
from tables.live.states import House
from tables.live.store import Reader


def heads(read: Reader, event_id: int, house: House, entry_ids: Iterable[int]) -> dict[int, str]:
    """Only progressive ones differ, and so only they are shown."""
    terms = read(states.terms, event_id)
    if not (terms and terms.is_progressive):
        return {}
    on_each = read(states.standing, event_id).heads
    return {pk: house.money(on_each.get(pk, 0)) for pk in entry_ids}


def on_a_phone(read: Reader, event_id: int, house: House, entry_id: int, *, has_knockouts: bool) -> tuple[str, ...]:
    """For a player who is still in."""
    terms, lines = read(states.terms, event_id), []
    if terms is None:
        return ()
    if head := heads(read, event_id, house, [entry_id]).get(entry_id):
        lines.append(f"The bounty on you is {head}")
    if has_knockouts and (won := read(states.standing, event_id).won.get(entry_id)):
        lines.append(f"You have won {house.money(won)} in bounties")
    if (drum := read(states.envelopes, event_id)) and drum.left:
        lines.append(f"{how_many_left(drum)}, and the best is {house.money(drum.left[0][0])}")
    elif drum:
        lines.append(f"Mystery bounties start {terms.start_words}")
    return tuple(lines)


def how_many_left(drum: Envelopes) -> str:
    return f"{drum.number:,} envelope{pluralize(drum.number)} left"
