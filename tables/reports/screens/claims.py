"""What a phone that is nobody's shows of the listed players, and of its request to be one of them."""

from datetime import datetime
from typing import NamedTuple

from tables.reports.selectors import claims
from tables.reports.selectors.reports import Status
from tournaments.models import Event

_OUTCOMES = {Status.DECLINED: "was declined", Status.UNDONE: "was approved, and then undone"}


class Claiming(NamedTuple):
    waiting_as: str
    answer: str
    has_choices: bool


def claiming(event: Event, token: str, now: datetime) -> Claiming:
    claim = claims.latest(event, token)
    if claim and claims.is_to_answer(claim):
        return Claiming(claim.entry.name, "", has_choices=False)
    answer = ""
    if claim and claim.status != Status.WITHDRAWN and not claim.entry.player.erased:
        outcome = _OUTCOMES.get(Status(claim.status), "no longer applies")
        answer = f"Your request to be {claim.entry.name} {outcome}. Please speak to the floor."
    return Claiming("", answer, claims.without_phones(event, now).exists())
