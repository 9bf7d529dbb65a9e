"""The money of a night, by player, from each kind of night that a league can score."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

from rules_engine.leagues.given import Money
from rules_engine.leagues.night_money import Line, by_player
from tournaments.entries.selectors import field
from tournaments.imports.results import ResultRow, usual_buy_in
from tournaments.models import Event, PastImport, PastNight, PastResult, Payment
from tournaments.money.cents import to_units


def of_event(event: Event) -> dict[int, Money]:
    """One that has finished. What the house paid for a guest is in the money taken, and not in what they spent."""
    taken, spent, bought = 0, Counter[int](), Counter[tuple[int, str]]()
    for payment in field.counted_payments(event).filter(reverses=None, reversal=None):
        cents = payment.total - payment.bounty
        taken += cents
        spent[payment.entry_id] += 0 if payment.complimentary else cents
        bought[payment.entry_id, payment.kind] += 1
    currency = event.venue.currency
    lines = [
        Line(
            entry.player_id,
            spent=to_units(spent[entry.pk], currency),
            prize=to_units(entry.prize or 0, currency),
            bounties=to_units(entry.bounties or 0, currency),
            rebuys=bought[entry.pk, Payment.Kind.REBUY],
            add_ons=bought[entry.pk, Payment.Kind.ADD_ON],
        )
        for entry in event.entries.exclude(place=None)
    ]
    return by_player(lines, len(lines), taken=to_units(taken, currency))


def of_past_night(night: PastNight, results: Sequence[PastResult]) -> dict[int, Money]:
    """History stores 0 for rebuys and bounties that a sheet does not mention, so a sheet with no money has neither."""

    def units(cents: int | None) -> Decimal | None:
        return None if cents is None else to_units(cents, night.venue.currency)

    is_save = night.imported.kind == PastImport.Kind.SAVES
    has_purchases = is_save or any(one.spent is not None or one.rebuys or one.add_ons for one in results)
    has_bounties = is_save or any(one.prize is not None or one.bounties_won for one in results)
    lines = [
        Line(
            one.player_id,
            spent=units(one.spent),
            prize=units(one.prize),
            bounties=units(one.bounties_won) if has_bounties else None,
            rebuys=one.rebuys if has_purchases else None,
            add_ons=one.add_ons if has_purchases else None,
        )
        for one in results
    ]
    return by_player(lines, night.entries, pool=units(night.pool))


def of_rows(rows: Sequence[ResultRow], players: Mapping[int, int]) -> dict[int, Money]:
    """One night of a league's own import. Where the night has money, an empty cell is nothing won or bought."""
    has_prizes = any(row.prize is not None for row in rows)
    has_bounties = has_prizes or any(row.bounties is not None for row in rows)
    has_purchases = any(value is not None for row in rows for value in (row.buy_in, row.spent, row.rebuys, row.add_ons))
    usual = usual_buy_in(rows)

    def spent(row: ResultRow) -> Decimal | None:
        if row.spent is not None or row.rebuys or row.add_ons:  # nothing gives the price of those
            return row.spent
        return usual if row.buy_in is None else row.buy_in

    lines = [
        Line(
            players[row.row],
            spent=spent(row),
            prize=(row.prize or Decimal()) if has_prizes else None,
            bounties=(row.bounties or Decimal()) if has_bounties else None,
            rebuys=(row.rebuys or 0) if has_purchases else None,
            add_ons=(row.add_ons or 0) if has_purchases else None,
        )
        for row in rows
    ]
    return by_player(lines, rows[0].entries)
