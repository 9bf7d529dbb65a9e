"""Knockout bounties, in cents."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules_engine.errors import Refusal
from rules_engine.shares import apportion


class Claim(NamedTuple):
    """On the head of somebody who is out."""

    takers: Sequence[int]  # from the left of the button
    percent_carried: int = 0  # of each share, which goes on its taker's own head and is not paid


class Taking(NamedTuple):
    paid: int
    carried: int


@dataclass(frozen=True)
class Collected:
    """What is `paid` and what is still on `heads` add up to the heads that there were."""

    takings: dict[int, dict[int, Taking]]  # by the entry that is out, and then by its taker
    heads: Counter[int]  # those that nobody has claimed

    @property
    def paid(self) -> Counter[int]:
        paid = Counter[int]()
        for shares in self.takings.values():
            paid.update({taker: taking.paid for taker, taking in shares.items()})
        return paid


def share_bounty(bounty: int, winners: Sequence[int]) -> dict[int, int]:
    """Equal shares for those who won the pot with the player's last chips. Odd cents go one each from the front."""
    sharing = list(dict.fromkeys(winners))
    if not sharing:
        raise Refusal("Choose who won the pot.")
    if bounty < 0:
        raise Refusal("A bounty cannot be less than nothing.")
    return dict(zip(sharing, apportion(bounty, [1] * len(sharing)), strict=True))


def collect(heads: Mapping[int, int], claims: Mapping[int, Claim]) -> Collected:
    """A cent that cannot be halved is paid. So is all that would go on a head that has already been taken."""
    collected = Collected({}, Counter(heads))
    for out in _before_their_takers(claims):
        shares = collected.takings[out] = {}
        for taker, cents in share_bounty(collected.heads.pop(out, 0), claims[out].takers).items():
            carried = 0 if taker in collected.takings else cents * claims[out].percent_carried // 100
            shares[taker] = Taking(cents - carried, carried)
            if carried:
                collected.heads[taker] += carried
    return collected


def at_the_end(collected: Collected, survivors: Collection[int], firsts: Sequence[int]) -> Counter[int]:
    """Whoever was still in takes their own head, and first place takes those that nobody claimed."""
    won = collected.paid
    for entry, cents in collected.heads.items():
        won.update(share_bounty(cents, [entry] if entry in survivors else firsts))
    return won


def with_their_takers(entries: Collection[int], claims: Mapping[int, Claim]) -> set[int]:
    """These, and everybody whom something from their heads can reach."""
    found, latest = set[int](), set(entries)
    while latest:
        found |= latest
        latest = {taker for out in latest & claims.keys() for taker in claims[out].takers} - found
    return found


def _before_their_takers(claims: Mapping[int, Claim]) -> Iterator[int]:
    """A player went out before whoever knocked them out, whatever their places and whenever it was recorded.

    Mistaken credits can go round in a ring, which is entered at its earliest claim.
    """
    victims_left = Counter(taker for claim in claims.values() for taker in set(claim.takers))
    ready, rest, done = deque(out for out in claims if not victims_left[out]), iter(claims), set[int]()
    while len(done) < len(claims):
        if (out := ready.popleft() if ready else next(rest)) in done:
            continue
        done.add(out)
        yield out
        for taker in dict.fromkeys(claims[out].takers):
            victims_left[taker] -= 1
            if taker in claims and not victims_left[taker]:
                ready.append(taker)
