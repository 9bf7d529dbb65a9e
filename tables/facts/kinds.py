"""The families that facts fall into, and which facts depend on which."""

from tables.models import Fact

Kind = Fact.Kind

BETS = frozenset({Kind.CALLED, Kind.BET, Kind.ALL_IN})
ENDS_A_HAND = frozenset({Kind.ALL_FOLD, Kind.WON})
IN_HAND = BETS | ENDS_A_HAND | {Kind.STREET, Kind.LOST, Kind.SIDE_POT}
MENDING = frozenset({Kind.TAKE_BACK, Kind.RETRY, Kind.DISMISS, Kind.DISMISS_ALL, Kind.DROP_HAND, Kind.REOPEN})
AT_TABLE = frozenset(Kind) - IN_HAND - MENDING

# What two tablets would otherwise enter twice.
PLAY = IN_HAND | {Kind.NEXT_HAND, Kind.CASH_HAND}
BUTTONS = frozenset({Kind.BUTTON, Kind.CASH_BUTTON})
CALLS = frozenset({Kind.CALL_FLOOR, Kind.END_CALL})

# A hand that came after one of these would be dealt wrongly without it.
HOLDING = (
    IN_HAND
    | BUTTONS
    | {Kind.BUST, Kind.UNDO_BUST, Kind.COUNT, Kind.BUY, Kind.LEAVE, Kind.GIVE_UP, Kind.TAKE_BACK, Kind.GAME}
    | {Kind.BUY_IN, Kind.TOP_UP, Kind.CASH_OUT, Kind.CASH_MOVE}
)


def holds_back(earlier: Fact, fact: Fact, *, in_action_mode: bool) -> bool:
    """Whether `fact` has to wait while `earlier`, from the same tablet, is unsettled."""
    if not earlier.holds or fact.kind in MENDING | CALLS or (fact.kind, fact.value("mode")) == (Kind.MODE, "seats"):
        return False
    if in_action_mode or (earlier.kind in IN_HAND and fact.kind in IN_HAND):
        return True  # each hand starts from the stacks that the last one left
    return bool(set(earlier.numbers("entry")) & set(fact.numbers("entry")))


def corrects(earlier: Fact, fact: Fact) -> bool:
    """No player acts twice running, so a refused bet is put right by simply entering it again."""
    same_family = {earlier.kind, fact.kind} <= BETS or earlier.kind == fact.kind == Kind.LOST
    is_next = (earlier.status, earlier.place + 1) == (Fact.Status.REFUSED, fact.place)
    return same_family and is_next and earlier.value("seat") == fact.value("seat") and "reopened" not in earlier.done
