"""A sample organisation, with invented players."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from random import Random
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.rules.rulebook import Preset
from tables.core.services.act import Work, act
from tables.desk.services import desk
from tables.seating.services import floor_plan, seats
from tournaments.core.change import Ask, Change, EventChange, Outcome, change_venue
from tournaments.entries.services.door import Word
from tournaments.leagues.services import leagues
from tournaments.models import Event, Organisation, Player, Role, Staff, Venue
from tournaments.players.services import players

_FIRST = "Ada Bruno Cleo Dev Esme Felix Gita Hugo Iris Jonas Kiko Lena Milo Noor Otto Pia Rafa Sunniva Theo".split()  # noqa: SIM905
_LAST = "Quill Tarn Marl Fenwick Okoro Vale Birch Lund Amari Crane Dunmore Hale Sorrel Wick Yarrow Ash Pell".split()  # noqa: SIM905


def names() -> Iterator[str]:
    """The lists' lengths share no factor, so every pair comes before any repeats."""
    return (f"{_FIRST[index % len(_FIRST)]} {_LAST[index % len(_LAST)]}" for index in count())


def succeed(outcome: Outcome) -> Outcome:
    if not outcome.ok:
        raise Refusal(outcome.message, outcome.rule)
    return outcome


def sample_floor(now: datetime, rng: Random, time_zone: str = "UTC") -> Ask:
    """Makes the organisation and its venue."""
    organisation = Organisation.objects.create(name="Sample Card Room", is_sample=True)
    venue = Venue.objects.create(organisation=organisation, name=organisation.name, time_zone=time_zone, currency="USD")
    return Ask(Staff.objects.create(venue=venue, name="Sample floor", role=Role.FLOOR), now=now, rng=rng, is_floor=True)


@dataclass
class Sample:
    """A sample event and its floor, who acts at whatever time `now` says."""

    event: Event
    ask: Ask
    now: datetime

    @classmethod
    def create(cls, preset: Preset, now: datetime, rng: Random, time_zone: str = "UTC", **terms: Any) -> "Sample":
        ask = sample_floor(now, rng, time_zone)
        assert ask.staff is not None
        venue = ask.staff.venue

        def work(change: Change) -> str:
            league = leagues.for_new_event(change, preset, None)
            return floor_plan.create_event(
                change, preset, name="Sample night", starts_at=now, league=league, **terms
            ).name

        succeed(change_venue(ask, venue.pk, work))
        return cls(venue.events.get(), ask, now)

    def attempt(self, work: Work, *, alone: bool = False, **ask: Any) -> Outcome:
        return act(replace(self.ask, now=self.now, **ask), self.event.pk, work, alone=alone)

    def do(self, work: Work, **ask: Any) -> Outcome:
        return succeed(self.attempt(work, **ask))

    def draw(self) -> None:
        """Unless each player drew a seat on paying."""
        self.do(lambda change: "" if change.event.has_seats else seats.draw(change, everyone=True))

    def add_player(self, name: str) -> None:
        self.do(lambda change: _walk_in(change, players.create(change, name)))

    def admit(self, player: Player) -> Outcome:
        return self.attempt(lambda change: _walk_in(change, player))


def _walk_in(change: EventChange, player: Player) -> str:
    paid = not change.event.rulebook.money.tabs
    return desk.walk_in(change, player, paid=paid, word=Word(checked=True, member=True))
