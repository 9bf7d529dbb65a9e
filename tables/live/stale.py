"""Which sources a change has left out of date, from the rows that it wrote."""

from collections.abc import Sequence

from tables.core.routine import is_routine
from tables.models import (
    EventRoom,
    EventTable,
    FloorCall,
    Hand,
    Move,
    Outage,
    PhoneClaim,
    PlayerReport,
    Seat,
    SidePanels,
    SoundFile,
    Speaker,
    Sponsor,
    Television,
    TickerMessage,
)
from tournaments.core import sources
from tournaments.core.live import Stale
from tournaments.models import (
    Adjustment,
    Alias,
    Bag,
    Ban,
    CashedSeat,
    ChipChange,
    Day,
    Drum,
    Entry,
    Envelope,
    Event,
    Festival,
    Incident,
    Kitty,
    League,
    LogEntry,
    Look,
    Payment,
    Payout,
    Penalty,
    Player,
    Publicity,
    Redemption,
    Satellite,
    Score,
    Season,
    Slip,
    Ticket,
    Tournament,
    Transfer,
    Venue,
)
from tournaments.models.event import CLOCK_FIELDS, STAGE_FIELDS, TERMS_FIELDS
from tournaments.models.sql import Select, in_batches, values_among
from tournaments.models.watched import Write

_ENTRIES = """
    SELECT entry.id, entry.event_id, entry.player_id, seat.table_id FROM tournaments_entry entry
    LEFT JOIN tables_seat seat ON seat.entry_id = entry.id WHERE entry.id IN ({})
"""
_MOVED_FROM = "SELECT event_id, from_table FROM tables_move WHERE entry_id IN ({})"
_LOANS = Select(EventTable, "id IN ({})")
_DEALING = Select(EventTable, "id IN (SELECT table_id FROM tables_hand WHERE id IN ({}))")


def after(written: Sequence[Write]) -> Stale:
    finding = _Finding()
    for write in written:
        finding.add(write)
    finding.look_up()
    if all(map(is_routine, written)):
        # Only the table is waiting on it. The hubs' sweep finds the rest, so a busy room is not redrawn for each hand.
        return Stale(finding.at_tables, finding.sources, set())
    return Stale(finding.at_tables | finding.sources, set(), finding.unsettled())


