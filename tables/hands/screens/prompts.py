"""What can come next in a tracked hand, in words."""

from rules_engine.hands.hand import Hand
from rules_engine.hands.options import Options
from rules_engine.hands.pots import Pot
from rules_engine.hands.results import has_best_hand
from rules_engine.hands.rounds import awaits_cards
from rules_engine.hands.showdown import all_turned_up, showing_order


def what_next(played: Hand, offer: Options | None, undecided: list[Pot]) -> str:
    if has_best_hand(played):
        return f"{undecided[-1].name} has no winner yet. Tap Side pot, and then who wins it."
    if played.losses or played.winners:
        return "Tap Won by, and then the best hand."
    if awaits_cards(played):
        return f"The betting is over. Tap {played.street.label}."
    return _range(offer) if offer else _showdown(played, undecided)


def on_seat(offer: Options) -> str:
    if not offer.min_to or not offer.max_to:
        return "Call or fold" if offer.to_call else "Check"
    verb = "Bet" if offer.opens else "Raise"
    if offer.min_to == offer.max_to:
        return f"{verb} {offer.min_to:,}"
    return f"{verb} {offer.min_to:,}+" if offer.all_in_to else f"{offer.min_to:,}–{offer.max_to:,}"


def _range(offer: Options) -> str:
    stay = f"call {offer.call_to:,}" if offer.to_call else "check"
    if not offer.min_to:
        return f"Seat {offer.seat} can {stay}, and cannot raise."
    sizes = f"{offer.min_to:,}" if offer.min_to == offer.max_to else f"{offer.min_to:,} – {offer.max_to:,}"
    return f"Seat {offer.seat} can {stay}, or {'bet' if offer.opens else 'raise to'} {sizes}."


def _showdown(played: Hand, undecided: list[Pot]) -> str:
    first = None if all_turned_up(played) else next(iter(showing_order(played)), None)
    shows = f"Seat {first} shows first." if first else "All hands face up."
    return f"{shows} Tap Won by, and then the best hand{' of all' * (len(undecided) > 1)}."
