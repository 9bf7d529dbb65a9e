"""The envelopes of mystery bounties."""

from django.template.defaultfilters import pluralize

from tables.history.declaration import Declared, Facts, OnceOver, Undo
from tables.history.phrases import listed
from tournaments.bounties.services import envelopes
from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, LogEntry


def _cut(facts: Facts) -> str:
    count = f"{facts.data['count']:,} envelope{pluralize(facts.data['count'])}"
    if not facts.data["again"]:
        return f"Mystery bounties began: {facts.money} was cut into {count}"
    now = f"The players or the money changed, so the mystery bounties left are now {facts.money} in {count}"
    swap = facts.data.get("swap", {})
    steps = [
        f"{words} {listed([facts.venue.money(cents) for cents in swap[key]])}"
        for key, words in (("taken", "Taken out:"), ("added", "Put in:"))
        if swap.get(key)
    ]
    return ". ".join([now, *steps])


def _drawn(facts: Facts) -> str:
    out = facts.data["on"]
    hunters = listed([name for pk, name in facts.names.items() if pk != out])
    drew = f"{hunters} drew an envelope of {facts.money}" if hunters else f"An envelope of {facts.money} was drawn"
    return f"{drew} for {facts.names[out]}"


def _undraw(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    envelopes.undraw(change, step.data["on"], step.data["cents"])


def _draw_again(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    envelopes.draw_again(change, concerned[0].pk, step.data["cents"])


def _was_typed(step: LogEntry) -> bool:
    """The software's draw goes back only with its bust, or it could be drawn again until it pleased."""
    return bool(step.data["typed"])


DECLARED = (
    Declared(Action.ENVELOPES_CUT, _cut),
    Declared(Action.ENVELOPES_WITHDRAWN, "Mystery bounties have not begun after all, so the envelopes were taken back"),
    Declared(
        Action.ENVELOPE_DRAWN,
        _drawn,
        Undo(_undraw, once_over=OnceOver.CORRECTS, by_desk=True, on_a_later_day=True, offered=_was_typed),
    ),
    Declared(
        Action.ENVELOPE_RETURNED,
        "The envelope of {money} that was drawn for {who} had been seen, and went back among the others",
        Undo(_draw_again, offered=lambda step: False),
    ),
)
