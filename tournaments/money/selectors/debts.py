"""What is still to be settled between the house and one player, at any of its tournaments."""

from collections.abc import Iterator

from django.db.models import Q, Sum

from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Kitty, Player, Transfer
from tournaments.money.selectors import settlement, tabs, winnings
from tournaments.tickets.selectors import unused


def unsettled(player: Player) -> list[str]:
    """The latest event first. Each finishes the sentence "This player ..."."""
    by_event: dict[Event, list[Entry]] = {}
    theirs = player.entries.filter(event__stake_high=None).select_related("event__venue").prefetch_related("payouts")
    for entry in theirs.order_by("-event__starts_at", "pk"):
        by_event.setdefault(entry.event, []).append(entry)
    made = Transfer.objects.filter(Q(payer__player=player) | Q(payee__player=player), undone=False)
    holds = Kitty.objects.filter(holder__player=player)
    settling = {*made.values_list("event", flat=True), *holds.values_list("event", flat=True)}
    held = [f"has {ticket.label.lower()} to use" for ticket in unused.owed().filter(holder=player)]
    return held + [
        f"{debt} {event.name} of {event.starts_at.astimezone(event.venue.zone):%d %b %Y}"
        for event, entries in by_event.items()
        if event.pk in settling or not all(map(_is_plainly_settled, entries))
        for debt in _in_event(event, player)
    ]


def _is_plainly_settled(entry: Entry) -> bool:
    """Spares a regular's hundreds of nights from being added up again."""
    event = entry.event
    if event.status != Event.Status.FINISHED or entry.place is None or (event.price and not entry.paid):
        return False
    has_won = entry.prize or entry.bounties or entry.place <= len(event.prize_plan.gifts)
    return not (entry.on_tab or has_won or entry.payouts.all())


def _in_event(event: Event, player: Player) -> Iterator[str]:
    money = event.venue.money
    theirs = [due for due in winnings.due(event) if due.result.entry.player_id == player.pk and not due.is_settled]
    if left := _to_settle_up(event, player) - sum(due.cash for due in theirs) if tabs.are_in_use(event) else 0:
        yield f"is owed {money(left)} from" if left > 0 else f"owes {money(-left)} from"
    for due in theirs:
        if due.to_take_back:
            yield f"has to give {due.to_take_back} back from"
        else:
            yield f"is due {due.to_give or 'a corrected slip'} from"
    if refund := field.refunds_due(event).filter(player=player).aggregate(cents=Sum("refund"))["cents"]:
        yield f"is due a refund of {money(int(refund))} from"
    if event.status != Event.Status.CANCELLED and (unpaid := field.owing(event).filter(player=player).count()):
        yield f"owes {money(unpaid * event.price)} for"


def _to_settle_up(event: Event, player: Player) -> int:
    books = settlement.books(event)
    return sum(books.left(party) for party, account in books.accounts.items() if account.player_id == player.pk)
