"""The last hands and the bags, on a tablet."""

from typing import NamedTuple

from tables.dealer.screens.parts import Button, Note, opens
from tables.dealer.selectors.state import Loan, Sitter
from tournaments.core.controls import url


class Sealed(NamedTuple):
    number: int
    chips: int


class Row(NamedTuple):
    sitter: Sitter
    bag: int | None  # its number
    start: str  # the count that the dealer starts from


class BagSheet(NamedTuple):
    action: str
    rows: tuple[Row, ...]
    hands_left: int


def bag_of(loan: Loan, sitter: Sitter) -> Sealed | None:
    sealed = loan.bagging.bags.get(sitter.entry_id) if loan.bagging else None
    return Sealed(*sealed) if sealed else None


def notes(loan: Loan) -> tuple[Note, ...]:
    if loan.bagging is None:
        return ()
    left, bags, players = loan.bagging.hands_left, len(loan.bagging.bags), len(loan.sitters)
    if left:
        return (Note(f"Last hands: deal {left} more.", "hand-for-hand last-hands"),)
    if not bags:
        return (Note("Deal no new hand. After this one, bag the chips.", "stop halt"),)
    total = sum(chips for _, chips in loan.bagging.bags.values())
    return (Note(f"All bagged: {total:,} chips." if bags == players else f"{bags} of {players} have bagged."),)


def opener(loan: Loan) -> Button:
    if all(bag_of(loan, sitter) for sitter in loan.sitters):
        return Button("Correct a bag", opens("bags"), "bag")
    return Button("Bag the chips", opens("bags"), "bag", "" if loan.bagging and loan.bagging.hands_left else "primary")


def bag_sheet(loan: Loan) -> BagSheet | None:
    """It is there all day, since the tablet may be out of touch when the last hands are called."""
    if not (loan.bagging or loan.ends_in_bags):
        return None
    rows = tuple(_row(loan, sitter) for sitter in loan.sitters)
    return BagSheet(url("table-bag", loan.pk), rows, loan.bagging.hands_left if loan.bagging else 0)


def _row(loan: Loan, sitter: Sitter) -> Row:
    if sealed := bag_of(loan, sitter):
        return Row(sitter, sealed.number, f"{sealed.chips:,}")
    is_known = sitter.is_tracked and not loan.unentered
    return Row(sitter, None, f"{sitter.chips:,}" if is_known else "")
