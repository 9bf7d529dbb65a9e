"""Which drawer an event's money goes through, at a venue that keeps shifts.

Nothing here locks a shift: whatever opens or closes one has the organisation to itself.
"""

from tournaments.core.change import EventChange
from tournaments.models import DrawerLine, Payment, Payout, Shift, Transfer
from tournaments.money.methods import CHANGES_HANDS

Money = Payment | Payout | Transfer
Kind = DrawerLine.Kind


def note(change: EventChange, row: Money) -> None:
    """A new payment, payout or transfer."""
    undone = None if isinstance(row, Transfer) else row.reverses
    if isinstance(row, Payment) and row.is_by_ticket:
        # No cashier hands one back, nor takes it again when that is undone, so each step stays with the one before.
        earlier = row.entry.payments.filter(method=row.method, pk__lt=row.pk).order_by("pk")
        undone = earlier.last() if undone is None and change.ask.staff is None else undone
    elif isinstance(row, Payment) and row.is_refund:
        undone = None
    _write(change, row, _cents_in(row), voids=undone)


def note_unticked(change: EventChange, transfer: Transfer) -> None:
    _write(change, transfer, -_cents_in(transfer), voids=transfer)


def note_correction(change: EventChange, wrong: Payment, *instead: Payment) -> None:
    """Rows that only put the record of `wrong` right. No money moves now, so they count where it did."""
    if first := first_line(wrong):
        for row in instead:
            _beside(change, first, row, row.method, _cents_in(row))


def note_method(change: EventChange, row: Money, was: str) -> None:
    if first := first_line(row):
        _beside(change, first, row, was, -_cents_in(row))
        _beside(change, first, row, row.method, _cents_in(row))


def first_line(row: Money) -> DrawerLine | None:
    return row.drawer_lines.select_related("shift").order_by("pk").first()


def _cents_in(row: Money) -> int:
    if isinstance(row, Transfer):
        return row.cents * ((row.payee_id is None) - (row.payer_id is None))
    if isinstance(row, Payout):
        return -row.cash
    return 0 if row.complimentary or row.is_on_tab else row.total


def _kind(row: Money, cents: int) -> str:
    if isinstance(row, Transfer):
        is_winnings = row.payer_id is None
    else:
        is_winnings = isinstance(row, Payout) or row.kind == Payment.Kind.CASH_OUT
    return Kind.PAID_OUT if is_winnings else Kind.TAKEN if cents > 0 else Kind.GIVEN_BACK


def _write(change: EventChange, row: Money, cents: int, *, voids: Money | None) -> None:
    """A void goes where its mistake did, until that shift closes. Anything else is the doing of whoever asks."""
    is_cash_out = isinstance(row, Payment) and row.kind == Payment.Kind.CASH_OUT  # one of nothing may be corrected
    if not (change.venue.keeps_shifts and (cents or is_cash_out)):
        return
    line = _line(change, row, row.method, cents, _kind(row, cents))
    mistake = first_line(voids) if voids else None
    if mistake and (mistake.shift is None or mistake.shift.is_open):
        _place_with(line, mistake)
    elif not change.ask.device.startswith("tablet"):  # money at a table is in no drawer, whoever deals
        line.shift = Shift.objects.filter(cashier=change.ask.staff, closed_at=None).first()
    if line.shift or row.method in CHANGES_HANDS:
        line.save()


def _beside(change: EventChange, first: DrawerLine, row: Money, method: str, cents: int) -> None:
    line = _line(change, row, method, cents, first.kind)
    _place_with(line, first)
    line.event_id = first.event_id  # which may be an earlier day's
    line.is_after_close = first.shift is not None and not first.shift.is_open
    line.save()


def _place_with(line: DrawerLine, earlier: DrawerLine) -> None:
    line.shift, line.logged_id = earlier.shift, earlier.logged_id
    if earlier.shift is None or earlier.logged_id:  # so that the two are handed in, and handed back, together
        line.staff_id, line.event_id = earlier.staff_id, earlier.event_id


def _line(change: EventChange, row: Money, method: str, cents: int, kind: str) -> DrawerLine:
    line = DrawerLine(kind=kind, method=method, cents=cents, staff=change.ask.staff, at=change.now, event=change.event)
    setattr(line, str(row._meta.model_name), row)
    return line
