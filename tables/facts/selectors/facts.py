"""Finding a table's facts."""

from datetime import timedelta

from django.db.models import Q

from tables.facts import kinds
from tables.models import Fact
from tournaments.models import sql

UNDO_WITHIN = timedelta(minutes=10)
IN_ORDER = ("place", "rank", "pk")
_UNSETTLED = sql.Select(
    Fact, "table_id = %s AND status IN ('waiting', 'refused') ORDER BY fact.tablet, fact.place, fact.rank, fact.id"
)
_PLAY = ", ".join(f"'{kind}'" for kind in sorted(kinds.PLAY))
_LAST_PLAY = sql.Select(
    Fact, f"table_id = %s AND status = 'entered' AND kind IN ({_PLAY}) ORDER BY entered_at DESC, id DESC LIMIT 1"
)
_IN_THE_WAY = """
    SELECT 1 FROM tables_fact WHERE tables_fact.key = %s
    UNION ALL SELECT 1 FROM tables_fact WHERE table_id = %s AND status IN ('waiting', 'refused') AND tablet = %s
"""


def is_alone(fact: Fact) -> bool:
    """Whether a fact that has just come is new, with none of its tablet's unsettled before it."""
    return not sql.values(_IN_THE_WAY, fact.key, fact.table_id, fact.tablet)


def unsettled(loan_id: int, tablet: str = "") -> list[Fact]:
    """Each tablet's in order."""
    return [fact for fact in _UNSETTLED.all(loan_id) if tablet in ("", fact.tablet)]


def last_play(loan_id: int) -> Fact | None:
    return _LAST_PLAY.first(loan_id)


def rest_of_hand(first: Fact, waiting: list[Fact]) -> list[Fact]:
    """The facts of a hand, from `first` to its winners. `waiting` are its tablet's unsettled facts."""
    found: list[Fact] = []
    for fact in waiting[waiting.index(first) :]:
        has_ended = any(one.kind in kinds.ENDS_A_HAND for one in found)
        if fact.kind in kinds.IN_HAND and has_ended and fact.kind != Fact.Kind.SIDE_POT:
            break
        if fact.kind in kinds.IN_HAND:
            found.append(fact)
    return found


def to_take_back(undo: Fact) -> Fact | None:
    """The fact that an Undo names or else the last that still stands, unless that was entered long ago."""
    facts = Fact.objects.filter(table=undo.table_id).exclude(status=Fact.Status.WITHDRAWN)
    if key := undo.value("of"):
        return facts.filter(key=key).first()
    before = facts.filter(tablet=undo.tablet, place__lt=undo.place).exclude(done__has_key="passed")
    undoable = Q(status=Fact.Status.REFUSED) | ~Q(kind__in=kinds.MENDING | kinds.CALLS)
    last = before.filter(undoable).order_by(*IN_ORDER).last()
    return last if last and (last.is_unsettled or last.made_at > undo.made_at - UNDO_WITHIN) else None
