"""A gaming day's hands and money, as the cash games' report adds them up."""

from datetime import date

from tables.api.answers.base import Shape
from tables.api.answers.money import method_name
from tables.cash.selectors import cash_report
from tables.cash.selectors.cash_report import Figures
from tournaments.models import Venue


class CashFigures(Shape):
    """Money is in whole cents of the venue's currency."""

    hands: int
    collection: int
    buy_ins: int
    """With top-ups."""
    cash_outs: int


class CashDay(CashFigures):
    day: date
    """The gaming day, which starts at the hour that the house's rulebook gives."""


class CashTableTotals(CashFigures):
    event: str
    """The cash game's code."""
    table: int
    brought: int
    """On the table when the day began."""
    moved: int
    """Brought from other tables, less what was taken to them."""
    left: int
    """What should be on the table."""
    difference: int | None
    """By how much its stacks are over that. Null if they are not tracked, or it was played on a later day."""


class CashDealerTotals(CashFigures):
    dealer: str | None
    """Their name, or null where nobody was named."""


class CashMethodTotals(Shape):
    method: str
    """`cash`, `card` or `transfer`."""
    buy_ins: int
    cash_outs: int


class CashReport(CashDay):
    currency: str
    brought: int
    """On the tables when the day began."""
    left: int
    """What should be on them now, or when the day ended."""
    tables: tuple[CashTableTotals, ...]
    dealers: tuple[CashDealerTotals, ...]
    methods: tuple[CashMethodTotals, ...]


def of_day(day: date, figures: Figures) -> CashDay:
    return CashDay(day=day, **_figures(figures))


def report(venue: Venue, day: date) -> CashReport:
    found = cash_report.report(venue, day)
    return CashReport(
        day=day,
        currency=venue.currency,
        brought=found.brought,
        left=found.left,
        tables=tuple(map(_table, found.tables)),
        dealers=tuple(
            CashDealerTotals(dealer=staff.name if staff else None, **_figures(theirs))
            for staff, theirs in found.dealers
        ),
        methods=tuple(
            CashMethodTotals(method=method_name(method), buy_ins=came, cash_outs=went)
            for method, came, went in cash_report.methods_used(venue, day)
        ),
        **_figures(found.total),
    )


def _table(row: cash_report.TableRow) -> CashTableTotals:
    return CashTableTotals(
        event=row.table.event.code,
        table=row.table.number,
        brought=row.brought,
        moved=row.figures.moved,
        left=row.left,
        difference=None if row.carried_on or row.stacks is None else row.difference,
        **_figures(row.figures),
    )


def _figures(figures: Figures) -> dict[str, int]:
    return {name: getattr(figures, name) for name in CashFigures.model_fields}
