"""Where everybody who is out has finished. It is read once for all their phones, and for the lobby."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from rules_engine.prizes import places
from tables.displays.selectors import publicity
from tables.live import rows, states
from tables.live.store import Reader
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event
from tournaments.money.cents import cents_per_unit
from tournaments.results.selectors import finishers
from tournaments.tickets.selectors import satellites


class Hunter(NamedTuple):
    name: str


class Finish(NamedTuple):
    place: int
    tied: bool
    prize: int
    seat: int  # the cents of the prize that are a seat in another event
    bounties: int
    gift: str
    is_hidden: bool = False  # the prize is a share of a deal, which the house does not make public

    @property
    def cash(self) -> int:
        return self.prize - self.seat


class Knockouts(NamedTuple):
    made: Mapping[int, int]  # by entry
    hunters: Mapping[int, tuple[Hunter, ...]]  # by the entry that they knocked out


def finishes(read: Reader, event_id: int) -> Mapping[int, Finish]:
    """By entry, as the public sees them: a hidden share has no amount."""
    hidden = read(publicity.hidden_shares, event_id)
    return {
        pk: finish._replace(prize=0, seat=0, is_hidden=True) if pk in hidden else finish
        for pk, finish in read(private_finishes, event_id).items()
    }


def private_finishes(read: Reader, event_id: int) -> Mapping[int, Finish]:
    """By entry, each for its own player's eyes. It agrees with `finishers.results`, which loads every row."""
    event, summary = rows.terms(read, event_id), read(states.summary, event_id)
    placed = _stored(event) if event.status == Event.Status.FINISHED else _so_far(event, summary)
    sharing = Counter(place for _, place, _, _ in placed)
    plan, per_unit = event.prize_plan, cents_per_unit(event.venue.currency)
    has_gifts = any(place <= len(plan.gifts) for place in sharing)
    gifts = {result.entry.pk: result.gift for result in finishers.results(event, summary)} if has_gifts else {}
    cashed = satellites.cashed_seats(event)
    seats = {pk: plan.seat_in(prize, per_unit) for pk, _, prize, _ in placed if prize and pk not in cashed}
    return {
        pk: Finish(place, sharing[place] > 1, prize, seats.get(pk, 0), hunted, gifts.get(pk, ""))
        for pk, place, prize, hunted in placed
    }


def knockouts(read: Reader, event_id: int) -> Knockouts:
    winners = {pk for pk, finish in read(private_finishes, event_id).items() if finish.place == 1}
    naming = read(publicity.naming, event_id)
    credits = Entry.knocked_out_by.through.objects.filter(from_entry__event=event_id).order_by("to_entry")
    made, hunters = Counter[int](), defaultdict[int, tuple[Hunter, ...]](tuple)
    found = credits.values_list("from_entry", "to_entry", "to_entry__player__name", "to_entry__namesake")
    for out, by, name, namesake in found:
        if out not in winners:  # a corrected winner was not knocked out after all
            made[by] += 1
            hunters[out] += (Hunter(naming.of(name, namesake)),)
    return Knockouts(dict(made), dict(hunters))


def _stored(event: Event) -> list[tuple[int, int, int, int]]:
    stored = event.entries.filter(place__isnull=False).values_list("pk", "place", "prize", "bounties")
    return [(pk, place or 0, prize or 0, hunted or 0) for pk, place, prize, hunted in stored]


def _so_far(event: Event, summary: field.Field) -> list[tuple[int, int, int, int]]:
    placed = places.places(summary.entries, field.bust_order(event))
    won, hunted = finishers.award(event, summary, placed), finishers.bounties(event)
    return [(pk, place, won[pk], hunted[pk]) for pk, place in placed.items()]
