"""The tournament clock: a function of the structure, a stored anchor and the time. Nothing ticks."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from rules_engine.errors import Code, Refusal
from rules_engine.structure.blinds import MAX_MINUTES, MAX_STAGES, Structure, length


@dataclass(frozen=True)
class Clock:
    """At `since`, `remaining` was left of `stage`. A clock with no `since` is standing."""

    structure: Structure
    stage: int
    remaining: timedelta
    since: datetime | None = None

    @classmethod
    def ready(cls, structure: Structure) -> "Clock":
        return cls(structure, 0, length(structure.stages[0]))

    @property
    def running(self) -> bool:
        return self.since is not None

    def at(self, now: datetime) -> "Clock":
        """The same clock anchored at `now`, so that its `stage` and `remaining` are the reading."""
        if self.since is not None and now < self.since:
            return self  # the machine's own clock was set back
        stage, remaining = self.stage, self.remaining - (now - (self.since or now))
        while remaining <= timedelta(0):
            span = self._length(stage + 1)
            steps = -remaining // span + 1 if stage + 1 >= len(self.structure.stages) else 1
            stage, remaining = stage + steps, remaining + steps * span
        return Clock(self.structure, stage, remaining, now if self.running else None)

    def time_until(self, stage: int) -> timedelta:
        """Clock time from the anchor to the start of a later stage."""
        listed = self.structure.stages[self.stage + 1 : stage]
        unlisted = stage - self.stage - 1 - len(listed)
        return self.remaining + sum(map(length, listed), timedelta(0)) + unlisted * self._length(stage + MAX_STAGES)

    def starts_at(self, stage: int) -> datetime | None:
        """When a later stage starts, if the clock is running."""
        return None if self.since is None else self.since + self.time_until(stage)

    def paused(self, now: datetime) -> "Clock":
        if not self.running:
            raise Refusal("The clock is already paused.", code=Code.ALREADY_SO)
        return replace(self.at(now), since=None)

    def resumed(self, now: datetime) -> "Clock":
        if self.running:
            raise Refusal("The clock is already running.", code=Code.ALREADY_SO)
        return replace(self, since=now)

    def shifted(self, by: timedelta, now: datetime) -> "Clock":
        """Adds time to the current stage, or takes it. Taking all that is left starts the next stage."""
        reading = self.at(now)
        if reading.remaining + by > timedelta(minutes=MAX_MINUTES):
            raise Refusal(f"A level cannot have more than {MAX_MINUTES} minutes left.")
        return replace(reading, remaining=max(reading.remaining + by, timedelta(0))).at(now)

    def run_down(self, by: timedelta, now: datetime) -> "Clock":
        """As if this much more time had been played: what the stage cannot give comes off the next."""
        reading = self.at(now)
        return replace(reading, remaining=reading.remaining - by).at(now)

    def wound_back(self, by: timedelta, now: datetime, earliest: int) -> "Clock":
        """As if this much less time had been played. The stage `earliest` takes all that later ones cannot."""
        reading = self.at(now)
        stage, remaining = reading.stage, reading.remaining + by
        while stage > earliest and remaining > self._length(stage):
            stage, remaining = stage - 1, remaining - self._length(stage)
        return replace(reading, stage=stage, remaining=min(remaining, timedelta(minutes=MAX_MINUTES)))

    def jumped(self, stage: int, now: datetime) -> "Clock":
        if not 0 <= stage <= max(len(self.structure.stages), self.at(now).stage + 1):
            raise Refusal("The structure has no such level.")
        return Clock(self.structure, stage, self._length(stage), now if self.running else None)

    def _length(self, stage: int) -> timedelta:
        return length(self.structure.stages[min(stage, len(self.structure.stages) - 1)])
