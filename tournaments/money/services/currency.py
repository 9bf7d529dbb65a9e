"""Changing a venue's currency, which is possible until money has been recorded in it."""

from functools import reduce
from operator import or_

from django.db.models import Q

from rules_engine.errors import Refusal
from rules_engine.rules.rulebook import EventTemplate
from tournaments.core.change import Change
from tournaments.models import ChipChange, Entry, Event, PastNight, Payment, Payout, Transfer, Venue
from tournaments.money.cents import cents_per_unit, to_cents, to_units

_AMOUNTS = (*EventTemplate.money, "prize_unit")


def switch_currency(change: Change, currency: str) -> str:
    """Keeps the figure of every price, so that $20 becomes ¥20 and not ¥2,000. The caller saves the venue."""
    venue = change.venue
    if currency == venue.currency:
        return ""
    # An event's lock is taken before its venue's, so waiting for one here could deadlock.
    events = list(venue.events.select_for_update(no_key=True, skip_locked=True))
    if len(events) != venue.events.count():
        raise Refusal("Somebody is changing one of the events at this moment. Nothing was saved: try again.")
    if recorded := _event_with_money(venue, currency):
        raise Refusal(f"{recorded.name} has money recorded in {venue.currency}, so the currency cannot change.")
    if shift := venue.shifts.filter(closed_at=None).first():
        raise Refusal(f"Shift {shift.number} is open in {venue.currency}. Close it before changing the currency.")
    if imported := _past_night_with_money(venue):
        raise Refusal(f"{imported.title} was imported with money in {venue.currency}, so the currency cannot change.")

    def same_figure(cents: int) -> int:
        return to_cents(to_units(cents, venue.currency), currency)

    prices = [getattr(event, name) for event in events for name in EventTemplate.money]
    is_rounded = any(to_units(same_figure(cents), currency) != to_units(cents, venue.currency) for cents in prices)
    for event in events:
        for name in _AMOUNTS:
            setattr(event, name, same_figure(getattr(event, name)))
        event.prize_unit = max(event.prize_unit, 1)
    Event.objects.bulk_update(events, _AMOUNTS, batch_size=50)
    for league in venue.leagues.all():
        if league.venues.count() == 1:
            venue.leagues.filter(pk=league.pk).update(prizes=list(map(same_figure, league.prizes)))
    coming = [event.pk for event in events if not event.is_over]
    if not coming:
        return ""
    return f"Prices keep their figures{', rounded,' if is_rounded else ''} and are now in {currency}: check them."


def _event_with_money(venue: Venue, currency: str) -> Event | None:
    payments = Payment.objects.exclude(cash=0, **dict.fromkeys(Payment.PARTS, 0))
    payouts = Payout.objects.exclude(prize=0, bounties=0)
    transfers = Transfer.objects.all()
    # Money that was all taken back is no bar, unless its receipts would then show other figures.
    if cents_per_unit(currency) == cents_per_unit(venue.currency):
        payments, payouts = payments.filter(reverses=None, reversal=None), payouts.filter(reverses=None, reversal=None)
        transfers = transfers.filter(undone=False)
        payments = payments.exclude(method=Payment.Method.TAB, event__started_at=None)  # they follow the price
    return venue.events.filter(
        Q(pk__in=payments.values("event"))
        | Q(pk__in=transfers.values("event"))
        | Q(pk__in=payouts.values("event"))
        | Q(pk__in=Entry.objects.filter(prize__gt=0).values("event"))
        | Q(pk__in=ChipChange.objects.exclude(day=None).values("entry__event"))
        | Q(deal__isnull=False)
    ).first()


def _past_night_with_money(venue: Venue) -> PastNight | None:
    amounts = ("pool", "buy_in", *(f"results__{name}" for name in ("prize", "spent", "bounties_won", "bounties_paid")))
    return venue.past_nights.filter(reduce(or_, (Q(**{f"{name}__gt": 0}) for name in amounts))).first()
