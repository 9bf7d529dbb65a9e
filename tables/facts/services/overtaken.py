"""Questioning a fact that somebody else may have entered already, or that they have since made untrue."""

from datetime import timedelta

from tables.facts import kinds
from tables.facts.selectors.as_it_was import others_since
from tables.models import EventTable, Fact
from tournaments.core.change import EventChange
from tournaments.models import Action

Kind = Fact.Kind
TAKEN_OVER_AFTER = timedelta(minutes=2)
_COUNTS = (Action.COUNTED, Action.STACKS_CORRECTED)
_ABOUT_ITS_PLAYER: dict[str, tuple[tuple[Action, ...], str]] = {
    Kind.BUY: ((Action.BOUGHT, Action.BOUGHT_BACK), "The floor has sold this player chips since"),
    Kind.TOP_UP: ((Action.TOPPED_UP,), "The floor has topped this player up since"),
    Kind.BUST: ((Action.BOUGHT, Action.BOUGHT_BACK, Action.REINSTATED), "The floor has put this player back in since"),
    Kind.COUNT: ((*_COUNTS, Action.BOUGHT, Action.TOPPED_UP), "A stack here has changed since it was counted"),
    Kind.PENALISE: ((Action.PENALISED,), "The floor has given this player a penalty since"),
}


def question(change: EventChange, table: EventTable, fact: Fact, last_play: Fact | None) -> None:
    """`last_play` is the table's last entered fact about a hand or a deal."""
    if fact.kind in kinds.PLAY and _is_another_tablets(fact, last_play, within=TAKEN_OVER_AFTER):
        change.warn("Another tablet has been entering this table's hands, so this may be entered already.")
    if not fact.is_late:
        return
    if fact.kind == Kind.MODE and _is_another_tablets(fact, last_play, within=timedelta(0)):
        change.warn("Another tablet has entered play at this table since.")
    if fact.kind in _ABOUT_ITS_PLAYER:
        actions, words = _ABOUT_ITS_PLAYER[fact.kind]
        if others_since(table, fact, *actions).filter(entries__in=fact.numbers("entry")).exists():
            change.warn(f"{words}. Enter this as well?")


def question_deal(change: EventChange, table: EventTable, fact: Fact) -> None:
    """For a fact that begins a hand, in either mode."""
    if not fact.is_late:
        return
    here = others_since(table, fact, Action.NEXT_HAND, Action.COLLECTION_CORRECTED).filter(data__table=table.number)
    if found := here.values_list("action", flat=True).first():
        what = "entered a hand" if found == Action.NEXT_HAND else "corrected the collection"
        change.warn(f"Somebody else has {what} at this table since, so this hand may be counted already.")
    counts = others_since(table, fact, *_COUNTS).filter(entries__in=fact.numbers("sitter"))
    if table.in_action_mode and counts.exists():
        change.warn("A stack in this hand has been counted since, so it may already include the result.")


def _is_another_tablets(fact: Fact, last_play: Fact | None, within: timedelta) -> bool:
    return last_play is not None and last_play.tablet != fact.tablet and last_play.made_at > fact.made_at - within
