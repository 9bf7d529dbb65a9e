"""What a television says. Numbers under a thousand stay in digits, which every voice reads well."""

from rules_engine.games import Limit
from rules_engine.prizes.bubble import Bubble, Reward
from rules_engine.structure import stakes
from rules_engine.structure.blinds import Break, Level, PastLast, Structure
from rules_engine.structure.rotation import Rotation

TEST = "This is only a test."
_GROUPS = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1_000, "thousand"))


def stage(structure: Structure, index: int, past_last: PastLast) -> str:
    begun = structure.stage(index, past_last)
    if isinstance(begun, Break):
        return f"{'An optional' if begun.optional else 'A'} break of {_length(begun.minutes)}."
    rotation = stakes.rotation_in(structure, begun)
    said = _of_rotation(begun, rotation) if rotation else [f"{begun.game}."] * bool(begun.game) + [_amounts(begun)]
    return " ".join([f"Level {structure.level_number(index)}.", *said])


def _amounts(level: Level) -> str:
    blinds = f"{amount(level.small_blind)} and {amount(level.big_blind)}"
    bets = f"The bets are {amount(level.small_bet)} and {amount(level.big_bet)}" if level.small_bet else ""
    forced = [f"an ante of {amount(level.ante)}"] * bool(level.ante)
    forced += [f"a bring-in of {amount(level.bring_in)}"] * bool(level.bring_in)
    with_forced = f", with {' and '.join(forced)}" if forced else ""
    if not level.big_blind:
        return f"{bets}{with_forced}."
    return f"The blinds are {blinds}{with_forced}." + f" {bets}." * bool(bets)


def _of_rotation(level: Level, rotation: Rotation) -> list[str]:
    """Once for each kind of game that has amounts of its own."""
    kinds: dict[str, str] = {}
    for game in rotation.variants:
        share = stakes.share_of(level, rotation, game)
        apart = "pot-limit" if game.limit is Limit.POT_LIMIT else "no-limit"
        big_bet = apart if level.ante and not rotation.pot_limit_ante else "no-limit and pot-limit"
        kind = "stud" if game.is_stud else "limit games" if share.small_bet else big_bet
        kinds.setdefault(_amounts(share), kind)
    return [f"In {kind}: {said}" for said, kind in kinds.items()] if len(kinds) > 1 else list(kinds)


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
