"""The editors of a payout table and its prize plan, for an event or for a rulebook."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from django.forms import BaseForm

from rules_engine.prizes.payouts import PayoutTable
from rules_engine.prizes.prize_plan import PrizePlan
from rules_engine.rules.rulebook import Rulebook
from tournaments.core.screens.forms import EditPage

MOST_PRIZES_SHOWN = 60


class BandRow(NamedTuple):
    min_entries: int
    shares: str


class PayoutRows(TypedDict):
    bands: list[BandRow]
    counted: str  # what the size of the field is counted in
    has_plan: bool  # there is more to the prizes than the table
    pool: int
    prizes: Sequence[int]


class PayoutsPage(PayoutRows, EditPage):
    unused_table: str  # how the pool is shared instead
    plan_form: BaseForm
    plan_seen: str
    plan_action: str


def payout_rows(
    table: PayoutTable, plan: PrizePlan, rulebook: Rulebook, pool: int = 0, prizes: Sequence[int] = ()
) -> PayoutRows:
    return PayoutRows(
        bands=[
            BandRow(band.min_entries, ", ".join(f"{share.normalize():f}" for share in band.percent))
            for band in table.bands
        ],
        counted="players" if rulebook.money.field_counts == "people" else "entries",
        has_plan=plan.method != "table" or any((plan.guarantee, plan.added, plan.gifts)),
        pool=pool,
        prizes=prizes[:MOST_PRIZES_SHOWN],
    )
