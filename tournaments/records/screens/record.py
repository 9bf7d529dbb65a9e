"""One player's record: their totals, their chart and their nights."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from django.core.paginator import Page, Paginator

from rules_engine import records
from rules_engine.records import Finish
from tournaments.models import Player
from tournaments.records.screens.amounts import amount, gain, tone
from tournaments.records.screens.chart import Chart, chart
from tournaments.records.screens.dates import Dates
from tournaments.records.selectors.outings import Night, Outing, outings
from tournaments.records.selectors.scope import Scope

PAGE = 50


@dataclass(frozen=True)
class Figure:
    label: str
    text: str
    tone: str = ""


@dataclass(frozen=True)
class NightLine:
    night: Night
    where: str  # the venue, if the player has nights at several
    finish: Finish
    profit: Figure
    details: list[str]


class RecordPage(TypedDict):
    player: Player
    dates: Dates
    counts: list[Figure]
    money: list[list[Figure]]  # for each currency
    chart: Chart | None
    lines: list[NightLine]
    page: "Page[Outing]"
    notes: list[str]


def record_page(scope: Scope, dates: Dates, player: Player, page_number: str | None) -> RecordPage:
    theirs = outings(scope, player.pk)
    counts = records.counts([one.finish for one in theirs])
    by_currency = _with_money(theirs, scope.home.currency)
    has_venues = len({one.night.venue.pk for one in theirs}) > 1
    page = Paginator(theirs[::-1], PAGE).get_page(page_number)
    unknown = sum(one.finish.profit is None for one in theirs) if by_currency else 0
    left_out = f"The profit leaves out {unknown:,} night{'s' * (unknown > 1)} whose money is not known or not shown."
    return RecordPage(
        player=player,
        dates=dates,
        counts=[Figure(name.capitalize(), f"{number:,}") for name, number in counts._asdict().items()],
        money=[_money(finishes, currency) for currency, finishes in by_currency.items()],
        chart=chart(theirs, next(iter(by_currency), scope.home.currency)),
        lines=[_line(one, names_venue=has_venues) for one in page],
        page=page,
        notes=[left_out] * bool(unknown),
    )


def _with_money(theirs: Sequence[Outing], first: str) -> dict[str, list[Finish]]:
    """By currency, without any in which nothing was spent or won."""
    found = defaultdict(list)
    for one in sorted(theirs, key=lambda one: one.night.venue.currency != first):
        found[one.night.venue.currency].append(one.finish)
    return {currency: finishes for currency, finishes in found.items() if any(records.money(finishes))}


def _money(finishes: list[Finish], currency: str) -> list[Figure]:
    spent, won, profit = records.money(finishes)
    return [Figure("Spent", amount(spent, currency)), Figure("Won", amount(won, currency)), _profit(profit, currency)]


def _profit(cents: int | None, currency: str) -> Figure:
    return Figure("Profit", gain(cents, currency), tone(cents))


def _line(outing: Outing, *, names_venue: bool) -> NightLine:
    night, finish = outing.night, outing.finish
    currency = night.venue.currency
    details = ["disqualified"] * finish.disqualified + ["did not play"] * (not finish.played)
    details += ["abandoned"] * finish.abandoned
    amounts = (("spent", finish.spent), ("won", finish.won))
    details += [f"{what} {amount(cents, currency)}" for what, cents in amounts if cents]
    details += [f"{finish.knockouts:,} knockout{'s' * (finish.knockouts > 1)}"] * bool(finish.knockouts)
    profit = Figure("Profit", "Deal") if outing.is_hidden_share else _profit(finish.profit, currency)
    return NightLine(night, night.venue.name * names_venue, finish, profit, details)
