"""What the door knows of an entry. Its doubts are for staff, and are never shown to a phone."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from django.db.models import QuerySet

from tournaments.core.names import name_key
from tournaments.days.selectors import across
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Player, sql
from tournaments.players.selectors import players
from tournaments.tokens import fingerprint

_BARRED = """
    SELECT player.id, player.name, alias.name FROM tournaments_ban ban
    JOIN tournaments_player player ON player.id = ban.player_id
    LEFT JOIN tournaments_alias alias ON alias.player_id = player.id
    WHERE player.organisation_id = %s AND (ban.ends_at IS NULL OR ban.ends_at > %s)
"""


class Doubt(StrEnum):
    BARRED = auto()
    EMPLOYEE = auto()
    NAMESAKE = auto()  # has the name of a barred player, and may be them
    UNCHECKED = auto()  # went to a table without passing the desk


@dataclass(frozen=True)
class Flag:
    entry: Entry
    doubt: Doubt


class Barred:
    """An organisation's barred players, by every name that they have had."""

    def __init__(self, organisation_id: int, now: datetime) -> None:
        self.ids: set[int] = set()
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for player_id, *names in sql.values(_BARRED, organisation_id, now):
            self.ids.add(player_id)
            for name in filter(None, names):
                self._by_name[name_key(name)].add(player_id)

    def named(self, name: str) -> set[int]:
        return self._by_name.get(name_key(name), set())

    def may_stop_anybody(self, event: Event) -> bool:
        return bool(self.ids) or not event.rulebook.entries.employees_may_play

    def doubt(self, event: Event, player: Player) -> Doubt | None:
        return self.doubt_from(event, player.pk, player.name, is_employee=player.employee)

    def doubt_from(self, event: Event, player_id: int, name: str, *, is_employee: bool) -> Doubt | None:
        if player_id in self.ids:
            return Doubt.BARRED
        if is_employee and not event.rulebook.entries.employees_may_play:
            return Doubt.EMPLOYEE
        return Doubt.NAMESAKE if self.named(name) else None


def doubt_about(event: Event, entry: Entry, now: datetime) -> Doubt | None:
    """What keeps the entry from a seat until the desk has looked."""
    return None if entry.vetted else Barred(event.venue.organisation_id, now).doubt(event, entry.player)


def stopped(event: Event, among: QuerySet[Entry], now: datetime) -> list[Flag]:
    """Those who get no seat until the desk has looked."""
    barred = Barred(event.venue.organisation_id, now)
    return _stopped(event, among, barred) if barred.may_stop_anybody(event) else []


def _stopped(event: Event, among: QuerySet[Entry], barred: Barred) -> list[Flag]:
    # Of a festival's thousands, only the few in doubt are worth reading whole.
    unvetted = among.filter(vetted=False).values_list("pk", "player", "player__name", "player__employee")
    doubts = {
        pk: doubt
        for pk, player_id, name, is_employee in unvetted
        if (doubt := barred.doubt_from(event, player_id, name, is_employee=is_employee))
    }
    return [Flag(entry, doubts[entry.pk]) for entry in among.filter(pk__in=doubts).select_related("player")]


def turned_away(event: Event, now: datetime) -> list[int]:
    """The ids of the waiting entries that the house would not seat. A namesake is called like anybody else."""
    barred = Barred(event.venue.organisation_id, now)
    flags = _stopped(event, field.waitlist(event), barred) if barred.may_stop_anybody(event) else []
    return [one.entry.pk for one in flags if one.doubt != Doubt.NAMESAKE] + _kept_out_by_other_days(event)


def _kept_out_by_other_days(event: Event) -> list[int]:
    """Somebody who is playing in another flight is called only to one that has not started."""
    if event.tournament_id is None:
        return []
    waiting = dict(field.waitlist(event).values_list("player", "pk"))
    return [waiting[player_id] for player_id in across.bars(event, waiting, to_a_seat=event.is_running)]


def next_in_line(event: Event, now: datetime) -> QuerySet[Entry]:
    return field.waitlist(event).exclude(pk__in=turned_away(event, now))


def flags(event: Event, now: datetime) -> list[Flag]:
    if event.is_over:
        return []
    found = stopped(event, field.entries(event).filter(status__in=Entry.LIVE), now)
    if players.declarations(event, None):
        arrived = field.in_play(event).filter(vetted=False, checked_in_at__isnull=False)
        others = arrived.exclude(pk__in=[flag.entry.pk for flag in found])
        found += [Flag(entry, Doubt.UNCHECKED) for entry in others if unanswered(event, entry)]
    return found


def unanswered(event: Event, entry: Entry) -> dict[str, str]:
    """The house's questions about this player. A guest whose host is named has answered the one on membership."""
    return players.declarations(event, entry.player, has_host=entry.host_id is not None)


def offer_key(event: Event) -> str:
    """Names what somebody who signs up agrees to pay, and when to come."""
    return fingerprint(event.price, event.venue.currency, int(event.starts_at.timestamp()) // 60)
