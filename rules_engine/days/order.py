"""One bust order for everybody who does not start the later day."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from rules_engine.prizes import places


@dataclass(frozen=True)
class Flight:
    entries: int
    order: places.BustOrder


def joined(flights: Iterable[Flight], given_up: Mapping[int, int]) -> list[list[int]]:
    """Busts go by the share of their own flight that was still in. Above them are the bags `given_up`, by chips."""
    shares = {
        entry: Fraction(place, flight.entries)
        for flight in flights
        for entry, place in places.places(flight.entries, flight.order).items()
    }
    first_out_first = sorted(shares, key=shares.__getitem__, reverse=True)
    return [*(list(tie) for _, tie in groupby(first_out_first, key=shares.__getitem__)), *places.same_hand(given_up)]


def with_given_up(order: places.BustOrder, before: Collection[int], given_up: Mapping[int, int]) -> list[list[int]]:
    """The order with the bags `given_up` placed afresh, next above the last of the entries that went out `before`."""
    busts = [tie for group in order if (tie := [entry for entry in group if entry not in given_up])]
    cut = max((index + 1 for index, tie in enumerate(busts) if any(entry in before for entry in tie)), default=0)
    return [*busts[:cut], *places.same_hand(given_up), *busts[cut:]]
