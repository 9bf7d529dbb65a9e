"""Keeps a tournament's pages and taps away from cash games, and a cash game's away from tournaments."""

from enum import Enum, auto

from django.http import Http404

from tournaments.models import Event


class Kind(Enum):
    """The events that a page or a tap is for."""

    TOURNAMENT = auto()
    CASH = auto()
    EITHER = auto()

    def objection(self, event: Event) -> str:
        if self is Kind.TOURNAMENT and event.is_cash:
            return f"{event.name} is a cash game, and that is only for tournaments."
        if self is Kind.CASH and not event.is_cash:
            return f"{event.name} is a tournament, and that is only for cash games."
        return ""

    def require(self, event: Event) -> Event:
        if objection := self.objection(event):
            raise WrongKind(objection)
        return event


class WrongKind(Http404):
    """Its message is shown."""
