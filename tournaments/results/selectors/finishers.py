"""Where each of an event's entries finished, and what it won."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models import QuerySet

from rules_engine.prizes import payouts, places
from rules_engine.prizes.prize_plan import PrizePlan
from tournaments.bounties.selectors import ledger
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event
from tournaments.money.cents import cents_per_unit
from tournaments.tickets.selectors import satellites


@dataclass(frozen=True)
class Result:
    entry: Entry
    place: int
    prize: int
    tied: bool
    bounties: int = 0
    gift: str = ""
    seat: int = 0  # the cents of the prize that are a seat in another event
    is_hidden: bool = False  # for the public: the prize is a share of a deal, and has been left out
    flight: str = ""  # the one that it went out in, while `place` is only its order there

    @property
    def cash(self) -> int:
        return self.prize - self.seat


def award(event: Event, summary: field.Field, placed: dict[int, int]) -> dict[int, int]:
    won = by_place(event, summary, placed)
    if event.deal:
        firsts = {pk: place for pk, place in placed.items() if place == 1}
        for_winning = payouts.award([event.deal["left_to_play"]], firsts)
        won |= {pk: cents + for_winning.get(pk, 0) for pk, cents in event.deal["amounts"] if pk in placed}
    return won


def agreed_shares(event: Event) -> list[tuple[Entry, int]]:
    """What a deal gives each player who is still in, before the money that is left to play for."""
    amounts = dict(event.deal["amounts"]) if event.deal else {}
    return sorted(
        ((entry, amounts[entry.pk]) for entry in field.in_play(event).filter(pk__in=amounts)), key=lambda row: -row[1]
    )


def still_to_win(event: Event, summary: field.Field, left: list[int]) -> list[int]:
    """The prizes of the places that these entries have between them, best first."""
    out = [[pk for pk in tie if pk not in left] for tie in field.bust_order(event)]
    won = by_place(event, summary, places.places(summary.entries, [*filter(None, out), *([pk] for pk in left)]))
    return sorted((won[pk] for pk in left), reverse=True)


def by_place(event: Event, summary: field.Field, placed: dict[int, int]) -> dict[int, int]:
    if days.is_flight(event):
        return dict.fromkeys(placed, 0)
    disqualified = set(event.entries.filter(disqualified=True).values_list("pk", flat=True))
    return payouts.award(summary.prizes, placed, disqualified, event.prize_unit)


def bounties(event: Event, placed: Mapping[int, int] | None = None) -> Counter[int]:
    """By entry. With the final places, whoever was still in keeps their own, and the winners share those unclaimed."""
    return ledger.won(event, field.counted_payments(event), placed)


def results(event: Event, summary: field.Field) -> list[Result]:
    """Best first. A finished event's are read as they were stored; until then they are the busts so far."""
    if event.status == Event.Status.FINISHED:
        stored = field.entries(event).filter(place__isnull=False)
        rows = [(entry, entry.place or 0, entry.prize or 0, entry.bounties or 0) for entry in stored]
    else:
        placed = places.places(summary.entries, field.bust_order(event))
        won, hunted = award(event, summary, placed), bounties(event)
        busted = field.entries(event).filter(status=Entry.Status.BUSTED)
        rows = [(entry, placed[entry.pk], won[entry.pk], hunted[entry.pk]) for entry in busted if entry.pk in placed]
    rows.sort(key=lambda row: row[1])
    ties = (list(tie) for _, tie in groupby(rows, key=lambda row: row[1]))
    if flight := days.flight_of(event):
        return [Result(row[0], row[1], 0, len(tie) > 1, row[3], flight=flight) for tie in ties for row in tie]
    plan, per_unit = event.prize_plan, cents_per_unit(event.venue.currency)
    return _as_taken(event, [_result(plan, per_unit, *row, tied=len(tie)) for tie in ties for row in tie])


def result_of(entry: Entry) -> Result | None:
    """One entry's row of `results`, without loading the others."""
    event = entry.event
    if entry.place:
        place, prize, hunted = entry.place, entry.prize or 0, entry.bounties or 0
        tied = event.entries.filter(place=place).count()
    else:
        summary = field.summary(event)
        placed = places.places(summary.entries, field.bust_order(event))
        if entry.pk not in placed:
            return None
        place, prize, hunted = placed[entry.pk], award(event, summary, placed)[entry.pk], bounties(event)[entry.pk]
        tied = list(placed.values()).count(place)
    if flight := days.flight_of(event):
        return Result(entry, place, 0, tied > 1, hunted, flight=flight)
    result = _result(event.prize_plan, cents_per_unit(event.venue.currency), entry, place, prize, hunted, tied=tied)
    return _as_taken(event, [result])[0]


def _as_taken(event: Event, won: list[Result]) -> list[Result]:
    """A seat whose value was taken is money."""
    cashed = satellites.cashed_seats(event)
    return [replace(result, seat=0) if result.entry.pk in cashed else result for result in won]


def _result(plan: PrizePlan, per_unit: int, entry: Entry, place: int, prize: int, hunted: int, *, tied: int) -> Result:
    gift = _gift(plan.gifts, entry, place, tied)
    return Result(entry, place, prize, tied > 1, hunted, gift, plan.seat_in(prize, per_unit))


def _gift(gifts: Sequence[str], entry: Entry, place: int, tied: int) -> str:
    theirs = [] if entry.disqualified else list(dict.fromkeys(gifts[place - 1 : place - 1 + tied]))
    is_shared = tied > 1 and list(gifts[place - 1 : place - 1 + tied]) != theirs * tied
    return f"{'a share of ' * is_shared}{' and '.join(theirs)}" if theirs else ""


def _knockouts(entry_id: int) -> "QuerySet[Entry, tuple[int]]":
    return Entry.objects.filter(knocked_out_by=entry_id).exclude(place=1).values_list("pk")


def knockouts(entry: Entry) -> dict[str, object]:
    is_out = entry.place > 1 if entry.place else entry.status != Entry.Status.ACTIVE
    by = entry.knocked_out_by.select_related("player") if is_out else []
    return {"knockouts": len(list(_knockouts(entry.pk))), "knocked_out_by": by}
