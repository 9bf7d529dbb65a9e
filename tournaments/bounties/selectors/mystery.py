"""When mystery bounties start, what their pool is, and which knockouts wait for an envelope."""

from django.db.models import Max, QuerySet, Sum

from rules_engine.prizes import envelopes
from tournaments.bounties.selectors import drums, ledger
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.models import Drum, Entry, Event, Payment
from tournaments.money.cents import cents_per_unit


def pool(event: Event) -> int:
    """The whole tournament's, on any of its days."""
    if days.holds_whole_field(event):
        return bought(event)
    return _bounties_in(Payment.objects.filter(entry__in=field.of_all_days(event)))


def bought(event: Event) -> int:
    """By the event's own field. A bounty that is paid ahead for a later day joins the drum when that day opens."""
    return _bounties_in(field.counted_payments(event))


def _bounties_in(payments: QuerySet[Payment]) -> int:
    return int(payments.aggregate(cents=Sum("bounty", default=0))["cents"])


def as_cut(event: Event, players: int) -> list[int]:
    per_unit = cents_per_unit(event.venue.currency)
    return envelopes.cut(pool(event), players, event.bounty_terms.envelopes, event.prize_unit, per_unit)


def have_reached_their_start(event: Event) -> bool:
    if not (event.is_running and days.holds_whole_field(event)):
        return False
    summary = field.summary(event)
    return event.bounty_terms.are_due(
        level=event.structure.level_number(event.announced_stage),
        day=event.day.number if event.tournament_id else 1,
        last_day=days.standing(event).aggregate(last=Max("day__number"))["last"] or 1,
        in_the_money=summary.left <= field.rewarded(event, summary),
    )


def can_be_cut(event: Event) -> bool:
    """Not while the pool can grow, nor in the middle of a hand for hand, whose busts all count as one."""
    in_mid_hand = event.hand_for_hand and len(field.busted(event.pk)) > event.hand_for_hand_busts
    return not (event.entry_open or in_mid_hand) and have_reached_their_start(event)


def undrawn(event: Event, drum: Drum) -> list[int]:
    """The entries whose knockout has been credited and has no envelope yet, the first out first."""
    waiting = (field.busted(event.pk).keys() & drum.hunted).difference(drums.drawn(event))
    return [pk for pk in ledger.hunters(event) if pk in waiting]


def to_type_in(event: Event) -> list[Entry]:
    """From a real drum. Once the winner is owed all that is left, it no longer matters which is which."""
    is_typed = drums.has_envelopes(event) and event.bounty_terms.drawn_by == "drum"
    if not is_typed or event.status == Event.Status.CANCELLED or (drum := drums.of(event)) is None:
        return []
    waiting = undrawn(event, drum)
    if event.status == Event.Status.FINISHED:
        hunters = ledger.hunters(event)
        takers = {*field.in_play(event).values_list("pk", flat=True), *(one for pk in waiting for one in hunters[pk])}
        waiting = waiting if len(takers) > 1 else []
    return sorted(field.by_ids(waiting), key=lambda entry: waiting.index(entry.pk))
