"""What every change leaves behind: a log entry, the outcome of its request, and new versions of the screens."""

from enum import StrEnum, auto

from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.staff import Staff
from tournaments.models.venue import Venue
from tournaments.models.watched import Watched

MAX_REASON = 200


class Action(StrEnum):
    """The names are stored, so they never change. `tables.history.actions` declares their words and their undo."""

    VENUE_EDITED = auto()
    LOOK_CHANGED = auto()
    STAFF_CHANGED = auto()
    TABLET_PAIRED = auto()
    TABLET_UNPAIRED = auto()
    DEALER_NAMED = auto()
    TELEVISION_PAIRED = auto()
    TELEVISION_UNPAIRED = auto()
    TELEVISION_RENAMED = auto()
    TELEVISION_SWITCHED = auto()
    PANELS_CHANGED = auto()
    TELEVISION_SOUND_SET = auto()
    SOUND_ADDED = auto()
    SOUND_REMOVED = auto()
    RULEBOOK_CHANGED = auto()
    LEAGUE_CHANGED = auto()
    PLAYER_CHANGED = auto()
    HISTORY_CHANGED = auto()
    PUBLICITY_CHANGED = auto()
    TICKER_CHANGED = auto()
    SPONSORS_CHANGED = auto()

    EVENT_CREATED = auto()
    EVENT_EDITED = auto()
    LATER_NIGHTS_EDITED = auto()
    EVENT_CANCELLED = auto()
    FINISHED = auto()
    ENTRY_CLOSED = auto()
    ENTRY_OPENED = auto()
    WAITLIST_EXTENDED = auto()
    FORMAT_APPROVED = auto()
    OVERRULED = auto()
    WARNED = auto()
    ANNOUNCED = auto()
    TIME_UP = auto()

    REGISTERED = auto()
    WAITLISTED = auto()
    INVITED = auto()
    CALLED = auto()
    CANCELLED = auto()
    LAPSE_DUE = auto()
    LAPSED = auto()
    LAPSE_WAIVED = auto()
    BURST_REMOVED = auto()
    BURST_KEPT = auto()
    ALTERNATES_RELEASED = auto()
    CHECKED_IN = auto()
    PAID = auto()
    PUT_ON_TAB = auto()
    FIELD_PAID = auto()
    REFUNDED = auto()
    PAYMENT_CARRIED = auto()
    BOUGHT = auto()
    BOUGHT_BACK = auto()
    CHIPS_VOIDED = auto()
    SALES_CLOSED = auto()
    SALES_OPENED = auto()
    RECEIPTS_SEEN = auto()
    PAID_OUT = auto()
    TRANSFERRED = auto()
    KITTY_GIVEN = auto()
    SETTLING_CHOSEN = auto()
    DEAL_MADE = auto()
    SLIP_WRITTEN = auto()
    RACED = auto()
    RECONCILED = auto()
    KNOCKOUT_CREDITED = auto()
    BOUNTY_CANCELLED = auto()
    ENVELOPES_CUT = auto()
    ENVELOPES_WITHDRAWN = auto()
    ENVELOPE_DRAWN = auto()
    ENVELOPE_RETURNED = auto()
    RENAMED = auto()
    PHONE_LINKED = auto()
    PHONE_CONNECTED = auto()
    VETTED = auto()
    PUT_FIRST = auto()
    HELD_SEAT_GIVEN = auto()
    TIME_GIVEN = auto()
    TAKEN_OVER = auto()

    TICKETS_NAMED = auto()
    TICKETS_GIVEN = auto()
    TICKET_ISSUED = auto()
    TICKET_WITHDRAWN = auto()
    TICKET_RESTORED = auto()
    TICKET_VOIDED = auto()
    TICKET_HANDED_OVER = auto()
    TICKET_RETURNED = auto()
    SEAT_CASHED = auto()

    CLOCK_STARTED = auto()
    CLOCK_PAUSED = auto()
    CLOCK_RESUMED = auto()
    CLOCK_SHIFTED = auto()
    CLOCK_JUMPED = auto()
    CLOCK_HELD = auto()
    CLOCK_RELEASED = auto()
    BREAK_TAKEN = auto()
    STAGE_BEGAN = auto()
    STRUCTURE_EDITED = auto()
    HAND_FOR_HAND = auto()
    HAND_FOR_HAND_ENDED = auto()
    OUTAGE = auto()
    OUTAGE_GIVEN_BACK = auto()
    OUTAGE_DISMISSED = auto()
    TIME_WENT_BACK = auto()
    TIME_WENT_BACK_SEEN = auto()

    DAY_DRAWN = auto()
    DAY_DRAW_WITHDRAWN = auto()
    DAY_RESEATED = auto()
    DAY_OPENED = auto()

    DRAWN = auto()
    SEATED = auto()
    MOVED = auto()
    BALANCED = auto()
    TABLE_BROKEN = auto()
    MERGED = auto()
    FINAL_TABLE = auto()
    PLAYING_DEALER = auto()
    PLAN_DISMISSED = auto()
    PLAN_RESTORED = auto()
    SEAT_LOCKED = auto()
    SEAT_UNLOCKED = auto()
    SEAT_BLOCKED = auto()
    SEAT_UNBLOCKED = auto()
    TABLE_HELD = auto()
    TABLE_RELEASED = auto()

    HIGH_CARD = auto()
    BUTTON_SET = auto()
    NEXT_HAND = auto()
    ARRIVED = auto()
    AWAY = auto()
    COUNTED = auto()
    TAPS_DISMISSED = auto()
    MODE_CHANGED = auto()
    RECOUNTED = auto()
    AWARD_UNDONE = auto()
    STACKS_CORRECTED = auto()
    FLOOR_CALLED = auto()
    CALL_ANSWERED = auto()

    PHONE_CLAIMED = auto()
    PHONE_APPROVED = auto()
    PHONE_CLAIM_CLOSED = auto()
    REPORT_MADE = auto()
    REPORT_APPROVED = auto()
    REPORT_CLOSED = auto()
    BUST_CLAIMED = auto()
    BUST_DENIED = auto()
    BUSTED = auto()
    REINSTATED = auto()
    BUSTS_REORDERED = auto()
    RESULTS_CORRECTED = auto()
    RESULT_ADDED = auto()
    RESULT_REMOVED = auto()

    LAST_HANDS = auto()
    PLAYED_ON = auto()
    BAGGED = auto()
    DAY_ENDED = auto()

    PENALISED = auto()
    PENALTY_ENDED = auto()
    CHIPS_FORFEITED = auto()
    POT_FORFEITED = auto()
    INCIDENT_OPENED = auto()
    INCIDENT_REPORTED = auto()

    GAME_OPENED = auto()
    GAME_ENDED = auto()
    TABLE_OPENED = auto()
    TABLE_CLOSED = auto()
    CALL_WITHDRAWN = auto()
    BOUGHT_IN = auto()
    TOPPED_UP = auto()
    CASHED_OUT = auto()
    MONEY_CORRECTED = auto()
    COLLECTION_CORRECTED = auto()
    SAT_OUT = auto()
    SAT_IN = auto()
    POSTING_CHOSEN = auto()
    SEAT_CHANGED = auto()

    UNDONE = auto()


