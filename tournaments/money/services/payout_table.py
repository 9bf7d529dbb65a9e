"""A payout table counts only while the prize plan shares the pool by it."""

from rules_engine.prizes.prize_plan import PrizePlan
from tournaments.core.change import Change

_INSTEAD = {"curve": "by a curve", "fixed": "in fixed amounts", "seats": "as seats in another event"}


def used_instead(plan: PrizePlan) -> str:
    """How the pool is shared, if not by the table."""
    return _INSTEAD.get(plan.method, "")


def in_use(plan: PrizePlan) -> PrizePlan:
    """The other methods' figures stay, so going back to one loses nothing."""
    return plan.model_copy(update={"method": "table"})


def after_typing(change: Change, plan: PrizePlan) -> PrizePlan:
    """Somebody who changes the table at a page is asked to put it to use. A program's plan stays as it set it."""
    if not (used_instead(plan) and change.ask.can_confirm):
        return plan
    change.double_check(f"The pool is shared {used_instead(plan)}. Saving this table shares it by the table instead.")
    return in_use(plan)


def remark(before: PrizePlan, after: PrizePlan) -> str:
    if instead := used_instead(after):
        return f"The table is not in use, because the pool is shared {instead}."
    return "The pool is now shared by the table." if before != after else ""
