"""The period that a league's page is about, and the ways to its others."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from rules_engine.leagues.league import Period
from tournaments.models import League


@dataclass(frozen=True)
class PeriodTab:
    key: str
    label: str
    is_current: bool


@dataclass(frozen=True)
class Seasons:
    tabs: list[PeriodTab]
    other_years: list[int]


class LeaguePage(TypedDict):
    league: League
    period: Period
    seasons: Seasons


def league_page(league: League, period: Period, others: Iterable[Period]) -> LeaguePage:
    in_year = [Period(period.year, quarter) for quarter in (1, 2, 3, 4, 0)]
    tabs = [PeriodTab(one.key, f"Q{one.quarter}" if one.quarter else one.label, one == period) for one in in_year]
    years = sorted({one.year for one in others} - {period.year}, reverse=True)
    return LeaguePage(league=league, period=period, seasons=Seasons(tabs, years))
