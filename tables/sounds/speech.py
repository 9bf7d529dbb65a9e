"""What a television says. Numbers under a thousand stay in digits, which every voice reads well."""

from rules_engine.prizes.bubble import Bubble, Reward
from rules_engine.structure.blinds import Break, PastLast, Structure

TEST = "This is only a test."
_GROUPS = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1_000, "thousand"))


def stage(structure: Structure, index: int, past_last: PastLast) -> str:
    begun = structure.stage(index, past_last)
    if isinstance(begun, Break):
        return f"{'An optional' if begun.optional else 'A'} break of {_length(begun.minutes)}."
    blinds = f"{amount(begun.small_blind)} and {amount(begun.big_blind)}"
    ante = f", with an ante of {amount(begun.ante)}" if begun.ante else ""
    return f"Level {structure.level_number(index)}. The blinds are {blinds}{ante}."


def bubble(reached: Bubble) -> str:
    if not reached.has_burst:
        return "We are on the bubble."
    return "The bubble has burst." + " You are all in the money." * (reached.reward is Reward.MONEY)


def amount(chips: int) -> str:
    """As it is said at a table: 1,500 is "15 hundred", and 2,500,000 is "2.5 million"."""
    if 1_000 < chips < 10_000 and chips % 100 == 0 and chips % 1_000:
        return f"{chips // 100} hundred"
    for size, name in _GROUPS:
        whole, rest = divmod(chips, size)
        if whole and size > 1_000 and rest % (size // 100) == 0:
            return f"{chips / size:g} {name}"
        if whole:
            return f"{whole} {name} {amount(rest)}" if rest else f"{whole} {name}"
    return str(chips)


def _length(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " and ".join(f"{count} {unit}{'s' * (count > 1)}" for count, unit in parts if count)
