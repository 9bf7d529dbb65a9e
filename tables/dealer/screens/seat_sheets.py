"""The sheets that a tap on a tournament's seat opens. They come with the table, so they open with no wait."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from markupsafe import Markup

from rules_engine.rules.penalties import dealers_offences
from tables.bagging.screens import tablet as bagging
from tables.dealer.screens import parts
from tables.dealer.screens.parts import Button, opens
from tables.dealer.selectors.state import Loan, Sitter
from tables.models import Seat
from tournaments.core.controls import tap, url


class Exit(NamedTuple):
    """A sheet that asks for the stack that a player leaves play with."""

    id: str
    title: str
    action: str
    is_short: bool = False
    placeholder: str = ""


class SeatSheet(NamedTuple):
    sitter: Sitter
    choices: tuple[Button, ...]
    exits: tuple[Exit, ...]
    rivals: tuple[Sitter, ...]  # who can have won the bounty, if there is one
    can_count: bool


def seat_sheets(loan: Loan, prices: Mapping[str, str], short: Collection[int] = ()) -> tuple[SeatSheet, ...]:
    """`prices` are of what is on sale, by kind. `short` are the seats that cannot cover their blinds."""
    won = parts.winnings(loan)
    return tuple(
        SeatSheet(
            sitter,
            tuple(_choices(loan, sitter, prices, has_won=sitter.number in won)),
            tuple(_exits(loan, sitter)),
            tuple(other for other in loan.sitters if other is not sitter) if loan.terms.has_bounty else (),
            can_count=sitter.number in short or not sitter.is_tracked,
        )
        for sitter in loan.sitters
    )


def _choices(loan: Loan, sitter: Sitter, prices: Mapping[str, str], *, has_won: bool) -> Iterator[Button]:
    if bagging.bag_of(loan, sitter):
        yield Button("Correct the bag", opens("bags", sitter.entry_id), style="primary")
        return
    if loan.bagging:
        yield Button(
            "Bag the chips", opens("bags", sitter.entry_id), style="" if loan.bagging.hands_left else "primary"
        )
    if sitter.presence != Seat.Presence.PRESENT:
        label = "Back" if sitter.presence == Seat.Presence.AWAY else "Arrived"
        yield Button(label, tap("presence", loan.pk, entry=sitter.entry_id, here=1), style="primary")
    if sitter.presence != Seat.Presence.AWAY:
        yield Button("Away", tap("presence", loan.pk, entry=sitter.entry_id, here=0))
    if not sitter.is_tracked:
        yield Button("Chip count", opens(f"count-{sitter.number}"))
    if loan.terms.is_running:
        yield _bust(loan, sitter)
        yield from _purchases(loan, sitter, prices)
        yield Button("Bust with others", opens("busts", sitter.entry_id))
        yield from _leaving(loan, sitter)
        yield from _conduct(loan, sitter, has_won=has_won)
    if loan.in_action_mode:
        gone = Markup(f'type="button" data-gone="{sitter.entry_id}"')
        yield Button("The floor has moved them", gone, style="if-out-of-touch")


def _bust(loan: Loan, sitter: Sitter) -> Button:
    if loan.terms.hand_for_hand and loan.terms.rules.placing.across_tables == "by_stack":
        does = opens("busts", sitter.entry_id)
    elif loan.terms.has_bounty:
        does = opens(f"bounty-{sitter.number}")
    else:
        does = tap("bust", loan.pk, entry=sitter.entry_id)
    return Button("Bust", does, style="danger")


def _purchases(loan: Loan, sitter: Sitter, prices: Mapping[str, str]) -> Iterator[Button]:
    on_tab = " on the tab" * loan.terms.rules.money.tabs
    for kind, price in prices.items():
        label = "Rebuy" if kind == "rebuy" else "Add-on"
        yield Button(f"{label}, {price}{on_tab}", tap("table-buy", loan.pk, entry=sitter.entry_id, kind=kind))
        if on_tab:
            yield Button(f"{label}, paid now", tap("table-buy", loan.pk, entry=sitter.entry_id, kind=kind, paid=1))
    if "rebuy" in prices and not sitter.is_tracked:
        does = tap("table-buy", loan.pk, entry=sitter.entry_id, kind="rebuy", broke=1)
        yield Button("Lost it all, and rebuys", does)


def _leaving(loan: Loan, sitter: Sitter) -> Iterator[Button]:
    def counted_first(route: str, template: str) -> Markup:
        if sitter.is_tracked:
            return tap(route, loan.pk, entry=sitter.entry_id)
        return opens(f"{template}-{sitter.number}")

    if loan.terms.may_reenter:
        yield Button("Gives up the stack, to re-enter", counted_first("give-up", "give-up"))
    if loan.terms.rules.floor.leaving == "chips_removed":
        yield Button("Has left for good", counted_first("leave", "left"))
    if _dealer_sees_short_blinds(loan):
        yield Button("Cannot cover the blind", opens(f"short-{sitter.number}"))


def _conduct(loan: Loan, sitter: Sitter, *, has_won: bool) -> Iterator[Button]:
    if loan.terms.rules.betting.pot_forfeit and has_won and loan.award and not loan.award.outcome.forfeited:
        yield Button("Forfeits the pot", parts.at_last_hand(loan, "forfeit-pot", seat=sitter.number))
    for offence in dealers_offences(loan.terms.rules):
        values = {"entry": sitter.entry_id, "offence": offence.name}
        yield Button(f"{offence.name}: warn", tap("table-penalise", loan.pk, **values, kind="warning"))
        if offence.report:
            does = tap("table-penalise", loan.pk, **values, kind="disqualification")
            yield Button(f"{offence.name}: disqualify", does)


def _exits(loan: Loan, sitter: Sitter) -> Iterator[Exit]:
    if loan.terms.may_reenter and not sitter.is_tracked:
        yield Exit(f"give-up-{sitter.number}", "Giving up the stack.", url("give-up", loan.pk))
    if loan.terms.rules.floor.leaving == "chips_removed" and not sitter.is_tracked:
        yield Exit(f"left-{sitter.number}", "Left for good.", url("leave", loan.pk), placeholder=f"{sitter.chips:,}")
    if _dealer_sees_short_blinds(loan):
        yield Exit(f"short-{sitter.number}", "Short of the blind.", url("leave", loan.pk), is_short=True)


def _dealer_sees_short_blinds(loan: Loan) -> bool:
    return loan.terms.rules.betting.short_blind == "forfeit" and not loan.in_action_mode
