import json
from typing import Any

from django.db import models
from django.utils.datastructures import MultiValueDict

from tables.models.table import EventTable
from tournaments.models import Staff


class Fact(models.Model):
    """Something that a tablet has reported. It stays unsettled, and listed, until it is entered or withdrawn."""

    class Kind(models.TextChoices):
        STREET = "street"  # or, between hands, the deal
        CALLED = "called"
        BET = "bet"
        ALL_IN = "all-in"
        ALL_FOLD = "all-fold"
        LOST = "lost"
        WON = "won"
        SIDE_POT = "side-pot"

        # Each of these is the end of a table's route, and takes that route's values.
        NEXT_HAND = "next-hand"
        BUTTON = "button"
        PRESENCE = "presence"
        BUST = "bust"
        UNDO_BUST = "undo"
        STILL_IN = "still-in"
        COUNT = "count"
        MODE = "mode"
        GAME = "game"
        BUY = "buy"
        RECEIPTS = "receipts"
        LEAVE = "leave"
        GIVE_UP = "give-up"
        PENALISE = "penalise"
        BAG = "bag"
        CALL_FLOOR = "call-floor"
        END_CALL = "end-call"
        CASH_HAND = "cash/deal"
        CASH_BUTTON = "cash/button"
        BUY_IN = "cash/buy-in"
        TOP_UP = "cash/top-up"
        CASH_OUT = "cash/cash-out"
        SIT_OUT = "cash/sit-out"
        POST = "cash/post"
        CASH_MOVE = "cash/move"

        # These are about another fact.
        TAKE_BACK = "take-back"
        RETRY = "retry"
        DISMISS = "dismiss"
        DISMISS_ALL = "dismiss-all"
        DROP_HAND = "drop-hand"
        REOPEN = "reopen"

    class Status(models.TextChoices):
        WAITING = "waiting"  # for its turn, or behind one that was refused
        REFUSED = "refused"
        ENTERED = "entered"
        WITHDRAWN = "withdrawn"  # undone, corrected or dismissed

    key = models.CharField(max_length=64, unique=True)
    table = models.ForeignKey(EventTable, on_delete=models.CASCADE, related_name="facts", db_index=False)
    tablet = models.CharField(max_length=64)  # a name that the browser gave itself
    place = models.BigIntegerField()  # in that tablet's order
    rank = models.IntegerField(default=0)  # below nothing for one that was added in front of another
    kind = models.CharField(max_length=16)
    sent = models.TextField()  # as JSON, a list for each name. It is text so that an erased name can be found in it
    made_at = models.DateTimeField(db_index=True)
    is_late = models.BooleanField(default=False)  # its tablet was out of touch

    staff = models.ForeignKey(Staff, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    device = models.CharField(max_length=40, blank=True)
    is_floor = models.BooleanField(default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    holds = models.BooleanField(default=False)  # while it is unsettled, later facts may have to wait for it
    message = models.TextField(blank=True)  # why it was refused
    rule = models.TextField(blank=True)
    remedy = models.CharField(max_length=16, blank=True)
    entered_at = models.DateTimeField(null=True)
    done = models.JSONField(default=dict)  # what taking it back needs

    class Meta:
        indexes = [models.Index(fields=["table", "status", "entered_at"])]

    @property
    def values(self) -> dict[str, list[str]]:
        values: dict[str, list[str]] = json.loads(self.sent)
        return values

    @values.setter
    def values(self, values: dict[str, Any]) -> None:
        self.sent = json.dumps(values, ensure_ascii=False)

    @property
    def as_form(self) -> "MultiValueDict[str, Any]":
        """For an input to read."""
        return MultiValueDict(json.loads(self.sent))

    def value(self, name: str) -> str:
        return (self.values.get(name) or [""])[-1]

    def numbers(self, name: str) -> list[int]:
        """Leaves out whatever is not one. The fact's input refuses that when its turn comes."""
        return [
            int(text) for text in self.values.get(name, ()) if text.isascii() and text.isdecimal() and len(text) < 16
        ]

    @property
    def is_unsettled(self) -> bool:
        return self.status in UNSETTLED


UNSETTLED = (Fact.Status.WAITING, Fact.Status.REFUSED)
