"""Who is in an event, what they are playing for, and where they finished."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, TypedDict

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum

from rules_engine.prizes import bubble, payouts, places
from rules_engine.prizes.prize_plan import PrizePlan
from tournaments.bounties.selectors import ledger
from tournaments.days.selectors import across, days, surrendered
from tournaments.entries.selectors import line
from tournaments.models import Entry, Event, Payment, Payout, sql
from tournaments.money.cents import cents_per_unit
from tournaments.tickets.selectors import satellites, unused

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations

ACTIVE = Q(status=Entry.Status.ACTIVE)
IN_FIELD = Q(entered_at__isnull=False)
ON_TAB = Q(method=Payment.Method.TAB)
BY_TICKET = Q(method=Payment.Method.TICKET)
TOTAL = F("pool") + F("fee") + F("dealer_fee") + F("bounty")  # of a payment
_BUSTED = "SELECT id, bust_order FROM tournaments_entry WHERE event_id = %s AND status = 'busted' ORDER BY 2, 1"
_IN_PLAY = "SELECT COUNT(entered_at) FROM tournaments_entry WHERE event_id = %s AND status = 'active'"
_BY_IDS = sql.Select(Entry, "entry.id IN ({})", "player")
_COUNTS = """
    SELECT COUNT(CASE WHEN status = 'active' THEN 1 END), COUNT(CASE WHEN status = 'waiting' THEN 1 END),
    COUNT(entered_at), COUNT(CASE WHEN status = 'active' THEN entered_at END),
    COUNT(CASE WHEN NOT paid THEN entered_at END),
    (SELECT SUM(amount) FROM tournaments_chipchange JOIN tournaments_entry own ON own.id = entry_id WHERE event_id = %s)
    FROM tournaments_entry WHERE event_id = %s
"""


@dataclass(frozen=True)
class Field:
    capacity: int
    held: int  # places that the house is keeping back
    holding: int  # entries that hold a place, seated or not
    waiting: int
    entries: int  # entries that have had chips
    left: int
    owing: int  # entries that have had chips and have not paid
    chips: int
    pool: int
    prizes: list[int]
    seats: int  # how many of the prizes are seats in another event

    @property
    def places_free(self) -> int:
        return max(0, self.capacity - self.held - self.holding)

    @property
    def average_stack(self) -> int:
        return self.chips // self.left if self.left else 0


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


class Refund(TypedDict):
    refund: int


def entries(event: Event | int) -> QuerySet[Entry]:
    rows = Entry.objects.filter(event=event) if isinstance(event, int) else event.entries.all()
    return rows.select_related("player").order_by("number")


def waitlist(event: Event | int) -> QuerySet[Entry]:
    return entries(event).filter(status=Entry.Status.WAITING).order_by("-queue_first", "number")


def place_in_line(entry: Entry) -> int:
    return line.place(entry.pk)


def in_play(event: Event) -> QuerySet[Entry]:
    return entries(event).filter(ACTIVE & IN_FIELD)


def count_in_play(event: Event) -> int:
    [(count,)] = sql.values(_IN_PLAY, event.pk)
    return int(count)


def by_ids(entry_ids: Collection[int]) -> list[Entry]:
    return _BY_IDS.among(entry_ids)


def unseated(event: Event | int) -> QuerySet[Entry]:
    """Entries that hold a place and have no chips yet."""
    return entries(event).filter(ACTIVE & ~IN_FIELD)


def owing(event: Event) -> QuerySet[Entry]:
    """Entries that have had chips and have not paid."""
    return entries(event).filter(IN_FIELD, paid=False) if event.price else Entry.objects.none()


def refunds_due(event: Event) -> "QuerySet[WithAnnotations[Entry, Refund]]":
    """Each has `refund`, the cents that are the player's own. What the house paid for a guest is owed to nobody."""
    paid = entries(event).filter(paid_in__gt=F("on_tab"))
    if event.status != Event.Status.CANCELLED:
        paid = paid.filter(status=Entry.Status.CANCELLED, money_kept=False)
    parts = F("payments__pool") + F("payments__fee") + F("payments__dealer_fee") + F("payments__bounty")
    in_money = Q(payments__complimentary=False) & ~Q(payments__method=Payment.Method.TICKET)
    own = Sum(parts, filter=in_money) - F("on_tab")
    return paid.annotate(refund=own).filter(refund__gt=0)


def payments(event: Event) -> QuerySet[Payment]:
    """Those of the entries that are in the event now, on whichever of its tournament's days they were taken."""
    return Payment.objects.filter(entry__event=event) if event.tournament_id else event.payments.all()


