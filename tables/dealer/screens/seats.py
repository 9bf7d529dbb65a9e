"""A tournament's table in seats mode, or between tracked hands, where a dealer can be before the server is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from markupsafe import Markup

from rules_engine.room.button import Positions, first_to_act
from rules_engine.structure import short_blinds
from rules_engine.structure.blinds import Level
from tables.bagging.screens import tablet as bagging
from tables.dealer.screens import notices, parts
from tables.dealer.screens.notices import Notices
from tables.dealer.screens.parts import DISABLED, Button, Chair, Note, Pots, Tag, opens
from tables.dealer.screens.seat_sheets import SeatSheet, seat_sheets
from tables.dealer.selectors.state import Loan, Sitter
from tables.models import Seat
from tables.seating.selectors import layout
from tournaments.core.controls import tap


@dataclass(frozen=True)
class Prompt:
    """The one thing that the dealer is asked or told next."""

    buttons: tuple[Button, ...] = ()
    receipts: tuple[Sitter, ...] = ()
    hints: tuple[str, ...] = ()


@dataclass(frozen=True)
class Seats:
    loan_id: int
    chairs: tuple[Chair, ...]
    notices: Notices
    prompt: Prompt
    left_corner: Button | None
    right_corner: Button
    bar: tuple[Button, ...]
    sitters: tuple[Sitter, ...]
    sheets: tuple[SeatSheet, ...]
    stack_rule: str
    has_bounty: bool
    in_action_mode: bool
    wants_button: bool = False
    to_track: tuple[Sitter, ...] = ()
    awards: Pots | None = None
    rebuys: tuple[Button, ...] = ()
    short: tuple[Note, ...] = ()
    out: tuple[Sitter, ...] = ()
    bag_sheet: bagging.BagSheet | None = None


def in_seats_mode(loan: Loan, prices: Mapping[str, str]) -> Seats:
    is_new = not (loan.hand_number or loan.leaving or loan.button_wanted or any(s.bust_claimed for s in loan.sitters))
    hints = ("Tap a player for bust, away or chips.", "Tap a circle to put the button there.") if is_new else ()
    return Seats(
        loan_id=loan.pk,
        chairs=_chairs(loan, None),
        notices=notices.notices(loan),
        prompt=_bagging(loan) or _arrivals(loan) or Prompt(hints=hints),
        left_corner=None,
        right_corner=parts.to_action_mode(loan, counts_first=loan.terms.is_running),
        bar=tuple(_bar(loan)),
        sitters=loan.sitters,
        sheets=seat_sheets(loan, prices),
        stack_rule=loan.terms.rules.placing.cite("same_hand_stack"),
        has_bounty=loan.terms.has_bounty,
        in_action_mode=False,
        wants_button=loan.button_wanted,
        to_track=tuple(sitter for sitter in loan.sitters if not sitter.dealt_at),
        bag_sheet=bagging.bag_sheet(loan),
    )


def between_hands(loan: Loan, prices: Mapping[str, str], level: Level | None) -> Seats:
    """There is no `level` during a hand, since nothing is known yet of the next."""
    deals_again = loan.bagging is None or loan.bagging.hands_left
    positions, short = _coming_hand(loan, level) if level and deals_again else (None, [])
    out = loan.award.out if loan.award else ()
    return Seats(
        loan_id=loan.pk,
        chairs=_chairs(loan, positions),
        notices=notices.notices(loan),
        prompt=_confirm(loan, out, prices.get("rebuy")) if out else _before_the_deal(loan),
        left_corner=parts.call_button(loan),
        right_corner=parts.to_seats_mode(loan),
        bar=tuple(_bar(loan)),
        sitters=loan.sitters,
        sheets=seat_sheets(loan, prices, [sitter.number for sitter in short]),
        stack_rule=loan.terms.rules.placing.cite("same_hand_stack"),
        has_bounty=loan.terms.has_bounty,
        in_action_mode=True,
        awards=parts.awards(loan.award),
        rebuys=tuple(_rebuy(loan, sitter, prices["rebuy"]) for sitter in out if "rebuy" in prices),
        short=() if out else tuple(map(_cannot_cover, short)),
        out=out,
        bag_sheet=bagging.bag_sheet(loan),
    )


def _coming_hand(loan: Loan, level: Level) -> tuple[Positions | None, list[Sitter]]:
    """Its button and blinds, and whoever would forfeit."""
    ready = {one.number: one for one in loan.sitters if one.chips and not one.dealt_at and not one.needs_count}
    if not loan.positions or len(ready) < 2:
        return None, []
    stacks = {number: sitter.chips for number, sitter in ready.items()}
    newcomers = [number for number, sitter in ready.items() if sitter.from_waitlist]
    forfeits = short_blinds.before_the_deal(loan.positions, stacks, level, loan.terms.rules, newcomers)
    return forfeits.positions, [ready[number] for number in forfeits.chips]


def _bagging(loan: Loan) -> Prompt | None:
    """It is offered from the call on, since the tablet may be out of touch by the last hand."""
    if loan.bagging is None:
        return None
    others = _arrivals(loan) if loan.bagging.hands_left and loan.terms.wants_receipts else None
    return (
        replace(others, buttons=(*others.buttons, bagging.opener(loan))) if others else Prompt((bagging.opener(loan),))
    )


def _before_the_deal(loan: Loan) -> Prompt:
    if loan.bagging and not loan.bagging.hands_left:
        return Prompt((bagging.opener(loan),))
    if uncounted := next((sitter for sitter in loan.sitters if sitter.needs_count), None):
        return Prompt((Button(f"Count {uncounted.name}'s chips", opens(f"count-{uncounted.number}")),))
    hints = ("The button is the coming hand's.", "Tap a circle to put it elsewhere.")
    return _bagging(loan) or _arrivals(loan) or Prompt(hints=() if loan.award or loan.leaving else hints)


def _arrivals(loan: Loan) -> Prompt | None:
    if unseen := tuple(sitter for sitter in loan.sitters if loan.terms.wants_receipts and not sitter.receipt_seen):
        label = f"See {len(unseen)} receipt{'s' * (len(unseen) > 1)} before giving chips"
        return Prompt((Button(label, opens("receipts")),), receipts=unseen)
    if expected := sum(sitter.presence == Seat.Presence.EXPECTED for sitter in loan.sitters):
        who = "them" if expected == 1 else f"all {expected}"
        return Prompt((Button(f"Mark {who} as arrived", tap("presence", loan.pk, everyone=1)),))
    return None


def _confirm(loan: Loan, out: tuple[Sitter, ...], rebuy_price: str | None) -> Prompt:
    label = f"Confirm the bust{'s' * (len(out) > 1)}"
    who = out[0].name if len(out) == 1 else f"Seats {', '.join(str(sitter.number) for sitter in out)}"
    does = tap("bust", loan.pk, entry=[sitter.entry_id for sitter in out])
    buttons = [Button(label, does, "confirm-busts", "primary", who)]
    if rebuy_price:
        rebuys = opens("rebuys") if len(out) > 1 else _rebuy(loan, out[0], rebuy_price).does
        buttons.append(Button("Rebuy", rebuys, "rebuy", note=rebuy_price))
    return Prompt((*buttons, Button("Not out", opens("not-out-sheet"), "not-out")))


def _bar(loan: Loan) -> Iterator[Button]:
    """Action mode has it too, hidden, since the dealer may drop to seats mode with no network."""
    yield parts.call_button(loan)
    if not loan.in_action_mode:
        yield Button("Count chips", opens("counts"))
    yield parts.undo_bust(loan, "undo-bust")
    yield Button("Undo", parts.UNDOES, "undo")
    does = tap("next-hand", loan.pk, seen=loan.hand_number)
    has_stopped = loan.has_played or (loan.bagging and not loan.bagging.hands_left)
    if loan.awaits_start:
        does += Markup(" data-awaits-start")
    does = does if loan.terms.is_running and not (has_stopped or loan.awaits_start) else does + " " + DISABLED
    yield Button("Hand is finished" if loan.terms.hand_for_hand else "Next hand", does, "next-hand", "primary")


def _rebuy(loan: Loan, sitter: Sitter, price: str) -> Button:
    return Button(f"{sitter.name} rebuys, {price}", tap("table-buy", loan.pk, entry=sitter.entry_id, kind="rebuy"))


def _cannot_cover(sitter: Sitter) -> Note:
    count = Button("Count", opens(f"count-{sitter.number}"))
    return Note(f"Seat {sitter.number}, {sitter.name}, cannot cover the blind", buttons=(count,))


def _chairs(loan: Loan, positions: Positions | None) -> tuple[Chair, ...]:
    won = parts.winnings(loan)
    here = [one.number for one in loan.sitters if one.chips and one.presence == Seat.Presence.PRESENT]
    first = first_to_act(positions, here) if positions else None
    return tuple(
        _chair(loan, chair, won.get(chair.number), is_lit=chair.number == first)
        for chair in layout.chairs(loan, loan.sitters, positions)
    )


def _chair(loan: Loan, chair: layout.Chair[Sitter], won: int | None, *, is_lit: bool) -> Chair:
    sitter = chair.seat
    tag = _tag(loan, sitter) if sitter else None
    if chair.waiting and not tag and won is None:
        tag = Tag("Waits a hand")
    return Chair(
        number=chair.number,
        entry_id=sitter.entry_id if sitter else None,
        x=chair.x,
        y=chair.y,
        style="first" if is_lit else sitter.presence if sitter else "empty",
        does=opens(f"seat-{chair.number}") if sitter else parts.NOTHING,
        name=sitter.name if sitter else "Blocked" if chair.blocked else "Open",
        blind=chair.blind,
        blind_is_dead=sitter is None,
        chips=_chips(loan, sitter) if sitter else None,
        tag=tag,
        won=None if tag else won,
        has_button=chair.button,
        moves_button=tap("set-button", loan.pk, seat=chair.number, seen=loan.hand_number),
    )


def _chips(loan: Loan, sitter: Sitter) -> int | None:
    if sealed := bagging.bag_of(loan, sitter):
        return sealed.chips
    return sitter.chips if _shows_chips(loan, sitter) else None


def _shows_chips(loan: Loan, sitter: Sitter) -> bool:
    return sitter.is_tracked or (sitter.was_counted and not loan.in_action_mode) or loan.terms.is_league_final


def _tag(loan: Loan, sitter: Sitter) -> Tag | None:
    if sealed := bagging.bag_of(loan, sitter):
        return Tag(f"Bag {sealed.number}", "good")
    if sitter.dealt_at not in (None, loan.pk):
        return Tag("In another hand")
    if sitter.penalty:
        return Tag("Penalty", "bad", penalty=sitter.penalty)
    if sitter.presence == Seat.Presence.AWAY:
        return Tag("Away", since=sitter.since)
    return Tag("Not here") if sitter.presence == Seat.Presence.EXPECTED else None
