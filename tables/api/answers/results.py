"""Where everybody has finished, as the public page of results gives it."""

from tables.api.answers.base import Shape
from tables.displays.selectors import days, finishes, league, publicity
from tables.displays.selectors.listing import listing
from tables.live.store import Reader
from tournaments.entries.selectors import field
from tournaments.leagues.filters import rounded


class PublicResult(Shape):
    """Money is in cents of the event's `currency`."""

    place: int
    is_tied: bool
    name: str
    cash: int | None
    """The prize, without bounties. Null for a share of a deal, in a house that hides those."""
    wins_seat: bool
    """In another event."""
    gift: str | None
    bounties: int
    """The money that they won in bounties."""
    is_disqualified: bool
    points: float | None
    """In the event's league. Null until it has finished, and for an entry that earns none."""


def project(read: Reader, event_id: int) -> tuple[PublicResult, ...]:
    if (plan := read(days.plan, event_id)) and plan.has_moved_on:
        event_id = [one.pk for one in plan.days if one.is_opened][-1]
    event = read(listing, event_id)
    if event.is_flight or event.awaits_bags:  # nobody has a place in it
        return ()
    finished, naming = read(finishes.finishes, event_id), read(publicity.naming, event_id)
    scored = read(league.points, event_id)
    points = {pk: float(rounded(won)) for pk, won in scored.by_entry.items()} if scored else {}
    entries = field.entries(event_id).values_list("pk", "player__name", "namesake", "disqualified")
    results = (
        PublicResult(
            place=finish.place,
            is_tied=finish.tied,
            name=naming.of(name, namesake),
            cash=None if finish.is_hidden else finish.cash,
            wins_seat=bool(finish.seat),
            gift=finish.gift or None,
            bounties=finish.bounties,
            is_disqualified=is_disqualified,
            points=points.get(pk),
        )
        for pk, name, namesake, is_disqualified in entries
        if (finish := finished.get(pk))
    )
    return tuple(sorted(results, key=lambda one: one.place))
