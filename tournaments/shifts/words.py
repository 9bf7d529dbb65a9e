"""How a count and a drawer's lines read."""

from tournaments.core.filters import serial
from tournaments.models import DrawerLine
from tournaments.money.cents import format_money


def verdict(over: int, currency: str) -> str:
    return f"{format_money(abs(over), currency)} {'over' if over > 0 else 'short'}" if over else "Exact"


def what_for(line: DrawerLine) -> str:
    if payment := line.payment:
        back = f", {payment.reversal_kind}" if payment.reverses_id else ""
        return f"{payment.entry.name}: {payment.get_kind_display().lower()}{back}, receipt {serial(payment.number)}"
    if payout := line.payout:
        return f"{payout.entry.name}: winnings{', void' * bool(payout.reverses_id)}, slip {serial(payout.number)}"
    if line.transfer and (player := line.transfer.payer or line.transfer.payee):
        return f"{player.name}: settling up"
    note = line.logged.reason if line.logged else ""
    return f"Cash {line.get_kind_display().lower()}" + f": {note}" * bool(note)
