"""A cash table on its tablet, in seats mode or between tracked hands."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.room.button import first_to_act
from tables.cash.screens.seat_sheet import AtTable, OpenSeat, TakenSeat, open_seat, taken_seat
from tables.cash.selectors.cash_table import Listed
from tables.dealer.screens import parts
from tables.dealer.screens.parts import DISABLED, Button, Chair, Note, Pots, Tag, opens
from tables.dealer.selectors.state import CashTable, Loan, Sitter
from tables.seating.selectors import layout
from tournaments.core.controls import tap


@dataclass(frozen=True)
class CashSeats:
    loan_id: int
    chairs: tuple[Chair, ...]
    stop: Note | None
    awards: Pots | None
    notes: tuple[Note, ...]
    hints: tuple[str, ...]
    left_corner: Button
    right_corner: Button
    bar: tuple[Button, ...]
    to_track: tuple[Sitter, ...]
    taken_seats: tuple[TakenSeat, ...]
    open_seats: tuple[OpenSeat, ...]


def seats(number: int, loan: Loan, cash: CashTable) -> CashSeats:
    terms, chairs = loan.terms, tuple(_chairs(loan, cash))
    assert terms.stake is not None
    assert terms.rules.cash is not None
    table = AtTable(loan.pk, number, terms.house, terms.stake, terms.rules.cash, loan.in_action_mode)
    empty = [chair.number for chair in chairs if chair.entry_id is None]
    stop = f"Seat {cash.short} cannot cover the collection. Top them up, or sit them out."
    counts_first = bool(loan.sitters)
    return CashSeats(
        loan_id=loan.pk,
        chairs=chairs,
        stop=Note(stop, "stop") if cash.short else None,
        awards=parts.awards(loan.award),
        notes=(*parts.ruling(loan), *_called(cash.called)),
        hints=() if cash.called or loan.award or cash.short else _hints(loan, cash),
        left_corner=parts.call_button(loan),
        right_corner=(
            parts.to_seats_mode(loan) if loan.in_action_mode else parts.to_action_mode(loan, counts_first=counts_first)
        ),
        bar=(Button("Undo", parts.UNDOES, "undo"), _deal(loan, cash)),
        to_track=() if loan.in_action_mode else loan.sitters,
        taken_seats=tuple(taken_seat(table, player) for player in cash.players),
        open_seats=tuple(open_seat(table, seat, cash.called, has_place=cash.has_place) for seat in empty),
    )


def _chairs(loan: Loan, cash: CashTable) -> Iterator[Chair]:
    # Seats mode shows the hand that is being played, and action mode the one to come.
    under_way = loan.positions if loan.positions and loan.positions.dealt and not loan.in_action_mode else None
    words = {one.number: "In next hand" for one in loan.sitters if under_way and one.number in under_way.waiting}
    words |= cash.states
    won = parts.winnings(loan)
    first = first_to_act(cash.deal.positions, cash.deal.dealt_in) if cash.deal and loan.in_action_mode else None
    for chair in layout.chairs(loan, loan.sitters, under_way or (cash.deal.positions if cash.deal else None)):
        sitter, word = chair.seat, words.get(chair.number)
        posts = chair.number in cash.posting and chair.number in cash.states
        yield Chair(
            number=chair.number,
            entry_id=sitter.entry_id if sitter else None,
            x=chair.x,
            y=chair.y,
            style="empty" if sitter is None else "away" if word and not posts else "first" * (chair.number == first),
            does=opens(f"seat-{chair.number}"),
            name=sitter.name if sitter else "Open",
            blind=chair.blind,
            blind_is_dead=sitter is None or chair.waiting,
            chips=sitter.chips if sitter and loan.in_action_mode else None,
            tag=Tag(word) if word else None,
            won=None if word else won.get(chair.number),
            has_button=chair.button,
            moves_button=tap("cash-button", loan.pk, seat=chair.number, seen=loan.hand_number),
        )


def _called(called: tuple[Listed, ...]) -> list[Note]:
    names = [entry.name for entry in called]
    more = f" and {len(names) - 1} more" * (len(names) > 1)
    return [Note(f"Called: {names[0]}{more}. Tap an open seat.")] if names else []


def _hints(loan: Loan, cash: CashTable) -> tuple[str, ...]:
    if not loan.sitters:
        return ("Players appear here when they are called from the list.",)
    about_button = ["Tap a circle to put the next hand's button there."] if cash.deal else []
    whom = "Player and a seat" if loan.in_action_mode else "a player"
    return f"Tap {whom} to top up, sit out, move or cash out.", *about_button


def _deal(loan: Loan, cash: CashTable) -> Button:
    does, deal, note = tap("cash-deal", loan.pk, seen=loan.hand_number), cash.deal, ""
    if deal is None:
        note = "needs two players"
    elif deal.collection:
        note = f"and take {loan.terms.house.worth(deal.collection)} from seat {deal.positions.button}"
    does = does if deal and not cash.short else does + " " + DISABLED
    return Button("Next hand", does, "deal", "primary", note)
