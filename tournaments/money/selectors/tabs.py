"""What each player has on their tab, and what they have paid or been paid towards settling up."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet, Sum

from tournaments.entries.selectors import field
from tournaments.models import Event, Kitty, Payment, Transfer


@dataclass(frozen=True)
class Tabs:
    """Cents, by player."""

    owed: Counter[int]
    paid: Counter[int]
    received: Counter[int]
    holder: int | None  # the player who holds the kitty

    def balance(self, player_id: int) -> int:
        """Before any winnings. It is negative while they owe."""
        return self.paid[player_id] - self.received[player_id] - self.owed[player_id]


def are_in_use(event: Event) -> bool:
    """What went on a tab is still owed after the rulebook has stopped them."""
    return event.rulebook.money.tabs or event.entries.filter(on_tab__gt=0).exists() or transfers(event).exists()


def not_owed(event: Event) -> QuerySet[Payment]:
    """What is on the tabs of entries that do not count, such as those that were cancelled."""
    return field.payments(event).filter(field.ON_TAB).exclude(pk__in=field.counted_payments(event))


def transfers(event: Event) -> QuerySet[Transfer]:
    """Those that stand."""
    return event.transfers.filter(undone=False).order_by("pk")


def kitty(event: Event) -> Kitty:
    return Kitty.objects.select_related("holder").filter(event=event).first() or Kitty(event=event)


def of(event: Event) -> Tabs:
    counted = field.counted_payments(event).filter(field.ON_TAB)
    owed = {
        player: int(cents) for player, cents in counted.values_list("entry__player").annotate(cents=Sum(field.TOTAL))
    }
    paid, received = Counter[int](), Counter[int]()
    for payer, payee, cents in transfers(event).values_list("payer__player", "payee__player", "cents"):
        if payer != payee:  # two records that paid each other may have been merged since
            paid.update({payer: cents} if payer else {})
            received.update({payee: cents} if payee else {})
    holder = kitty(event).holder
    return Tabs(Counter(owed), paid, received, holder.player_id if holder else None)
