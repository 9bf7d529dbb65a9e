"""Ready-made bet sizes for the tablet's buttons."""

from dataclasses import dataclass

from rules_engine.games import Limit
from rules_engine.hands.hand import Hand
from rules_engine.hands.options import options, pot_after_calling


@dataclass(frozen=True)
class Size:
    label: str
    to: int


def preset_sizes(hand: Hand) -> list[Size]:
    """Up to five legal sizes, smallest first. Going all-in has a button of its own, so it is not among them."""
    offer = options(hand)
    if offer is None or offer.min_to is None or offer.max_to is None:
        return []
    if hand.setup.limit is Limit.FIXED_LIMIT:
        return [] if offer.all_in_to else [Size("Bet" if offer.opens else "Raise", offer.min_to)]
    chip, bet = hand.setup.smallest_chip, hand.price.bet
    least, most = whole_chip_range(offer.min_to, offer.max_to, chip)
    pot = pot_after_calling(hand, hand.seat(offer.seat))
    usual = {} if offer.opens else {"2½×": bet * 5 // 2, "3×": bet * 3}
    if hand.rules.pot_names_a_bet or hand.setup.limit is Limit.POT_LIMIT:
        usual |= ({"½ pot": pot // 2, "¾ pot": pot * 3 // 4} if offer.opens else {}) | {"Pot": bet + pot}
    elif offer.opens:
        usual = {f"{times} BB": times * hand.setup.big_blind for times in (2, 3, 4)}
    else:
        usual["4×"] = bet * 4
    labels = {to_nearest_chip(to, chip): label for label, to in usual.items()}
    if hand.setup.limit is not Limit.NO_LIMIT:
        labels[most] = "Pot" if hand.setup.limit is Limit.POT_LIMIT else "Max"
    labels[least] = "Min"
    return [Size(labels[to], to) for to in sorted(labels) if least <= to <= most and to != offer.all_in_to]


def whole_chip_range(least: int, most: int, chip: int) -> tuple[int, int]:
    """Narrows a range to amounts that can be made in chips, unless it holds none."""
    low, high = least + -least % chip, most - most % chip
    return (low, high) if low <= high else (least, most)


def to_nearest_chip(amount: int, chip: int) -> int:
    return (amount + chip // 2) // chip * chip
