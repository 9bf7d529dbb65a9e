"""The benchmark's arithmetic, and its report."""

from collections import Counter
from dataclasses import dataclass, field, replace
from math import ceil
from statistics import median


def percentile(samples, percent):
    """By nearest rank, so it is always a sample, and the worst one when there are few. None if there are none."""
    return sorted(samples)[ceil(len(samples) * percent / 100) - 1] if samples else None


def typical(by_kind):
    """Each kind's median, weighted by how often the kind came. One median over all would hide a rare, dear kind."""
    weighted = [median(samples) * len(samples) for samples in by_kind.values() if samples]
    return sum(weighted) / sum(map(len, by_kind.values()))


def schedule(every, seconds, phase):
    """The times from 0 up to `seconds` of something that recurs, starting `phase` of the way through its period."""
    return [(phase + turn) * every for turn in range(ceil(seconds / every - phase))]


@dataclass(frozen=True)
class Figure:
    key: str
    what: str
    value: float | None  # None when nothing arrived to be measured
    unit: str = ""
    most: float | None = None
    exactly: int | None = None
    note: str = ""

    @property
    def met(self):
        """None when it has no target."""
        if self.exactly is not None:
            return self.value == self.exactly
        return None if self.most is None else self.value is not None and self.value <= self.most

    def row(self):
        target = "" if self.most is None else f"at most {self._amount(self.most, 'g')}"
        target = target if self.exactly is None else f"exactly {self.exactly}"
        shown = (
            "none" if self.value is None else self._amount(self.value, ".2f" if self.unit in ("x", "taps") else ".0f")
        )
        return [self.what, shown, target, {True: "yes", False: "**no**", None: ""}[self.met], self.note]

    def _amount(self, number, form):
        return f"{number:,{form}}{self.unit if self.unit in ('', 'x') else ' ' + self.unit}"


@dataclass
class Report:
    figures: list[Figure] = field(default_factory=list)
    errors: Counter = field(default_factory=Counter)  # by what went wrong
    not_run: dict[str, str] = field(default_factory=dict)  # why, by part
    load: dict[str, float] = field(default_factory=dict)  # the machine's load average as each part began
    machine: str = ""
    targets: dict[str, float] = field(default_factory=dict)  # the most that a figure may be, by its key

    def add(self, *args, **more):
        figure = Figure(*args, **more)
        self.figures.append(replace(figure, most=self.targets.get(figure.key, figure.most)))

    def error(self, what, times=1):
        self.errors += Counter({what: times})

    def as_json(self):
        return {figure.key: figure.value and round(figure.value, 3) for figure in self.figures} | {
            "errors": self.errors.total(),
            "errors_by_cause": dict(self.errors),
            "missed": [figure.key for figure in self.figures if figure.met is False],
            "not_run": self.not_run,
            "notes": {figure.key: figure.note for figure in self.figures if figure.note},
            "load_average": self.load,
            "machine": self.machine,
        }

    def as_markdown(self):
        errors = Figure("errors", "Errors", self.errors.total(), exactly=0)
        rows = [["Measure", "Figure", "Target", "Met", "Notes"], *(one.row() for one in [*self.figures, errors])]
        lines = [f"| {' | '.join(row)} |" for row in rows]
        lines.insert(1, "|---|---|---|---|---|")
        load = ", ".join(f"{part} {average:.1f}" for part, average in self.load.items())
        lines += ["", f"{self.machine}.", f"Load average as each part began: {load}."]
        lines += [f"Not measured: {part} ({why})." for part, why in self.not_run.items()]
        lines += [f"Error ({times}): {what}" for what, times in self.errors.items()]
        return "\n".join(lines)
