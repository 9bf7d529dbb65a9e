"""Places follow from the order of busts. A *bust order* is a list of groups, first out first; a group is a tie."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from functools import reduce
from itertools import accumulate, groupby, zip_longest

from rules_engine.errors import Refusal
from rules_engine.rules.sections.placing import Placing

BustOrder = Sequence[Sequence[int]]


class Shift(StrEnum):
    EARLIER = "earlier"
    LATER = "later"
    TIE = "tie"  # with whoever went out just before


def places(field_size: int, order: BustOrder) -> dict[int, int]:
    """Each busted entry's place. Tied entries share the best of theirs."""
    placed: dict[int, int] = {}
    for group in order:
        best = field_size - len(placed) - len(group) + 1
        placed |= dict.fromkeys(group, best)
    return placed


def as_order(placed: Mapping[int, int]) -> list[list[int]]:
    """The bust order that gives these places."""
    return same_hand({entry: -place for entry, place in placed.items()})


def with_a_winner(placed: Mapping[int, int], disqualified: Collection[int]) -> dict[int, int]:
    """These places, with first going to the best of those who are not disqualified."""
    winners = as_order({entry: place for entry, place in placed.items() if entry not in disqualified})[-1]
    others = as_order({entry: place for entry, place in placed.items() if entry not in winners})
    return places(len(placed), [*others, winners])


def require_ranking(placed: Mapping[int, int]) -> None:
    """Places run from 1 with no gaps, but for those that a tie covers."""
    due = 1
    for group in reversed(as_order(placed)):
        place = placed[group[0]]
        if place > due:
            raise Refusal(f"Nobody has place {due}. Places run from 1, with none left out.")
        if place < due:
            raise Refusal(f"A tie above covers place {place}, so the next place is {due}.")
        due += len(group)


def same_hand(stacks: Mapping[int, int]) -> list[list[int]]:
    """The bust order of entries out on one hand: the larger stack places higher, and equal stacks tie."""
    return [list(tie) for _, tie in groupby(sorted(stacks, key=stacks.__getitem__), key=stacks.__getitem__)]


def shifted(order: BustOrder, entry: int, shift: Shift) -> list[list[int]]:
    """The order with one entry moved a step. A tied entry's first step is out of its tie."""
    at = next(index for index, group in enumerate(order) if entry in group)
    tied = len(order[at]) > 1
    groups = [[other for other in group if other != entry] for group in order]
    if shift is Shift.LATER:
        if not tied and at == len(order) - 1:
            raise Refusal("That is already the latest bust.")
        groups.insert(at + (1 if tied else 2), [entry])
    elif at == 0 and (shift is Shift.TIE or not tied):
        raise Refusal("Nobody went out before that player.")
    elif shift is Shift.TIE:
        groups[at - 1].append(entry)
    else:
        groups.insert(at if tied else at - 1, [entry])
    return [group for group in groups if group]


def put_back(order: BustOrder, entry: int, out_before: int, tied_with: Collection[int]) -> list[list[int]]:
    """The order with an entry where it once stood: in its tie, or else after the first `out_before` entries."""
    groups = [list(group) for group in order]
    if tie := next((group for group in groups if set(group) & set(tied_with)), None):
        tie.append(entry)
    else:
        groups.insert(sum(out <= out_before for out in accumulate(map(len, groups))), [entry])
    return groups


def across_tables(earlier: BustOrder, later: BustOrder) -> list[list[int]]:
    """Joins two tables' busts on one hand for hand: the tables' best tie, then their next best."""
    pairs = zip_longest(reversed(earlier), reversed(later), fillvalue=())
    return [[*one, *other] for one, other in pairs][::-1]


def hand_for_hand(tables: Sequence[Mapping[int, int]], rules: Placing) -> list[list[int]]:
    """The bust order of one hand for hand, from each table's busted entries and their stacks."""
    if rules.across_tables == "by_stack":
        return same_hand({entry: stack for table in tables for entry, stack in table.items()})
    return reduce(across_tables, map(same_hand, tables), [])


def hand_for_hand_due(left: int, rewarded: int, tables: int, rules: Placing) -> bool:
    """Whether play is on the bubble. `rewarded` is the number of places that win a prize or qualify."""
    return tables > 1 and 0 < rewarded < left <= rewarded + rules.hand_for_hand_from


def by_chip_count(order: BustOrder, stacks: Mapping[int, int]) -> dict[int, int]:
    """Every entry's place when time runs out, from the busts so far and the stacks of those still in."""
    return places(sum(map(len, order)) + len(stacks), [*order, *same_hand(stacks)])
