"""Designs a blind structure for a field, a chip set and the hours available."""

from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from math import log

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import MAX_CHIPS, MAX_STAGES, Break, Level, Stage, Structure
from rules_engine.structure.chip_set import Chip, ChipSet

MAX_PLAYERS = 10_000
MAX_HOURS = 24

_BREAK_MINUTES = 10
_PLAY_BETWEEN_BREAKS = 80  # minutes
_SPARE_LEVELS = 4
_LENGTHS = (5, 8, 10, 12, 15, 20, 25, 30, 40, 45, 50, 60, 75, 90, 120)
_USUAL_RISE = 1.4
_DEPTHS = (200, 160, 150, 120, 100, 80, 60, 50, 40, 30, 20)  # starting stacks, in big blinds
_ROUND = sorted(
    {tenths * 10**power // 10 for tenths in (10, 15, 20, 25, 30, 40, 50, 60, 80) for power in range(1, 16)}
    | {1, 2, 3, 4, 5, 6, 8}
)


@dataclass(frozen=True)
class Design:
    structure: Structure
    stack: int
    stack_chips: list[tuple[Chip, int]]
    last_level: int  # the one in which play should end; a few spare levels follow
    expected_minutes: int  # to the end of that level, with breaks
    warnings: list[str]


@dataclass(frozen=True)
class _Event:
    chip_set: ChipSet
    in_play: int
    smallest: int
    opening: int  # small blinds
    closing: int
    antes: bool


def design(
    players: int,
    chip_set: ChipSet,
    hours: Decimal | float,
    *,
    stack: int | None = None,
    antes: bool = False,
    level_minutes: int | None = None,
) -> Design:
    """`antes` adds a big-blind ante from the first break on."""
    if not 2 <= players <= MAX_PLAYERS:
        raise Refusal(f"A structure can be designed for 2 to {MAX_PLAYERS:,} players.")
    if not 0.5 <= float(hours) <= MAX_HOURS:
        raise Refusal(f"A structure can be designed for half an hour to {MAX_HOURS} hours.")
    minutes = round(hours * 60)
    if level_minutes is not None and not 3 <= level_minutes <= min(120, minutes // 2):
        raise Refusal("A level lasts from 3 to 120 minutes, and at most half of the time available.")
    stack_chips = _stack_chips(chip_set, players, stack)
    stack = sum(chip.value * count for chip, count in stack_chips)
    smallest = stack_chips[0][0].value
    if stack < 2 * smallest * _DEPTHS[-1]:
        raise Refusal(f"With chips of {smallest:,}, a stack needs to be at least {2 * smallest * _DEPTHS[-1]:,}.")
    if players * stack > MAX_CHIPS:
        raise Refusal(f"There can be at most {MAX_CHIPS:,} chips in play.")
    opening = max(blind for blind in _blinds(smallest) if blind == smallest or 200 * blind <= stack)
    # A rule of thumb: play ends when all the chips come to 20 big blinds, or 30 if there are antes.
    closing = max(players * stack // (60 if antes else 40), 2 * opening)
    event = _Event(chip_set, players * stack, smallest, opening, closing, antes)

    def misfit(length: int) -> float:
        stages, last = _stages(event, length, minutes)
        over = _minutes_to(stages, last) / minutes - 1
        rise = (closing / opening) ** (1 / (last - 1))
        return abs(log(rise / _USUAL_RISE)) + (12 * over if over > 0 else -4 * over)

    stages, last = _stages(event, level_minutes or min(_LENGTHS, key=misfit), minutes)
    expected = _minutes_to(stages, last)
    warnings = []
    if expected > 1.1 * minutes:
        warnings.append("This will run long, though the blinds double. Use shorter levels or smaller stacks.")
    if expected < 0.8 * minutes:
        warnings.append("This will end early, though the blinds rise slowly. Use longer levels or larger stacks.")
    if stack < 100 * opening:
        warnings.append(f"Players start with only {stack // (2 * opening)} big blinds.")
    return Design(Structure(stages=tuple(stages)), stack, stack_chips, last, expected, warnings)


def _stack_chips(chip_set: ChipSet, players: int, stack: int | None) -> list[tuple[Chip, int]]:
    values = [chip.value for chip in chip_set.chips]
    if stack is None:
        choices = [
            (2 * value * depth, value) for depths in (_DEPTHS[:5], _DEPTHS[5:]) for value in values for depth in depths
        ]
    else:
        # Chips far smaller than the first blinds would only be in the way.
        deep = [value for value in reversed(values) if 200 * value <= stack]
        choices = [(stack, value) for value in deep or values[:1]]
    for size, smallest in choices:
        with suppress(Refusal):
            chips = chip_set.starting_stack(size, players, smallest)
            if stack is not None or chips[0][0].value == smallest:
                return chips
    raise Refusal(f"These chips cannot make {players:,} equal stacks{'' if stack is None else f' of {stack:,}'}.")


@lru_cache(maxsize=64)
def _blinds(chip: int) -> list[int]:
    """The small blinds that this chip can pay: round numbers or, where those are too far apart, round counts of it."""
    counts = [count * chip for count in _ROUND]
    blinds = sorted({*(amount for amount in _ROUND if amount % chip == 0), *counts[:4]})
    smooth = len(blinds) > 4 and all(higher <= 2 * lower for lower, higher in pairwise(blinds))
    return blinds if smooth else counts


def _stages(event: _Event, length: int, minutes: int) -> tuple[list[Stage], int]:
    """The stages, and the number of the level in which play should end."""
    between = max(round(_PLAY_BETWEEN_BREAKS / length), 1)
    fitting = (n for n in range(2, MAX_STAGES) if n * length + (n - 1) // between * _BREAK_MINUTES <= minutes)
    planned = max(fitting, default=2)
    chip, small, number, last = event.smallest, event.opening, 1, 0
    stages: list[Stage] = [Level(small_blind=small, big_blind=2 * small, minutes=length)]
    while not last or number < last + _SPARE_LEVELS:
        if number % between == 0:
            chip, leaving = _colour_up(event, chip, small)
            stages.append(Break(minutes=_BREAK_MINUTES, colour_up=leaving))
        # Aiming anew at each level makes up for the rounding of the ones before.
        aim = small * (_USUAL_RISE if last else min((event.closing / small) ** (1 / max(planned - number, 1)), 2))
        higher = [blind for blind in _blinds(chip) if small < blind <= 2 * small]
        small = min(higher, key=lambda blind: abs(log(blind / aim)))
        ante = 2 * small if event.antes and number >= between else 0
        stages.append(Level(small_blind=small, big_blind=2 * small, ante=ante, minutes=length))
        number += 1
        if not last and small >= 0.85 * event.closing:
            last = number
    return stages, last


def _colour_up(event: _Event, chip: int, small_blind: int) -> tuple[int, str]:
    """The smallest chip after a break, and those that leave. Larger chips must be able to replace them."""
    values = [each.value for each in event.chip_set.chips if each.value >= chip]
    for at in range(len(values) - 1, 0, -1):
        new = values[at]
        divides = all(value % new == 0 for value in values[at:]) and new % chip == 0
        if divides and 2 * new <= small_blind and event.chip_set.worth(new) >= event.in_play:
            words = " and ".join(f"{value:,}s" for value in values[:at])
            return new, words if at <= 2 else f"all under {new:,}"
    return chip, ""


def _minutes_to(stages: list[Stage], level: int) -> int:
    ends = [at for at, stage in enumerate(stages, 1) if isinstance(stage, Level)]
    return sum(stage.minutes for stage in stages[: ends[level - 1]])
