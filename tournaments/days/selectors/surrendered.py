"""What surrendered bags do to the prizes."""

from django.db.models import Min, QuerySet

from rules_engine.days.bags import Fate
from rules_engine.days.surrender import paying_at_least
from tournaments.models import Entry, Event
from tournaments.money.cents import cents_per_unit


def are_paid(event: Event) -> bool:
    rules = event.rulebook.days
    return event.tournament_id is not None and rules.several_bags == "best" and rules.surrender_payment > 0


def with_payments(event: Event, prizes: list[int], field: QuerySet[Entry]) -> list[int]:
    """`field` is that of all the tournament's days. No bag is surrendered until the draw."""
    given_up = field.filter(bags__fate=Fate.SURRENDERED, bags__voided=False)
    if not (prizes and given_up.exists()):
        return prizes
    below = field.filter(status=Entry.Status.BUSTED)
    if (lowest := given_up.aggregate(order=Min("bust_order"))["order"]) is not None:
        below = below.filter(bust_order__lt=lowest)
    least = event.rulebook.days.surrender_payment * cents_per_unit(event.venue.currency)
    are_seats = event.prize_plan.method == "seats"
    return paying_at_least(prizes, field.count() - below.count(), least, event.prize_unit, are_seats=are_seats)
