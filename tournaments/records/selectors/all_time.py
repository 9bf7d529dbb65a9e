"""Every player's totals, in the order that the reader has asked for."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from django.db.models import Q

from rules_engine import records
from rules_engine.records import Counts, Finish, Money
from tournaments.core.names import search_form
from tournaments.models import Entry, PastResult, Player, Venue
from tournaments.records.selectors.outings import outings
from tournaments.records.selectors.scope import ALL_TIME, Scope


class Column(StrEnum):
    """Each is named after its field of `Counts` or `Money`."""

    NIGHTS = auto()
    WINS = auto()
    CASHES = auto()
    KNOCKOUTS = auto()
    SPENT = auto()
    WON = auto()
    PROFIT = auto()

    @property
    def is_money(self) -> bool:
        return self in Money._fields


@dataclass(frozen=True)
class Totals:
    player: int
    name: str
    search_name: str
    counts: Counts
    money: Money

    def figure(self, column: Column) -> int | None:
        figure: int | None = getattr(self.money if column.is_money else self.counts, column)
        return figure


@dataclass(frozen=True)
class AllTime:
    rows: list[Totals]  # by name
    nights: int
    columns: list[Column]  # without those that would be empty for everybody
    without_money: list[Venue]  # whose nights count, but whose money is hidden or in another currency
    is_partial: bool  # the money of some imported results is not known
    has_hidden_shares: bool

    def ordered(self, column: Column | None, *, backwards: bool = False) -> list[Totals]:
        """The most first, or by name with no column. Whoever has no figure comes last either way."""
        if column is None:
            return self.rows[::-1] if backwards else self.rows

        def order(row: Totals) -> tuple[int, ...]:
            figure = row.figure(column)
            return figure is None, (figure or 0) * (1 if backwards else -1), -row.counts.wins, -row.counts.cashes

        return sorted(self.rows, key=order)


def all_time(scope: Scope, reader: int | None = None) -> AllTime:
    """Its money is in the currency of the venue whose page it is. The player who reads it sees their name in full."""
    home, found = scope.home, outings(scope)
    added = {pk for pk in scope.with_money if scope.venues[pk].currency == home.currency}
    played: dict[int, list[Finish]] = defaultdict(list)
    priced: dict[int, list[Finish]] = defaultdict(list)
    for night, player, finish, _ in found:
        played[player].append(finish)
        if night.venue.pk in added:
            priced[player].append(finish)
    names = _names(scope, reader)
    rows = [
        Totals(pk, name, search_name, records.counts(played[pk]), records.money(priced[pk]))
        for pk, name, search_name in sorted(names, key=lambda row: (not row[2], row[2], row[0]))
        if pk in played
    ]
    columns = _columns(rows)
    has_money = any(column.is_money for column in columns)
    left_out = {one.night.venue.pk for one in found} - added if has_money else set()
    counted = [one for one in found if one.night.venue.pk in added] if has_money else []
    return AllTime(
        rows=rows,
        nights=len({one.night.key for one in found}),
        columns=columns,
        without_money=[scope.venues[pk] for pk in sorted(left_out)],
        is_partial=any(one.finish.profit is None and not one.is_hidden_share for one in counted),
        has_hidden_shares=any(one.is_hidden_share for one in counted),
    )


def short_names(scope: Scope) -> dict[int, str]:
    """By player. They are numbered over all time, so that a player reads the same whatever the dates."""
    always = replace(scope, span=ALL_TIME)
    placed = Entry.objects.filter(event__in=always.events()).exclude(entered_at=None).values("player")
    imported = PastResult.objects.filter(night__in=always.past_nights()).values("player")
    listed = Player.objects.filter(Q(pk__in=placed) | Q(pk__in=imported)).order_by("pk")
    return scope.choices.told_apart(dict(listed.values_list("pk", "name")))


def _names(scope: Scope, reader: int | None) -> list[tuple[int, str, str]]:
    """Each player's id, name and search name. A shortened name is searched and sorted as it is shown."""
    players = Player.objects.filter(organisation=scope.home.organisation_id)
    names = list(players.values_list("pk", "name", "search_name"))
    if not scope.choices.shortens:
        return names
    short = short_names(scope)
    shown = ((pk, name if pk == reader else short.get(pk) or scope.choices.word(name), key) for pk, name, key in names)
    return [(pk, name, key and search_form(name)) for pk, name, key in shown]


def _columns(rows: list[Totals]) -> list[Column]:
    used = {Column.NIGHTS, Column.WINS, *(column for column in Column if any(row.figure(column) for row in rows))}
    if any(column.is_money for column in used):
        used |= {column for column in Column if column.is_money and any(row.figure(column) == 0 for row in rows)}
    return [column for column in Column if column in used]
