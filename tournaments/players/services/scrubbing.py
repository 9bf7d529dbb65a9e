"""Taking a player's names and email addresses out of what staff typed, and out of the stored answers to taps."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet

from tournaments.core.change import Change
from tournaments.models import Action, Alias, Entry, Event, LogEntry, Player, Request, Staff
from tournaments.players import mentions
from tournaments.players.particulars import Particulars


@dataclass(frozen=True)
class _Column:
    """The others are lookups from the model: its organisation, its event, and the players whom a row is about."""

    model: str
    name: str
    organisation: str
    event: str = ""
    about: str = ""
    record: str = ""  # the one player on whose record it was written, outside any event

    @classmethod
    def of_event(cls, model: str, name: str, event: str, about: str = "") -> "_Column":
        return cls(model, name, f"{event}__venue__organisation", event, about)


_COLUMNS = (
    _Column("tournaments.Request", "message", "venue__organisation", about="logged__entries__player"),
    _Column("tournaments.LogEntry", "reason", "venue__organisation", "event", "entries__player", "data__player"),
    _Column("tournaments.Event", "announcement", "venue__organisation", "pk"),
    _Column("tournaments.SeriesPlan", "name", "first__venue__organisation"),
    _Column("tables.TickerMessage", "text", "venue__organisation"),
    _Column("tables.Webhook", "name", "venue__organisation"),
    _Column("tables.Sponsor", "name", "venue__organisation"),
    *(_Column("tournaments.Festival", name, "venue__organisation") for name in ("name", "description")),
    _Column("tournaments.Ban", "reason", "player__organisation", about="player"),
    _Column("tournaments.ErasureRequest", "reason", "venue__organisation", about="player"),
    *(_Column("tournaments.PastNight", name, "organisation") for name in ("title", "league_name", "season_name")),
    _Column("tournaments.Score", "title", "counted__night__organisation"),  # a copy of an imported night's
    _Column.of_event("tournaments.Penalty", "note", "entry__event", "entry__player"),
    _Column.of_event("tournaments.Penalty", "offence", "entry__event", "entry__player"),
    _Column.of_event("tournaments.Incident", "subject", "event", "penalty__entry__player"),
    _Column("tournaments.Score", "title", "league__organisation"),
    _Column("tournaments.Adjustment", "reason", "league__organisation", about="player", record="player"),
    _Column("tournaments.Season", "name", "league__organisation"),
    _Column("tournaments.SeasonPeriod", "name", "season__league__organisation"),
    _Column.of_event("tournaments.Statement", "text", "incident__event", "incident__penalty__entry__player"),
    _Column("tables.Television", "name", "venue__organisation"),
    _Column("tournaments.ApiToken", "name", "organisation"),
    _Column("tournaments.Staff", "name", "token__organisation"),  # a token's copies of its name, and no person's
    _Column.of_event("tables.FloorCall", "ruling", "table__event"),
    _Column.of_event("tables.Fact", "message", "table__event"),
    _Column.of_event("tables.Fact", "sent", "table__event"),
)
# Where a log entry's data holds sentences. Its other strings are codes.
_LOGGED_TEXT = {
    Action.OVERRULED: ("what", "why"),
    Action.WARNED: ("what",),
    Action.ANNOUNCED: ("text",),
    Action.CALL_ANSWERED: ("ruling",),
    Action.INCIDENT_OPENED: ("subject",),
    Action.INCIDENT_REPORTED: ("subject",),
    Action.PENALISED: ("offence",),
    Action.FORMAT_APPROVED: ("approval",),
}


def scrub(change: Change, player: Player) -> set[int]:
    """Returns the events whose text has changed."""
    search, events = _Search(player), set()
    records = {player.pk, *(logged.data["merged"] for logged in _merges(player))}
    for column in _COLUMNS:
        rows = apps.get_model(column.model)._default_manager.filter(**{column.organisation: player.organisation_id})
        written = rows.exclude(**{column.name: ""}).values_list("pk", column.name, column.event or "pk")
        for pk, text, owner in [row for row in written.iterator() if search.person.may_be_in(row[1])]:
            event = owner if column.event else None
            about = rows.filter(pk=pk).values_list(column.about, flat=True) if column.about else None
            if column.record and not event and rows.values_list(column.record, flat=True).get(pk=pk) in records:
                clean = search.cleaned_of_any_form(text)
            else:
                clean = search.cleaned(text, event, about)
            if clean != text:
                rows.filter(pk=pk).update(**{column.name: clean})
                events.add(event)
    for logged in LogEntry.objects.filter(venue__organisation=player.organisation_id, action__in=_LOGGED_TEXT):
        about = logged.entries.values_list("player", flat=True)
        if (data := search.cleaned_data(Action(logged.action), logged.data, logged.event_id, about)) != logged.data:
            logged.data = data
            logged.save(update_fields=["data"])
            events.add(logged.event_id)
    change.notes[:] = [(action, search.cleaned_data(action, data, None, None)) for action, data in change.notes]
    _drop_answers_with_lost_names(player)
    return {event for event in events if event}


class _Search:
    """Knows who else a name could mean in each event."""

    def __init__(self, player: Player) -> None:
        organisation, aliases = player.organisation_id, list(player.aliases.all())
        others = Player.objects.filter(organisation=organisation, erased=False).exclude(pk=player.pk)
        self.names = [
            *others.values_list("pk", "name"),
            *Alias.objects.filter(player__in=others).values_list("player", "name"),
        ]
        people = Staff.objects.filter(venue__organisation=organisation, token=None)
        self.staff = list(people.values_list("name", flat=True))
        numbered = Entry.objects.filter(player__in=others, namesake__gt=1).select_related("player")
        given = [Particulars.exported(player).full_name] if player.first_name or player.last_name else []
        self.person = mentions.Person(
            {player.name, *given, *(alias.name for alias in aliases)},
            {player.email, player.confirmed_email, *(alias.email for alias in aliases)},
            [*(name for _, name in self.names), *self.staff, *(entry.name for entry in numbered)],
        )
        self.names = [(pk, name) for pk, name in self.names if self.person.may_be_in(name)]
        self.namesakes = {pk for pk, name in self.names if mentions.spellings(name) & self.person.whole}
        self.player, self.entered = player.pk, set(player.entries.values_list("event", flat=True))
        # An entry leaves the earlier days of its tournament, where it may still be written about.
        self.entered.update(
            Event.objects.filter(tournament__events__entries__player=player).values_list("pk", flat=True)
        )
        self._forms: dict[int | None, set[mentions.Form]] = {None: self.person.whole}

    def cleaned(self, text: str, event: int | None, about: "QuerySet[Any, int] | None") -> str:
        if not self.person.may_be_in(text):
            return text
        if self.namesakes and about is not None and self.player not in about and self.namesakes.intersection(about):
            return text
        if event not in self._forms:
            self._forms[event] = self._forms_in(event)
        return self.person.removed_from(text, self._forms[event])

    def cleaned_of_any_form(self, text: str) -> str:
        return self.person.removed_from(text, self.person.whole | self.person.short, is_about_them=True)

    def cleaned_data(
        self, action: Action, data: dict[str, Any], event: int | None, about: "QuerySet[Any, int] | None"
    ) -> dict[str, Any]:
        return data | {
            key: self.cleaned(data[key], event, about) for key in _LOGGED_TEXT.get(action, ()) if key in data
        }

    def _forms_in(self, event: int | None) -> set[mentions.Form]:
        entered = Entry.objects.filter(Q(event=event) | Q(event__tournament__events=event or 0))
        there = set(entered.values_list("player", flat=True))
        names = [*self.staff, *(name for pk, name in self.names if pk in there)]
        shared = {form for name in names for form in mentions.spellings(name) | mentions.short_forms(name)}
        shared |= {(word,) for form in shared for word in form}
        if event in self.entered:
            return self.person.whole | (self.person.short - shared)
        return self.person.whole - shared


def _merges(player: Player) -> list[LogEntry]:
    """Into this record, or into one that is now part of it."""
    changes = LogEntry.objects.filter(venue__organisation=player.organisation_id, action=Action.PLAYER_CHANGED)
    records, found = {player.pk}, []
    for logged in changes.filter(data__has_key="merged").order_by("-pk"):
        if logged.data["player"] in records:
            records.add(logged.data["merged"])
            found.append(logged)
    return found


def _drop_answers_with_lost_names(player: Player) -> None:
    """A name from before a rename by release 0.1.0 cannot be searched for, so the answers that may hold it go."""
    renames = list(LogEntry.objects.filter(action=Action.RENAMED, entries__player=player).order_by("pk"))
    if renames and len(renames) + len(_merges(player)) > player.aliases.count():
        earlier = Request.objects.filter(venue__organisation=player.organisation_id, at__lte=renames[-1].at)
        earlier.filter(ok=False).update(message="That was refused.")
        theirs = Q(logged__entries__player=player) | Q(logged__data__player=player.pk)
        earlier.filter(theirs).update(message="That was done.")
