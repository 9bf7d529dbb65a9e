from django.db import models

from rules_engine.room.button import Positions
from tables.models.table_games import TableGames
from tournaments.models import Event, Venue
from tournaments.models.documents import parsed
from tournaments.models.watched import Watched

MAX_TABLE_NUMBER = 9_999
MAX_RULING = 500
_NO_GAMES = TableGames()


class Table(models.Model):
    """A physical table. Tablets pair to it, and events borrow it."""

    venue = models.ForeignKey(Venue, on_delete=models.PROTECT, related_name="tables")
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["venue", "number"], name="table_numbers_are_unique")]


class EventRoom(Watched):
    """How the floor runs one event's tables."""

    event = models.OneToOneField(Event, primary_key=True, on_delete=models.PROTECT, related_name="room")
    table_size = models.PositiveSmallIntegerField()  # for tables that are added
    keep_open = models.PositiveSmallIntegerField(default=1)  # tables that stay open while entry does
    auto_accept = models.BooleanField(default=False)
    seed = models.BigIntegerField()  # a suggestion's draw is the same on every screen until it is acted on
    dismissed = models.CharField(max_length=16, blank=True)  # the table counts at which one was dismissed
    has_plan = models.BooleanField(default=False)  # a suggestion is open
    plan_tables = models.JSONField(default=list)  # the physical tables that it concerns, whose hands can change it
    clock_stands = models.BooleanField(default=False)  # the rulebook wants it stopped, for a halted table
    break_taken = models.PositiveIntegerField(null=True)  # the stage of the optional break that the floor chose to take
    bubble_declined = models.PositiveIntegerField(default=0)  # players left when hand for hand was turned down
    # For a rulebook's extra redraws. See `rules_engine.room.seating.Room`.
    most_players = models.PositiveIntegerField(default=0)
    redrawn_at = models.JSONField(default=list)


class EventTable(Watched):
    """A table that an event may use. While open it is on loan to that event alone, and owns the seats and hands."""

    class Mode(models.TextChoices):
        SEATS = "seats"
        ACTION = "action"

    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="tables")
    table = models.ForeignKey(Table, on_delete=models.PROTECT, related_name="loans")
    number = models.PositiveSmallIntegerField()  # the physical table's
    size = models.PositiveSmallIntegerField()
    blocked = models.JSONField(default=list)  # seat numbers
    break_order = models.PositiveSmallIntegerField()  # the lowest breaks first
    is_open = models.BooleanField(default=False)
    opened_at = models.DateTimeField(null=True)

    positions_data = models.JSONField(null=True)
    button_at = models.DateTimeField(null=True)  # when somebody last said where the button is
    hand_number = models.PositiveIntegerField(default=0)  # rises whenever the button moves; a tap names it
    mode = models.CharField(max_length=8, choices=Mode, default=Mode.SEATS)
    games_data = models.JSONField(null=True)  # only in mixed games
    stacks_stale = models.BooleanField(default=False)  # it is in action mode, and an untracked game has come up
    bots_at = models.DateTimeField(null=True, db_index=True)  # in a demo, when the bots next play here

    held = models.BooleanField(default=False)  # stopped by the floor
    vacated = models.JSONField(default=list)  # seats whose players went out, the latest last
    # These follow from the whole room. They are stored so that a tablet need not load it.
    halted = models.TextField(blank=True)  # the name of the seating rule that stops it
    halted_at = models.DateTimeField(null=True)
    button_wanted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "table"], name="a_table_once_an_event"),
            models.UniqueConstraint(fields=["table"], condition=models.Q(is_open=True), name="one_event_a_table"),
        ]

    @property
    def in_action_mode(self) -> bool:
        return self.mode == self.Mode.ACTION

    @property
    def games(self) -> TableGames:
        return parsed(TableGames, self.games_data) if self.games_data else _NO_GAMES

    @property
    def positions(self) -> Positions | None:
        return None if self.positions_data is None else Positions.from_json(self.positions_data)

    @positions.setter
    def positions(self, positions: Positions | None) -> None:
        self.positions_data = positions and positions.to_json()


class FloorCall(Watched):
    class Reason(models.TextChoices):
        RULING = "ruling", "A ruling"
        APPEAL = "appeal", "An appeal"
        INTENT = "intent", "An appeal on what a player meant"
        CHIPS = "chips", "Chips or change"
        CARDS = "cards", "New cards"
        OTHER = "other", "Something else"

    table = models.ForeignKey(EventTable, on_delete=models.PROTECT, related_name="calls")
    reason = models.CharField(max_length=16, choices=Reason)
    at = models.DateTimeField()
    answered_at = models.DateTimeField(null=True)
    ruling = models.CharField(max_length=MAX_RULING, blank=True)

    @property
    def is_appeal(self) -> bool:
        return self.reason in (self.Reason.APPEAL, self.Reason.INTENT)
