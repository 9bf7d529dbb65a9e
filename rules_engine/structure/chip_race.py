"""Racing off one table's smallest chips: `start`, find the winners, then `settle`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from rules_engine.errors import Refusal
from rules_engine.hands.cards import DECK, repeated
from rules_engine.structure.blinds import MAX_CHIPS

MAX_RATIO = 100  # old chips to a new one


@dataclass(frozen=True)
class Racer:
    seat: int
    stack: int
    changes: int | None  # old chips that are changed at full value; None if they were not counted
    receives: int | None  # new chips for those
    cards: int  # one for each odd chip


@dataclass(frozen=True)
class Race:
    old_chip: int
    new_chip: int
    racers: tuple[Racer, ...]  # from seat 1, the order of the deal

    @property
    def odd_value(self) -> int:
        return sum(racer.cards for racer in self.racers) * self.old_chip

    @property
    def chips_to_win(self) -> int:
        """The table's remainder buys a chip if it is half or more."""
        return (2 * self.odd_value + self.new_chip) // (2 * self.new_chip)


@dataclass(frozen=True)
class Settled:
    stacks: dict[int, int]  # by seat
    winners: tuple[int, ...]
    saved: tuple[int, ...]  # seats that lost their last chips, and are given one new chip
    change: int  # to the chips in play


def start(stacks: Mapping[int, int], old_chip: int, new_chip: int, held: Mapping[int, int] | None = None) -> Race:
    """`stacks` is by seat. `held` is how many old chips each seat has, where they were counted."""
    if not 0 < old_chip < new_chip <= MAX_RATIO * old_chip or new_chip % old_chip:
        raise Refusal(f"The new chip must be worth a whole number of old ones, from 2 to {MAX_RATIO}.")
    if not stacks or not set(held or ()) <= set(stacks):
        raise Refusal("A chip race needs the stack of each player at the table.")
    each = new_chip // old_chip
    racers = []
    for seat, stack in sorted(stacks.items()):
        if not 0 < stack <= MAX_CHIPS or stack % old_chip:
            raise Refusal(f"Seat {seat}: {stack:,} cannot be a stack when the smallest chip is {old_chip:,}.")
        odd = stack % new_chip // old_chip
        count = (held or {}).get(seat)
        if count is None:
            racers.append(Racer(seat, stack, None, None, odd))
        elif count % each == odd and 0 <= count * old_chip <= stack:
            racers.append(Racer(seat, stack, count - odd, count // each, odd))
        else:
            raise Refusal(f"Seat {seat}: {count:,} chips of {old_chip:,} do not fit a stack of {stack:,}. Count again.")
    return Race(old_chip, new_chip, tuple(racers))


def winners_by_cards(race: Race, cards: Mapping[int, Sequence[str]]) -> list[int]:
    """By rank, then spades, hearts, diamonds, clubs. A seat's highest card is enough."""
    due = {racer.seat: racer.cards for racer in race.racers}
    for seat in sorted({*due, *cards}):
        if not min(due.get(seat, 0), 1) <= len(cards.get(seat, ())) <= due.get(seat, 0):
            raise Refusal(f"Seat {seat} is dealt one card for each odd chip: {due.get(seat, 0)}.")
    dealt = [card for hand in cards.values() for card in hand]
    if unknown := [card for card in dealt if card not in DECK]:
        raise Refusal(f"{unknown[0][:10]!r} is not a card.")
    if twice := repeated(dealt):
        raise Refusal(f"{twice} was entered twice.")
    highest = {seat: max(map(DECK.index, hand)) for seat, hand in cards.items() if hand}
    return sorted(highest, key=lambda seat: -highest[seat])[: race.chips_to_win]


def draw_winners(race: Race, rng: Random) -> list[int]:
    """With the same chances as the cards, and for any number of odd chips."""
    cards = [racer.seat for racer in race.racers for _ in range(racer.cards)]
    rng.shuffle(cards)
    return list(dict.fromkeys(cards))[: race.chips_to_win]


def settle(race: Race, winners: Collection[int]) -> Settled:
    if len(set(winners)) != len(winners):
        raise Refusal("Nobody can win more than one chip.")
    if outside := set(winners) - {racer.seat for racer in race.racers if racer.cards}:
        raise Refusal(f"Seat {min(outside)} has no odd chips in the race.")
    if len(winners) != race.chips_to_win:
        raise Refusal(f"Choose one winner for each chip to be won: {race.chips_to_win}.")
    raced = {r.seat: r.stack - r.cards * race.old_chip + (r.seat in winners) * race.new_chip for r in race.racers}
    stacks = {seat: stack or race.new_chip for seat, stack in raced.items()}
    saved = tuple(seat for seat, stack in raced.items() if not stack)
    return Settled(stacks, tuple(sorted(winners)), saved, sum(stacks.values()) - sum(r.stack for r in race.racers))
