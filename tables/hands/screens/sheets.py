"""The sheets that a tablet opens over a live hand: what happened, and the cards."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from markupsafe import Markup

from rules_engine.hands.cards import RANKS, hole_count
from rules_engine.hands.counts import tracked_total
from rules_engine.hands.dead_hands import may_muck
from rules_engine.hands.rules import Betting
from rules_engine.hands.rulings import least_silent_raise
from rules_engine.hands.showdown import showing_order
from rules_engine.rules.penalties import dealers_offences
from rules_engine.rules.sections.conduct import Offence
from rules_engine.structure.blinds import CHIP_VALUES
from tables.hands.selectors import hands
from tables.models import EventTable, Hand, Seat
from tournaments.core.controls import tap
from tournaments.models import Penalty

BOARD_CARDS = 5
DECK = tuple(rank + suit for suit in "shdc" for rank in reversed(RANKS))


class Player(NamedTuple):
    """Somebody who still has cards."""

    seat: int
    name: str
    total: int  # as tracked


class WhatHappened(TypedDict):
    table: EventTable
    hand: Hand
    rules: Betting
    to_act: Player | None
    players: list[Player]
    not_to_act: list[Player]
    seats: list[tuple[Seat, Markup]]  # each with the tap that says that its player came or went
    can_come_back: list[int]
    silent_raise: int | None
    asks_raise_to: bool
    asks_whose_fault: bool
    warnings: list[Offence]
    chips: list[int]


class Holding(NamedTuple):
    seat: int
    name: str
    slots: list[str]


class CardsSheet(TypedDict):
    table: EventTable
    hand: Hand
    rules: Betting
    board: list[str]
    holdings: list[Holding]
    may_muck: bool
    deck: tuple[str, ...]


def what_happened(table: EventTable, hand: Hand, now: datetime) -> WhatHappened:
    played, names = hand.played(), hands.names(hand)
    players = sorted(Player(one.number, names[one.number], tracked_total(played, one.number)) for one in played.live)
    seats = table.seats.select_related("entry__player").order_by("number")
    serving = Penalty.objects.filter(Penalty.serving(now), entry__seat__table=table)
    sent_out = set(serving.values_list("entry", flat=True))
    return WhatHappened(
        table=table,
        hand=hand,
        rules=played.rules,
        to_act=next((player for player in players if player.seat == played.to_act), None),
        players=players,
        not_to_act=[player for player in players if player.seat != played.to_act],
        seats=[(seat, _came_or_went(table, seat)) for seat in seats],
        can_come_back=[seat for seat in sorted(played.away) if hand.entries[seat] not in sent_out],
        silent_raise=least_silent_raise(played),
        asks_raise_to=played.rules.spoken_amount == "increment",
        asks_whose_fault=played.rules.out_of_turn == "always",
        warnings=dealers_offences(table.event.rulebook),
        chips=[chip for chip in CHIP_VALUES if chip >= played.setup.smallest_chip],
    )


def cards_sheet(table: EventTable, hand: Hand) -> CardsSheet:
    played, names = hand.played(), hands.names(hand)
    each = hole_count(played.setup.game)
    return CardsSheet(
        table=table,
        hand=hand,
        rules=played.rules,
        board=_slots(played.board, BOARD_CARDS),
        holdings=[Holding(seat, names[seat], _slots(played.seat(seat).cards, each)) for seat in showing_order(played)],
        may_muck=may_muck(played),
        deck=DECK,
    )


def _came_or_went(table: EventTable, seat: Seat) -> Markup:
    if table.event.is_cash:
        return tap("cash-sit-out", table.pk, entry=seat.entry_id, out=int(seat.is_present))
    return tap("presence", table.pk, entry=seat.entry_id, here=int(not seat.is_present))


def _slots(cards: tuple[str, ...], count: int) -> list[str]:
    return [*cards, *[""] * (count - len(cards))]
