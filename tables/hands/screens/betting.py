"""The buttons under a tracked hand. Each keeps its place from one player to the next, so that a thumb can stay."""

from typing import NamedTuple

from markupsafe import Markup

from rules_engine.hands.options import Options
from rules_engine.hands.sizes import preset_sizes
from tables.dealer.screens.parts import DISABLED, Button, opens
from tables.hands.selectors.state import LiveHand
from tournaments.core.controls import sheet, tap


class Raising(NamedTuple):
    title: str
    seat: int
    sizes: tuple[Button, ...]
    least: int
    most: int
    verb: str


def enters(hand: LiveHand, route: str = "enter", **values: object) -> Markup:
    """A tap in a hand names the hand as it was shown."""
    return tap(route, hand.loan_id, hand=hand.pk, seen=hand.version, **values)


def bar(hand: LiveHand, offer: Options | None) -> tuple[Button, ...]:
    always = (
        Button("Undo", enters(hand, "step-back"), "undo", repeats=True),
        Button("What happened?", sheet("what-happened", hand.loan_id), "what-happened"),
    )
    if offer is None:
        cards = Button("Enter cards", sheet("cards-sheet", hand.loan_id), "enter-cards")
        return *always, cards, Button("Split the pot", opens("split"), "split-pot")
    calls_all_in = offer.call_to == hand.played.seat(offer.seat).reach
    return (
        *always,
        _all_fold(hand, offer),
        Button("Fold", enters(hand, do="fold", seat=offer.seat), "fold", "danger", repeats=True),
        _call(hand, offer, is_all_in=calls_all_in),
        _raise(hand, offer),
        _absent("all-in") if calls_all_in else _all_in(hand, offer),
    )


def raising(hand: LiveHand, offer: Options | None) -> Raising | None:
    if offer is None or not offer.min_to or not offer.max_to:
        return None
    sizes = (
        Button(f"{size.to:,}", enters(hand, do="raise", seat=offer.seat, amount=size.to), note=size.label)
        for size in preset_sizes(hand.played)
    )
    title = f"Seat {offer.seat}, {hand.names[offer.seat]}, {'bets' if offer.opens else 'raises to'}"
    return Raising(title, offer.seat, tuple(sizes), offer.min_to, offer.max_to, _verb(offer))


def _verb(offer: Options) -> str:
    return "Bet" if offer.opens else "Raise to"


def _absent(id: str) -> Button:
    return Button("", DISABLED, id, "absent")


def _all_fold(hand: LiveHand, offer: Options) -> Button:
    played = hand.played
    holder = played.price.bettor or (played.setup.big_blind_seat if played.price.bet else None)
    if not (holder and holder != offer.seat and played.seat(holder).live and offer.to_call):
        return _absent("all-fold")
    return Button("All fold", enters(hand, do="fold_to", seat=holder), "all-fold")


def _call(hand: LiveHand, offer: Options, *, is_all_in: bool) -> Button:
    if not offer.to_call:
        return Button("Check", enters(hand, do="check", seat=offer.seat), "call", "primary", repeats=True)
    note = "all-in" if is_all_in else f"{offer.to_call:,} more" * (offer.to_call != offer.call_to)
    return Button(f"Call {offer.call_to:,}", enters(hand, do="call", seat=offer.seat), "call", "primary", note, True)


def _raise(hand: LiveHand, offer: Options) -> Button:
    if not offer.min_to or offer.min_to == offer.all_in_to:
        return _absent("raise")
    if offer.min_to == offer.max_to:
        does = enters(hand, do="raise", seat=offer.seat, amount=offer.min_to)
        return Button(_verb(offer), does, "raise", note=f"{offer.min_to:,}")
    return Button("Bet…" if offer.opens else "Raise…", opens("raise-sheet"), "raise")


def _all_in(hand: LiveHand, offer: Options) -> Button:
    if not offer.all_in_to:
        return _absent("all-in")
    return Button("All-in", enters(hand, do="all_in", seat=offer.seat), "all-in", note=f"{offer.all_in_to:,}")