def payouts_made(event: Event) -> QuerySet[Payout]:
    """Likewise."""
    return Payout.objects.filter(entry__event=event) if event.tournament_id else event.payouts_made.all()


def counted_payments(event: Event) -> QuerySet[Payment]:
    """Once play starts the event's money is what the field has paid: anybody else's may have to go back."""
    if event.status == Event.Status.CANCELLED:
        return Payment.objects.none()
    playing = Q(entry__entered_at__isnull=False) if event.started_at else Q(entry__status=Entry.Status.ACTIVE)
    return payments(event).filter(playing | (Q(entry__money_kept=True) & ~ON_TAB))


def lapsing(event: Event) -> QuerySet[Entry]:
    """Reservations held since before the deadline by somebody who has neither paid nor come, and has no ticket."""
    if event.lapse_at is None or not event.price:
        return Entry.objects.none()
    held = entries(event).filter(ACTIVE, registered_at__lt=event.lapse_at).exclude(called_at__gte=event.lapse_at)
    held = held.filter(bought_in=None).exclude(player__in=unused.owed_for(event).values("holder"))
    paid_into_kitty = event.transfers.filter(undone=False, payer__player=OuterRef("player"))
    only_a_tab = Q(~Exists(paid_into_kitty), on_tab__gt=0, on_tab=F("paid_in"))
    return held.filter(Q(paid=False) | only_a_tab, checked_in_at=None)


def summary(event: Event) -> Field:
    [(holding, waiting, entered, left, unpaid, chips)] = sql.values(_COUNTS, event.pk, event.pk)
    if days.holds_whole_field(event):
        taken, size = _pool_of(counted_payments(event)), entered if event.started_at else holding
        if event.started_at and event.rulebook.money.field_counts == "people":
            size = event.entries.filter(IN_FIELD).values("player").distinct().count()
    else:
        taken, size = _across_days(event)
    plan, per_unit = event.prize_plan, cents_per_unit(event.venue.currency)
    is_off = event.status == Event.Status.CANCELLED
    prizes = [] if is_off else plan.prizes(taken, size, event.payouts, event.prize_unit, per_unit)
    if surrendered.are_paid(event):
        prizes = surrendered.with_payments(event, prizes, of_all_days(event))
    seats = plan.seats(prizes, per_unit)
    return Field(
        capacity=event.capacity,
        held=event.held_seats,
        holding=holding,
        waiting=waiting,
        entries=entered,
        left=left,
        owing=unpaid if event.price else 0,
        chips=int(chips or 0),
        pool=sum(prizes),
        prizes=prizes,
        seats=seats,
    )


def _pool_of(counted: QuerySet[Payment]) -> int:
    return int(counted.aggregate(sum=Sum("pool", default=0))["sum"])


def of_all_days(event: Event) -> QuerySet[Entry]:
    """The field of the event's whole tournament: those who have played, or hold a place on a day that is to come."""
    counts = (IN_FIELD & Q(event__started_at__isnull=False)) | (ACTIVE & Q(event__started_at=None))
    return Entry.objects.filter(counts, event__in=days.standing(event).values("pk"))


def pooled(event: Event) -> QuerySet[Payment]:
    """The payments that count, on all the days of the event's tournament."""
    taken = Payment.objects.filter(entry__event__in=days.standing(event).values("pk"))
    return taken.filter(Q(entry__in=of_all_days(event)) | (Q(entry__money_kept=True) & ~ON_TAB))


def _across_days(event: Event) -> tuple[int, int]:
    """The cents in the pool, and the size of the field, while its entries are in several events."""
    everybody = of_all_days(event)
    by_people = event.rulebook.money.field_counts == "people"
    size = everybody.values("player").distinct().count() if by_people else everybody.count()
    return _pool_of(pooled(event)), size


def busted(event_id: int) -> dict[int, int | None]:
    """Each entry that is out, in order, with the index of the busts that it ties with."""
    return dict(sql.values(_BUSTED, event_id))


def bust_order(event: Event) -> list[list[int]]:
    return [[pk for pk, _ in tie] for _, tie in groupby(busted(event.pk).items(), key=lambda row: row[1])]


def award(event: Event, field: Field, placed: dict[int, int]) -> dict[int, int]:
    won = by_place(event, field, placed)
    if event.deal:
        firsts = {pk: place for pk, place in placed.items() if place == 1}
        for_winning = payouts.award([event.deal["left_to_play"]], firsts)
        won |= {pk: cents + for_winning.get(pk, 0) for pk, cents in event.deal["amounts"] if pk in placed}
    return won


