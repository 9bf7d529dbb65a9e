"""Opening and closing a shift, and what a cashier does with the drawer in between.

Make each of these changes with `alone=True`, so that a payment is wholly before it or wholly after.
"""

from django.db.models import Max, QuerySet, Sum

from rules_engine.errors import Refusal
from tournaments.core.change import Change
from tournaments.models import Action, DrawerCount, DrawerLine, Shift
from tournaments.money.cents import format_money
from tournaments.shifts import selectors
from tournaments.shifts.selectors import CASH
from tournaments.shifts.words import verdict


def set_up(change: Change, *, cards: bool, transfers: bool, shifts: bool) -> str:
    venue = change.venue
    if not shifts and (still_open := venue.shifts.filter(closed_at=None).first()):
        raise Refusal(f"{still_open.cashier.name}'s shift is still open. Close it before turning shifts off.")
    venue.takes_cards, venue.takes_transfers, venue.keeps_shifts = cards, transfers, shifts
    venue.save(update_fields=["takes_cards", "takes_transfers", "keeps_shifts"])
    change.log(Action.VENUE_EDITED)
    return "Saved. A desk that is open already has to reload its page."


def open_own(change: Change, cents: int) -> str:
    venue, cashier = change.venue, change.ask.staff
    assert cashier is not None
    if not venue.keeps_shifts:
        raise Refusal("This venue keeps no shifts.", "A director turns them on under Venue.")
    if already := selectors.open_shift(cashier):
        raise Refusal(f"Your shift {already.number} is open already.")
    number = venue.shifts.aggregate(last=Max("number", default=0))["last"] + 1
    venue.shifts.create(
        number=number, cashier=cashier, currency=venue.currency, opening_float=cents, opened_at=change.now
    )
    change.log(Action.SHIFT_OPENED, shift=number, cents=cents)
    return f"Shift {number} is open, with a float of {venue.money(cents)}."


def correct_float(change: Change, shift: Shift, cents: int) -> str:
    _require_may_work(change, shift)
    if cents == shift.opening_float:
        raise Refusal(f"The float is already {change.venue.money(cents)}.")
    change.log(Action.FLOAT_CORRECTED, shift=shift.number, cents=cents, was=shift.opening_float)
    shift.opening_float = cents
    shift.save(update_fields=["opening_float"])
    return f"The float is now {change.venue.money(cents)}."


def move_cash(change: Change, shift: Shift, cents: int, *, drop: bool) -> str:
    """Cash that is nobody's payment: more change from the safe, or takings sent to it."""
    _require_may_work(change, shift)
    money, holds = change.venue.money, selectors.drawer(shift).expected
    if not cents:
        raise Refusal("Type an amount above nothing.")
    if drop and cents > holds:
        change.warn(f"The drawer should hold only {money(holds)}.")
    logged = change.log(Action.CASH_DROPPED if drop else Action.CASH_ADDED, shift=shift.number, cents=cents)
    kind, signed = (DrawerLine.Kind.DROPPED, -cents) if drop else (DrawerLine.Kind.ADDED, cents)
    shift.lines.create(kind=kind, cents=signed, staff=change.ask.staff, at=change.now, logged=logged)
    return f"{money(cents)} is {'dropped' if drop else 'added'}. The drawer should hold {money(holds + signed)}."


def hand_in(change: Change, shift: Shift, staff_id: int | None, event_id: int, through: int) -> str:
    """What somebody took outside a shift, of which `through` is the last line that was shown."""
    _require_may_work(change, shift)
    theirs = selectors.outside_drawers(change.venue).filter(staff=staff_id, event=event_id)
    if not theirs.filter(pk=through).exists():
        raise Refusal("That money is in a drawer already. Reload the page.")
    if theirs.filter(pk__gt=through).exists():
        raise Refusal("They have taken or paid more since this page was drawn. Reload it, and count again.")
    cash = _cash_in(theirs)
    theirs.update(shift=shift, logged=change.log(Action.HANDED_IN, shift=shift.number, cents=cash))
    return f"That now counts in shift {shift.number}, whose drawer should hold {_holds(change, shift)}."


def hand_back(change: Change, shift: Shift, log_id: int) -> str:
    """Undoes a handing in."""
    _require_may_work(change, shift)
    handed = shift.lines.filter(logged=log_id, logged__action=Action.HANDED_IN)
    if not handed.exists():
        raise Refusal("That is not in this drawer. Reload the page.")
    change.log(Action.HANDED_BACK, shift=shift.number, cents=_cash_in(handed))
    handed.update(shift=None, logged=None)
    return f"That is in no drawer again. This one should hold {_holds(change, shift)}."


def close(change: Change, shift: Shift, counted: int, seen: int | None = None) -> str:
    """`seen` is the cash that the page expected."""
    _require_may_work(change, shift)
    money, expected = change.venue.money, selectors.drawer(shift).expected
    if seen not in (None, expected):
        raise Refusal(
            f"Money has moved since this page was drawn, and the drawer should now hold {money(expected)}.",
            "The shift is still open. Reload the page, and count again.",
        )
    said = f"The drawer is {verdict(counted - expected, shift.currency).lower()}."
    own = selectors.outside_drawers(change.venue).filter(staff=shift.cashier_id)
    if previous := shift.venue.shifts.filter(cashier=shift.cashier_id, number__lt=shift.number).order_by("pk").last():
        own = own.filter(at__gte=previous.closed_at)
    outside = f" {shift.cashier.name} also has {money(cash)} that is in no drawer." if (cash := _cash_in(own)) else ""
    change.double_check(said + outside, "A shift that has closed cannot be opened again.")
    shift.closed_at = change.now
    shift.save(update_fields=["closed_at"])
    _count(change, shift, counted, Action.SHIFT_CLOSED)
    return f"Shift {shift.number} is closed. {said}"


def recount(change: Change, shift: Shift, counted: int) -> str:
    """The earlier count stays on the sheet."""
    drawer = selectors.drawer(shift)
    if shift.is_open:
        raise Refusal(f"Shift {shift.number} is still open, so it has no count to correct.")
    if not change.ask.reason:
        raise Refusal("Give a reason for the correction.")
    if counted == drawer.counted:
        raise Refusal(f"The count is already {format_money(counted, shift.currency)}.")
    _count(change, shift, counted, Action.SHIFT_RECOUNTED)
    return f"The count is corrected. The drawer was {verdict(counted - drawer.expected, shift.currency).lower()}."


def numbered(change: Change, number: int) -> Shift:
    if (shift := change.venue.shifts.filter(number=number).first()) is None:
        raise Refusal("This venue has no such shift.")
    return shift


def _require_may_work(change: Change, shift: Shift) -> None:
    if not shift.is_open:
        raise Refusal(f"Shift {shift.number} has closed, and a closed shift does not change.")
    if shift.cashier != change.ask.staff and not change.ask.is_floor:
        raise Refusal(f"That is {shift.cashier.name}'s drawer. Only they or the floor can do that.")


def _count(change: Change, shift: Shift, cents: int, action: Action) -> None:
    DrawerCount.objects.create(shift=shift, cents=cents, logged=change.log(action, shift=shift.number, cents=cents))


def _cash_in(lines: QuerySet[DrawerLine]) -> int:
    return int(lines.filter(method=CASH).aggregate(cents=Sum("cents", default=0))["cents"])


def _holds(change: Change, shift: Shift) -> str:
    return change.venue.money(selectors.drawer(shift).expected)
