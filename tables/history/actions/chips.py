"""Rebuys and add-ons, and the cage's count of the chips in play."""

from tables.cage.services import purchases, races
from tables.history.blockers import PLAY, at_its_table
from tables.history.declaration import Declared, Facts, IsBlocked, OnceOver, Undo
from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, LogEntry


def _bought(facts: Facts) -> str:
    how = f"put {facts.money} on their tab" if facts.data.get("tab") else f"paid {facts.money}"
    return f"{facts.who} {how} for the {facts.data['what']}, of {facts.data['chips']:,} chips"


def _with_its_comeback(change: EventChange, logged: LogEntry, is_blocked: IsBlocked) -> LogEntry:
    """Without the rebuy that brought them back a player is out again, unless they have played on."""
    back = logged.cause if logged.action == Action.BOUGHT else None
    if back is None or back.action != Action.BOUGHT_BACK or not change.event.is_running or is_blocked(back):
        return logged
    entry = back.entries.get()
    if entry.chips != logged.data["chips"]:
        return logged
    change.double_check(f"That rebuy brought {entry.name} back. Without it they are out, in the place that they had.")
    return back


def _unbuy(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    purchases.take_back(change, concerned[0], step)


def _unrace(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    races.take_back(change, step)


DECLARED = (
    Declared(
        Action.BOUGHT,
        _bought,
        Undo(_unbuy, once_over=OnceOver.CORRECTS, by_desk=True, on_a_later_day=True, starts_from=_with_its_comeback),
    ),
    Declared(Action.CHIPS_VOIDED, "{chips:,} chips of {who}'s voided purchase came off the chips in play"),
    Declared(Action.SALES_CLOSED, "Rebuys and add-ons were closed"),
    Declared(Action.SALES_OPENED, "Rebuys and add-ons were put back on sale"),
    Declared(Action.SLIP_WRITTEN, "Slip {number}: a {kind} of {chips:,}"),
    Declared(
        Action.RACED,
        "Table {table} raced off the {chip:,}s: {change:+,} to the chips in play",
        Undo(_unrace, blocked_by=(at_its_table(*PLAY, Action.RACED, Action.COUNTED),)),
    ),
    Declared(Action.RECONCILED, "The stacks came to {counted:,}, of {in_play:,} in play"),
)
