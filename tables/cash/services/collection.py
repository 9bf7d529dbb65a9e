"""Taking the collection as a hand begins, giving it back if the hand was never played, and correcting it."""

from collections.abc import Mapping
from datetime import date

from django.db.models import F

from rules_engine.cash.dealt_in import Deal, covers
from rules_engine.errors import Refusal
from tables.cash.selectors import cash_report
from tables.cash.selectors.cash_report import Collected
from tables.cash.selectors.cash_table import stack_is_known
from tables.cash.services import corrections, counts, ledger
from tables.models import EventTable, Seat
from tournaments.core.change import EventChange
from tournaments.models import Action, ChipChange, Entry, LogEntry
from tournaments.money.cents import cents_per_unit


def take(change: EventChange, table: EventTable, deal: Deal, button: Seat) -> ChipChange:
    entry, worth = button.entry, change.venue.worth
    if stack_is_known(table, button) and not covers(entry.chips, deal.collection):
        raise Refusal(
            f"{entry.name} has the button, and {worth(entry.chips)} does not cover the collection of "
            f"{worth(deal.collection)}. Top them up, or sit them out.",
            change.event.cash_rules.cite("cover"),
        )
    entry.chips = max(0, entry.chips - deal.collection)
    entry.save(update_fields=["chips"])
    account = ledger.Account.at(change, table)
    return ledger.chips(change, account, entry.pk, -deal.collection, ChipChange.Why.COLLECTION, hands=1)


def give_back(change: EventChange, table: EventTable, dealt: LogEntry) -> None:
    """Also puts back who owed a blind."""
    taken = ChipChange.objects.get(pk=dealt.data["collected"])
    since = change.event.log.filter(pk__gt=dealt.pk, action=Action.COLLECTION_CORRECTED)
    if since.filter(data__table=table.number, data__day=str(taken.day)).exists():
        raise Refusal("The floor has corrected the collection since that hand was dealt, so the deal stands.")
    ledger.chips(change, ledger.Account.of(taken), taken.entry_id, -taken.amount, taken.why, hands=-1)
    Entry.objects.filter(pk=taken.entry_id).update(chips=F("chips") - taken.amount)
    for number, entry, owes, posts in dealt.data["blinds"]:
        table.seats.filter(number=number, entry=entry).update(owes_blind=owes, posts=posts)


def correct(change: EventChange, table: EventTable, day: date, really: Mapping[int | None, Collected]) -> str:
    """`really` has what each dealer took at the table on that gaming day. The rows that were wrong stay."""
    corrections.require_reason(change)
    event, worth = change.event, change.venue.worth
    rows = ChipChange.objects.filter(entry__event=event, table=table.number, day__lte=day)
    # Every row of the ledger names an entry, though this is nobody's money any more.
    latest = rows.order_by("pk").last()
    if latest is None or day > cash_report.gaming_day(event, event.ended_at or change.now):
        raise Refusal(f"Table {table.number} was not played on that day.")
    recorded = cash_report.collected(table, day)
    names = dict(change.venue.staff.filter(token=None).values_list("pk", "name"))
    if any(dealer is not None and dealer not in names for dealer in really):
        raise Refusal("Choose one of this venue's dealers.")
    wrong = {dealer: was for dealer, right in really.items() if (was := recorded.get(dealer, Collected())) != right}
    if not wrong:
        raise Refusal("That is the collection as it is already recorded.")
    more = sum(really[dealer].chips - was.chips for dealer, was in wrong.items())
    if more > 0:
        counts.require_held(change, table, more, "be added to its collection")
    with counts.questioned_if_worse(change, table.number):
        for dealer, was in wrong.items():
            right, account = really[dealer], ledger.Account(table.number, dealer, day)
            why, hands = ChipChange.Why.COLLECTION, right.hands - was.hands
            ledger.chips(change, account, latest.entry_id, was.chips - right.chips, why, hands=hands)
            change.log(
                Action.COLLECTION_CORRECTED,
                table=table.number,
                day=str(day),
                dealer=names[dealer] if dealer else "nobody named",
                was=worth(was.chips),
                cents=right.chips * cents_per_unit(change.venue.currency),
                hands=right.hands,
                hands_were=was.hands,
            )
    total = sum(one.chips for one in cash_report.collected(table, day).values())
    recount = more and table.in_action_mode and table.seats.exists()
    advice = " No stack has changed: count any that paid the wrong amount." * bool(recount)
    return f"Table {table.number}'s collection for that day is now {worth(total)}.{advice}"
