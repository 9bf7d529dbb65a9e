"""What a tablet's screens are made of. `templates/dealer/parts.html` has a macro for each."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from markupsafe import Markup

from rules_engine.hands.winnings import PotResult
from tables.dealer.selectors.state import Award, Loan, Serving
from tables.models import FloorCall
from tournaments.core.controls import sheet, tap

DISABLED = Markup("disabled")
NOTHING = Markup('type="button"')
UNDOES = Markup('type="button" data-undoes')


def opens(template: str, tick: int | None = None) -> Markup:
    """The attributes that make a button open one of the page's templates, with this value ticked in it."""
    return Markup(f'type="button" data-template="{template}"' + f' data-tick="{tick}"' * (tick is not None))


class Button(NamedTuple):
    label: str
    does: Markup
    id: str = ""
    style: str = ""
    note: str = ""  # in small type, under the label


class Tag(NamedTuple):
    """A word under a player's name."""

    words: str
    style: str = "warn"
    since: datetime | None = None  # a timer counts up from it
    penalty: Serving | None = None


class Chair(NamedTuple):
    number: int
    entry_id: int | None
    x: int
    y: int
    style: str
    does: Markup
    name: str
    blind: str
    blind_is_dead: bool
    chips: int | None
    tag: Tag | None
    won: int | None
    has_button: bool
    moves_button: Markup
    head: str = ""  # a progressive bounty


class Note(NamedTuple):
    """A line in the middle of the felt."""

    words: str
    style: str = ""
    rule: str = ""
    until: datetime | None = None
    buttons: tuple[Button, ...] = ()


class Share(NamedTuple):
    seat: int
    name: str
    amount: int
    won_with: str


class PotLine(NamedTuple):
    name: str
    amount: int | None
    shares: tuple[Share, ...]
    claimants: str = ""


class Pots(NamedTuple):
    lines: tuple[PotLine, ...]
    back: tuple[tuple[int, int], ...] = ()  # seats and chips
    forfeited: tuple[tuple[int, int], ...] = ()
    in_a_sheet: bool = False  # there is too much for the felt


class CallSheet(NamedTuple):
    reasons: tuple[Button, ...]
    instead: tuple[Button, ...]


def shares(result: PotResult, names: Mapping[int, str]) -> tuple[Share, ...]:
    return tuple(
        Share(share.seat, names[share.seat], share.amount, share.hand_name or share.half * (share.half != "whole"))
        for share in result.shares
    )


def awards(award: Award | None) -> Pots | None:
    if award is None:
        return None
    pots, outcome = award.outcome.pots, award.outcome
    return Pots(
        tuple(PotLine(f"{one.pot.name}:" * (len(pots) > 1), None, shares(one, award.names)) for one in pots),
        tuple(outcome.uncalled.items()),
        tuple(outcome.forfeited.items()),
        in_a_sheet=len(pots) > 2 or (bool(pots) and len(pots[0].shares) > 2),
    )


def winnings(loan: Loan) -> dict[int, int]:
    """By the seats that the last hand was played in, which is where the chips are pushed."""
    won: dict[int, int] = {}
    if loan.award is None:
        return won
    stayed = {one.number for one in loan.sitters if loan.award.entries.get(one.number) == one.entry_id}
    for share in (share for pot in loan.award.outcome.pots for share in pot.shares):
        if share.seat in stayed and share.seat not in loan.award.outcome.forfeited:
            won[share.seat] = won.get(share.seat, 0) + share.amount
    return won


def at_last_hand(loan: Loan, route: str, **values: object) -> Markup:
    if loan.award is None:
        return DISABLED
    return tap(route, loan.pk, hand=loan.award.hand_id, seen=loan.award.version, **values)


def undo_bust(loan: Loan, id: str) -> Button:
    if loan.last_bust is None:
        return Button("Undo bust", DISABLED, id)
    return Button("Undo bust", tap("table-undo", loan.pk, log=loan.last_bust.pk), id, note=loan.last_bust.names)


def to_seats_mode(loan: Loan) -> Button:
    return Button("Seats mode", tap("mode", loan.pk, mode="seats"), "to-seats-mode")


def to_action_mode(loan: Loan, *, counts_first: bool) -> Button:
    does = opens("track") if counts_first else tap("mode", loan.pk, mode="action")
    return Button("Action mode", does, "to-action-mode")


def call_button(loan: Loan) -> Button:
    if loan.call_id:
        return Button("Floor called. Cancel", tap("end-call", loan.pk, call=loan.call_id), style="warn")
    return Button("Call the floor", opens("call-floor"))


def call_sheet(loan: Loan) -> CallSheet:
    instead = [Button("Or read the house's procedures", sheet("procedures", loan.pk))]
    if loan.terms.stake is None:
        instead.append(Button("Or run a chip race", sheet("race-sheet", loan.pk)))
    reasons = (Button(str(why.label), tap("call-floor", loan.pk, why=why.value)) for why in FloorCall.Reason)
    return CallSheet(tuple(reasons), tuple(instead))


def ruling(loan: Loan) -> Iterable[Note]:
    return [Note(f"The floor's ruling: {loan.ruling.words}", until=loan.ruling.until)] if loan.ruling else []
