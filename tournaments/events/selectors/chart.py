"""The field over time, as the points of a chart."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from tournaments.models import Event

WIDTH, HEIGHT = 300, 120


@dataclass(frozen=True)
class Chart:
    path: str  # an SVG path of steps, WIDTH by HEIGHT, from the bottom left
    most: int
    start: datetime
    end: datetime


def field_over_time(event: Event, now: datetime) -> Chart | None:
    start, end = event.started_at, event.ended_at or now
    if start is None or end <= start:
        return None
    steps: Counter[int] = Counter()
    for times in event.entries.exclude(entered_at=None).values_list("entered_at", "busted_at"):
        for at, step in zip(times, (1, -1), strict=True):
            if at:
                steps[min(WIDTH, max(0, round((at - start) / (end - start) * WIDTH)))] += step
    xs = sorted(steps)
    left = list(accumulate(steps[x] for x in xs))
    if (most := max(left, default=0)) < 1:
        return None
    line = " ".join(f"H{x} V{HEIGHT - count * HEIGHT / most:.1f}" for x, count in zip(xs, left, strict=True))
    return Chart(f"M0 {HEIGHT} {line} H{WIDTH} V{HEIGHT}", most, start, end)
