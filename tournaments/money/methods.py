"""The ways in which money changes hands at a venue, and the words for them."""

from rules_engine.errors import Code, Refusal
from tournaments.core.change import Change
from tournaments.models import Payment, Venue

Method = Payment.Method
CHANGES_HANDS = (Method.CASH, Method.CARD, Method.TRANSFER)  # a ticket and a tab are not money yet
_HOW: dict[str, str] = {
    Method.CASH: "in cash",
    Method.CARD: "by card",
    Method.TRANSFER: "by transfer",
    Method.TICKET: "by ticket",
    Method.TAB: "on the tab",
}


def ways_in(venue: Venue) -> list[Method]:
    return [Method.CASH, *[Method.CARD] * venue.takes_cards, *[Method.TRANSFER] * venue.takes_transfers]


def ways_out(venue: Venue) -> list[Method]:
    """Nothing is paid out to a card."""
    return [method for method in ways_in(venue) if method != Method.CARD]


def taking(change: Change) -> Method:
    """How the request says that the player is paying."""
    return named(change.ask.paid_by, ways_in(change.venue), "takes money")


def paying_out(change: Change) -> Method:
    return named(change.ask.paid_by, ways_out(change.venue), "pays out")


def named(typed: str, allowed: list[Method], doing: str) -> Method:
    for method in allowed:
        if typed.lower() in (method.value, method.label.lower()):
            return method
    is_to_a_card = doing == "pays out" and typed.lower() == Method.CARD
    rule = "Nothing is paid out to a card." if is_to_a_card else "A director chooses that under Venue."
    raise Refusal(f"This venue {doing} only {' or '.join(map(how, allowed))}.", rule, code=Code.METHOD_NOT_TAKEN)


def how(method: str) -> str:
    return _HOW[method]


def unless_cash(method: str, before: str = " ") -> str:
    """To follow an amount. Cash goes without saying."""
    return before + how(method) if method else ""


def in_log(method: str) -> dict[str, str]:
    return {"paid_by": method} if method else {}
