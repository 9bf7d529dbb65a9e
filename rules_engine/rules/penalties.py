"""The penalties that a house allows, and the one that it suggests next."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules_engine.errors import Refusal
from rules_engine.rules.rulebook import Rulebook
from rules_engine.rules.sections.conduct import Conduct, Offence
from rules_engine.structure.blinds import MAX_CHIPS


class Kind(StrEnum):
    WARNING = "warning"
    HANDS = "hands"
    ROUNDS = "rounds"
    MINUTES = "minutes"
    CHIPS = "chips"
    DISQUALIFICATION = "disqualification"


@dataclass(frozen=True)
class Penalty:
    kind: Kind
    amount: int = 0  # of hands, rounds, minutes or chips


_SETTING = {
    Kind.WARNING: "warnings",
    Kind.HANDS: "most_hands",
    Kind.ROUNDS: "most_rounds",
    Kind.MINUTES: "most_minutes",
    Kind.CHIPS: "chip_forfeit",
    Kind.DISQUALIFICATION: "disqualification",
}
# Roughly how long each keeps a player out, so that penalties of different kinds can be compared.
_MINUTES_EACH = {Kind.HANDS: 2, Kind.ROUNDS: 18, Kind.MINUTES: 1}


def kinds(rules: Conduct) -> list[Kind]:
    return [kind for kind in Kind if getattr(rules, _SETTING[kind])]


def dealers_offences(rules: Rulebook) -> list[Offence]:
    """Those for which a dealer may give a warning, without the floor."""
    return [one for one in rules.conduct.rules if rules.floor.dealers_penalise and (one.report or one.dealer_warns)]


def dealer_may_give(kind: Kind, offence: Offence, rules: Rulebook) -> bool:
    its_own = kind is Kind.WARNING or (kind is Kind.DISQUALIFICATION and offence.report)
    return its_own and offence in dealers_offences(rules)


def amounts(kind: Kind, rules: Conduct) -> range:
    """Empty for a kind that the house does not allow, and only 0 for one that has no amount."""
    if kind not in kinds(rules):
        return range(0)
    return {
        Kind.HANDS: range(1, rules.most_hands + 1),
        Kind.ROUNDS: range(1, rules.most_rounds + 1),
        Kind.MINUTES: range(rules.least_minutes, rules.most_minutes + 1, rules.minutes_step),
        Kind.CHIPS: range(1, MAX_CHIPS + 1),
    }.get(kind, range(1))


def rule(kind: Kind, rules: Conduct) -> str:
    limits = ["least_minutes", "minutes_step"] if kind is Kind.MINUTES and rules.most_minutes else []
    return " ".join(map(rules.cite, [_SETTING[kind], *limits]))


def check(penalty: Penalty, rules: Conduct, stack: int | None = None) -> None:
    """Refuses a penalty that the house does not allow. `stack` is the player's, where it is known."""
    allowed, cited = amounts(penalty.kind, rules), rule(penalty.kind, rules)
    if not allowed:
        raise Refusal("This house does not give that kind of penalty.", cited)
    if penalty.kind is Kind.CHIPS and stack is not None:
        allowed = allowed[:stack]
    if penalty.amount in allowed:
        return
    if 0 in allowed:
        raise Refusal(f"A {penalty.kind} has no amount.", cited)
    steps = f", in steps of {allowed.step}" if allowed.step > 1 else ""
    raise Refusal(f"The number of {penalty.kind} must be from {allowed.start:,} to {allowed.stop - 1:,}{steps}.", cited)


def suggested(earlier: Sequence[Penalty], rules: Conduct) -> Penalty | None:
    """The mildest penalty or, where repeats escalate, the next above the heaviest that the player has had.

    Never a forfeit of chips, whose size only the floor can judge. None if the house allows nothing else.
    """
    ladder = [Penalty(kind, n) for kind in kinds(rules) if kind is not Kind.CHIPS for n in amounts(kind, rules)]
    ladder.sort(key=_weight)
    if not (earlier and rules.repeats_escalate):
        return ladder[0] if ladder else None
    worst = max(earlier, key=_weight)
    heavier = [penalty for penalty in ladder if _weight(penalty) > _weight(worst)] or ladder[-1:]
    return next((penalty for penalty in heavier if penalty.kind is worst.kind), heavier[0])


def _weight(penalty: Penalty) -> tuple[bool, int]:
    return penalty.kind is Kind.DISQUALIFICATION, penalty.amount * _MINUTES_EACH.get(penalty.kind, 0)
