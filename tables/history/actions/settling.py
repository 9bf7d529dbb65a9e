"""Settling up."""

from tables.history.declaration import Declared, Facts, OnceOver, Undo
from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, LogEntry
from tournaments.money.services import settling


def _transferred(facts: Facts) -> str:
    payer, payee = (facts.names.get(facts.data[side]) for side in ("payer", "payee"))
    if payee is None:
        return f"{payer} paid {facts.money} into the kitty"
    return f"{payer or 'The kitty'} paid {payee} {facts.money}"


def _kitty_given(facts: Facts) -> str:
    return f"{facts.who if facts.names else 'No player'} holds the kitty"


def _way_chosen(facts: Facts) -> str:
    return "Settling up is " + ("through the kitty" if facts.data["by_kitty"] else "by the fewest transfers")


def _untick(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    settling.take_back(change, step.data["transfer"])


DECLARED = (
    Declared(
        Action.TRANSFERRED, _transferred, Undo(_untick, once_over=OnceOver.ALLOWED, by_desk=True, on_a_later_day=True)
    ),
    Declared(Action.KITTY_GIVEN, _kitty_given),
    Declared(Action.SETTLING_CHOSEN, _way_chosen, routine=True),
)