class LogEntry(Watched):
    """An action's name and its data, worded when shown. It holds ids and never a player's name."""

    venue = models.ForeignKey(Venue, on_delete=models.PROTECT, related_name="+")
    event = models.ForeignKey(Event, null=True, on_delete=models.PROTECT, related_name="log")
    at = models.DateTimeField()
    action = models.CharField(max_length=32)
    data = models.JSONField(default=dict)
    entries = models.ManyToManyField(Entry, related_name="log")
    staff = models.ForeignKey(Staff, null=True, on_delete=models.PROTECT, related_name="+")
    device = models.CharField(max_length=40, blank=True)
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    # What followed from another entry in the same change is undone with it.
    cause = models.ForeignKey("self", null=True, on_delete=models.PROTECT, related_name="effects")
    undone = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["event", "-id"]), models.Index(fields=["event", "action", "-id"])]


class Request(models.Model):
    """The outcome of a request, kept under the key that the browser gave it, so that a retry acts once."""

    key = models.CharField(max_length=64, primary_key=True)
    venue = models.ForeignKey(Venue, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(db_index=True)
    paper = models.CharField(max_length=200, blank=True)  # the address of a receipt or slip that it made
    ok = models.BooleanField()
    message = models.TextField()
    rule = models.TextField(blank=True)
    logged = models.ForeignKey(LogEntry, null=True, on_delete=models.PROTECT, related_name="+")
    remedy = models.CharField(max_length=16, blank=True)


class Topic(models.Model):
    """The version of one live part of a screen."""

    name = models.CharField(max_length=64, primary_key=True)
    version = models.BigIntegerField()
