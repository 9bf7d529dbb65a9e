"""Who is in an event, and what they are playing for."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, TypedDict

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum

from rules_engine.prizes import bubble
from tournaments.days.selectors import days, surrendered
from tournaments.entries.selectors import line
from tournaments.models import Entry, Event, Payment, Payout, sql
from tournaments.money.cents import cents_per_unit
from tournaments.tickets.selectors import unused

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


def rewarded(event: Event, field: Field) -> int:
    """How many places win a prize or qualify."""
    return rewards(event, field)[0]


def rewards(event: Event, field: Field) -> tuple[int, bubble.Reward]:
    gifts = len(event.prize_plan.gifts)
    return bubble.rewarded(paid=len(field.prizes), seats=field.seats, gifts=gifts, qualifiers=event.qualifiers)