class _Finding:
    """Gathers what the rows name, and then asks for the rest in a query for each kind."""

    def __init__(self) -> None:
        self.sources: set[str] = set()
        self.at_tables: set[str] = set()
        self.entries: set[int] = set()  # shown on a phone, and at a seat
        self.in_field: set[int] = set()  # those of the entries whose place or money may have changed
        self.reseated: set[int] = set()
        self.hands: set[int] = set()
        self.dealt_in: set[int | None] = set()  # the hands of the seats, which may be at other tables
        self.loans: dict[int, EventTable | None] = {}
        self.rearranged: set[int] = set()  # those of the loans at which more than play has happened
        self.numbered: set[tuple[int, int]] = set()  # an event's id, and the number of one of its tables
        self.renamed: set[int] = set()
        self.known_at_doors: set[int] = set()  # players with a ban or an earlier name
        self.welcome_changed: set[int] = set()  # players who may have been passed over on a waitlist
        self.lent: set[int] = set()  # events that may have taken a table, or given one back
        self.in_tournaments: set[int] = set()  # flights and days whose bags or plans have changed

    def add(self, write: Write) -> None:
        routine = is_routine(write)
        match row := write.row:
            case Hand():
                self.hands.add(row.pk)
                self.at_tables.add(sources.hand(row.table.table_id))
                if not write.only("taps", "version"):
                    self.loans[row.table_id] = row.table
            case Seat():
                self.loans.setdefault(row.table_id, None)
                self.dealt_in.add(row.hand_id)
                if not routine:
                    self.rearranged.add(row.table_id)
                    self.entries.add(row.entry_id)
                if write.fields is None:
                    self.reseated.add(row.entry_id)
            case Entry():
                self.entries.add(row.pk)
                self.sources.add(sources.player(row.event_id, row.player_id))  # it may have been deleted
                if write.is_new:
                    self.sources.add(sources.roll(row.event_id))
                if not routine:
                    self._in_event(row.event_id, sources.field(row.event_id))
                if write.includes("status", "queue_first", "number") and (row.queue_first or not write.is_new):
                    self.sources.add(sources.line(row.event_id))
            case Payment() | Payout() | ChipChange() | Envelope() if not routine:
                self.in_field.add(row.entry_id)
            case LogEntry(event_id=int(event_id)):
                if not routine:
                    self._in_event(event_id)
                if not write.is_new:  # it may be the answer to an outage, undone
                    self._in_event(event_id, sources.notices(event_id))
                if isinstance(row.data.get("table"), int):
                    self.numbered.add((event_id, row.data["table"]))
            case EventTable():
                self._loan(row, write)
            case Move():
                self.entries.add(row.entry_id)
                self.numbered |= {(row.event_id, row.from_table), (row.event_id, row.to_table)}
                self._in_event(row.event_id, sources.room(row.event_id))
            case EventRoom():
                self._in_event(row.event_id, sources.room(row.event_id))
            case FloorCall():
                self.loans[row.table_id] = row.table
                self._in_event(row.table.event_id, sources.notices(row.table.event_id))
            case Penalty() | PlayerReport():
                self.entries.add(row.entry_id)
                self._in_event(row.entry.event_id, sources.notices(row.entry.event_id))
            case PhoneClaim():
                self._in_event(row.entry.event_id, sources.notices(row.entry.event_id))
            case Incident() | Outage():
                self._in_event(row.event_id, sources.notices(row.event_id))
            case Transfer() | Kitty() | Drum():
                self._in_event(row.event_id, sources.field(row.event_id))
            case Bag():
                self.in_field.add(row.entry_id)
                self._in_event(row.event_id, sources.field(row.event_id), sources.bags(row.event_id))
                self.in_tournaments.add(row.event_id)
            case Day():
                self._in_event(row.event_id, sources.terms(row.event_id))
                self.in_tournaments.add(row.event_id)
            case CashedSeat():
                self.in_field.add(row.entry_id)
            case Slip():
                self._in_event(row.event_id)
            case Event():
                self._event(row, write)
            case _:
                self._outside_events(write)

    def _in_event(self, event_id: int, *names: str) -> None:
        self.sources |= {sources.activity(event_id), *names}

    def _event(self, event: Event, write: Write) -> None:
        if write.includes(*CLOCK_FIELDS):
            self._in_event(event.pk, sources.clock(event.pk))
        if write.includes(*STAGE_FIELDS):
            self._in_event(event.pk, sources.stage(event.pk))
        if write.includes(*TERMS_FIELDS):
            self._in_event(event.pk, sources.terms(event.pk), sources.venue(event.venue_id))

    def _loan(self, loan: EventTable, write: Write) -> None:
        if write.is_new and not loan.is_open:
            self._in_event(loan.event_id, sources.room(loan.event_id))
            return
        self.loans[loan.pk] = loan
        if not is_routine(write):
            self.rearranged.add(loan.pk)
        if write.is_new or "is_open" in (write.fields or ()):  # opening and closing a table both name the field
            self.lent.add(loan.event_id)
            self.at_tables |= {sources.table_access(loan.table_id), sources.hand(loan.table_id)}

    def _outside_events(self, write: Write) -> None:
        match row := write.row:
            case Player() if not write.is_new:
                self.sources |= {sources.person(row.pk), sources.doors(row.organisation_id)}
                if write.includes("name"):
                    self.renamed.add(row.pk)
                if write.includes("employee"):
                    self.welcome_changed.add(row.pk)
            case Ban() | Alias():
                self.known_at_doors.add(row.player_id)
                self.welcome_changed.add(row.player_id)
            case Ticket():
                self.sources.add(sources.person(row.holder_id))
                if write.includes("holder"):
                    entered = Entry.objects.filter(player=row.holder_id).values_list("event", flat=True)
                    self.sources.update(sources.player(event, row.holder_id) for event in entered)
            case Redemption():
                self.sources.add(sources.person(row.ticket.holder_id))
            case Satellite():
                self.sources.add(sources.venue(row.event.venue_id))  # a festival's page says what it enters
                holders = Ticket.objects.filter(satellite=row.pk).values_list("holder", flat=True)
                self.sources.update(map(sources.person, holders))
            case Venue():
                events = row.events.values_list("pk", flat=True)
                self.sources |= {sources.venue(row.pk), *map(sources.everything, events)}
            case Publicity():
                self.sources.add(sources.publicity(row.venue_id))
            case Television():
                self.sources.add(sources.television(row.pk))
                if row.venue_id and write.includes("venue"):
                    self.sources.add(sources.televisions(row.venue_id))
            case SoundFile():
                self.sources.add(sources.sound_files(row.venue_id))
            case Speaker():
                self.sources.add(sources.speaker(row.television_id))
            case Look():
                self.sources.add(sources.look(row.venue_id))
            case TickerMessage():
                self.sources.add(sources.ticker(row.venue_id))
            case Sponsor():
                self.sources.add(sources.sponsors(row.venue_id))
            case Tournament():
                self.sources |= {sources.tournament(row.pk), sources.venue(row.venue_id)}
            case Festival():
                self.sources |= {sources.festival(row.pk), sources.venue(row.venue_id)}
            case League():
                self.sources |= {sources.league(row.pk), sources.leagues(row.organisation_id)}
            case SidePanels():
                self.sources.add(sources.panels(row.venue_id))
            case Season() | Score() | Adjustment():
                self.sources.add(sources.league(row.league_id))

    def unsettled(self) -> set[int]:
        found = set[int]()
        if self.lent:
            seated = Event.objects.filter(status__in=(Event.Status.DRAWN, Event.Status.RUNNING))
            found = set(seated.filter(venue__events__in=self.lent).values_list("pk", flat=True)) - self.lent
        for ids in in_batches(self.welcome_changed):
            waiting = Entry.objects.filter(player__in=ids, status=Entry.Status.WAITING)
            found.update(waiting.values_list("event", flat=True))
        return found

    def look_up(self) -> None:
        for ids in in_batches(self.renamed):
            events = Entry.objects.filter(player__in=ids).values_list("event", flat=True)
            self.sources.update(map(sources.everything, events))
        for ids in in_batches(self.known_at_doors):
            organisations = Player.objects.filter(pk__in=ids).values_list("organisation", flat=True)
            self.sources.update(map(sources.doors, organisations))
        if self.in_tournaments:
            joined = Tournament.objects.filter(events__in=self.in_tournaments).values_list("pk", flat=True)
            self.sources.update(map(sources.tournament, joined))
        self._look_up_entries()
        self._look_up_tables()

    def _look_up_entries(self) -> None:
        for entry_id, event_id, player_id, loan_id in values_among(_ENTRIES, self.entries | self.in_field):
            self.sources.add(sources.player(event_id, player_id))
            if entry_id in self.in_field:
                self._in_event(event_id, sources.field(event_id))
            if loan_id:
                self.loans.setdefault(loan_id, None)
        # A table announces a move for as long as its player has the new seat.
        self.numbered.update(values_among(_MOVED_FROM, self.reseated))

    def _look_up_tables(self) -> None:
        loans = [loan for loan in self.loans.values() if loan]
        loans += _LOANS.among([pk for pk, loan in self.loans.items() if loan is None])
        loans += _DEALING.among([pk for pk in self.dealt_in - self.hands if pk])
        for loan in loans:
            self.at_tables.add(sources.table(loan.table_id))
            self.sources.add(sources.play(loan.event_id))
            if loan.pk in self.rearranged:
                self._in_event(loan.event_id, sources.room(loan.event_id))
        numbered = self.numbered - {(loan.event_id, loan.number) for loan in loans}
        for event_id in {event_id for event_id, _ in numbered}:
            numbers = [number for one, number in numbered if one == event_id]
            found = EventTable.objects.filter(event=event_id, number__in=numbers).values_list("table", flat=True)
            self.at_tables.update(map(sources.table, found))
        if self.lent:
            venues = Event.objects.filter(pk__in=self.lent).values_list("venue", flat=True)
            self.sources.update(map(sources.loans, venues))