def agreed_shares(event: Event) -> list[tuple[Entry, int]]:
    """What a deal gives each player who is still in, before the money that is left to play for."""
    amounts = dict(event.deal["amounts"]) if event.deal else {}
    return sorted(
        ((entry, amounts[entry.pk]) for entry in in_play(event).filter(pk__in=amounts)), key=lambda row: -row[1]
    )


def still_to_win(event: Event, field: Field, left: list[int]) -> list[int]:
    """The prizes of the places that these entries have between them, best first."""
    out = [[pk for pk in tie if pk not in left] for tie in bust_order(event)]
    won = by_place(event, field, places.places(field.entries, [*filter(None, out), *([pk] for pk in left)]))
    return sorted((won[pk] for pk in left), reverse=True)


def by_place(event: Event, field: Field, placed: dict[int, int]) -> dict[int, int]:
    if days.is_flight(event):
        return dict.fromkeys(placed, 0)
    disqualified = set(event.entries.filter(disqualified=True).values_list("pk", flat=True))
    return payouts.award(field.prizes, placed, disqualified, event.prize_unit)


def bounties(event: Event, placed: Mapping[int, int] | None = None) -> Counter[int]:
    """By entry. With the final places, whoever was still in keeps their own, and the winners share those unclaimed."""
    return ledger.won(event, counted_payments(event), placed)


def rewarded(event: Event, field: Field) -> int:
    """How many places win a prize or qualify."""
    return rewards(event, field)[0]


def rewards(event: Event, field: Field) -> tuple[int, bubble.Reward]:
    gifts = len(event.prize_plan.gifts)
    return bubble.rewarded(paid=len(field.prizes), seats=field.seats, gifts=gifts, qualifiers=event.qualifiers)


def results(event: Event, field: Field) -> list[Result]:
    """Best first. A finished event's are read as they were stored; until then they are the busts so far."""
    if event.status == Event.Status.FINISHED:
        stored = entries(event).filter(place__isnull=False)
        rows = [(entry, entry.place or 0, entry.prize or 0, entry.bounties or 0) for entry in stored]
    else:
        placed = places.places(field.entries, bust_order(event))
        won, hunted = award(event, field, placed), bounties(event)
        busted = entries(event).filter(status=Entry.Status.BUSTED)
        rows = [(entry, placed[entry.pk], won[entry.pk], hunted[entry.pk]) for entry in busted if entry.pk in placed]
    rows.sort(key=lambda row: row[1])
    ties = (list(tie) for _, tie in groupby(rows, key=lambda row: row[1]))
    if flight := days.flight_of(event):
        return [Result(row[0], row[1], 0, len(tie) > 1, row[3], flight=flight) for tie in ties for row in tie]
    plan, per_unit = event.prize_plan, cents_per_unit(event.venue.currency)
    return _as_taken(event, [_result(plan, per_unit, *row, tied=len(tie)) for tie in ties for row in tie])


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


def reentry_refusal(event: Event, player_id: int) -> str:
    """Why a player's busts bar another entry, or nothing."""
    return reentry_refusal_after(event, line.of_player(event.pk, player_id) + across.elsewhere(event, player_id))


def reentry_has_closed(event: Event) -> bool:
    if not event.reentry_levels:
        return False
    closes = event.structure.stage_after_level(event.reentry_levels, after_break=event.entry_through_break)
    return event.announced_stage >= closes


def reentry_refusal_after(event: Event, earlier: list[Entry]) -> str:
    """`earlier` has the player's entries on every day of a tournament."""
    is_disqualified = any(entry.disqualified for entry in earlier)
    if not is_disqualified and across.played(event, earlier) and reentry_has_closed(event):
        return f"Re-entry closed after level {event.reentry_levels}."
    return across.limit_reached(event, earlier)


def result_of(entry: Entry) -> Result | None:
    """One entry's row of `results`, without loading the others."""
    event = entry.event
    if entry.place:
        place, prize, hunted = entry.place, entry.prize or 0, entry.bounties or 0
        tied = event.entries.filter(place=place).count()
    else:
        field = summary(event)
        placed = places.places(field.entries, bust_order(event))
        if entry.pk not in placed:
            return None
        place, prize, hunted = placed[entry.pk], award(event, field, placed)[entry.pk], bounties(event)[entry.pk]
        tied = list(placed.values()).count(place)
    if flight := days.flight_of(event):
        return Result(entry, place, 0, tied > 1, hunted, flight=flight)
    result = _result(event.prize_plan, cents_per_unit(event.venue.currency), entry, place, prize, hunted, tied=tied)
    return _as_taken(event, [result])[0]
