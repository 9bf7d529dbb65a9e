"""Software that knows an organisation's events only from webhooks, applied in order."""

import json

from tables.api.answers import entry as api_entry
from tables.api.views.webhooks import MESSAGES
from tables.models import Webhook
from tables.webhooks import wording
from tables.webhooks.kinds import Subject
from tests.webhooks.receiver import add
from tournaments.models import Entry, Event


def taken(webhook_id):
    """The waiting messages as they would be sent, each checked against the reference."""
    webhook = Webhook.objects.get(pk=webhook_id)
    messages = [json.loads(wording.body(webhook, delivery)) for delivery in webhook.in_line]
    webhook.deliveries.all().delete()
    for message in messages:
        assert MESSAGES[message["type"]][0].model_validate(message).model_dump(mode="json") == message
    return messages


class Follower:
    """It starts from what the API says, as the manual advises."""

    def __init__(self, night, subjects=tuple(Subject)):
        self.venue, self.subjects, self.kinds = night.venue, subjects, set()
        self.pk = add(night, subjects=subjects, in_full=True)
        self.entries, self.statuses = self._entries(), self._statuses()
        self.clocks, self.results = {}, {event.code: _results(event) for event in self.venue.events.all()}

    def _entries(self):
        found = api_entry.of_entries(list(Entry.objects.filter(event__venue=self.venue).select_related("player")))
        return {entry.id: entry.model_dump() for entry in found}

    def _statuses(self):
        return dict(self.venue.events.values_list("code", "status"))

    def apply(self, kind, data):
        self.kinds.add(kind)
        code = data.get("event", {}).get("code")
        if kind.startswith("event."):
            self.statuses[code] = data["event"]["status"]
        if kind in ("event.reopened", "event.cancelled"):
            self.results.pop(code, None)
            for entry in self.entries.values():
                if entry["event"] == code:
                    entry["place"] = None
        if "entry" in data:
            self.entries[data["entry"]["id"]] = data["entry"] | {"event": code}
        for one in data.get("places") or data.get("results") or ():
            self.entries.setdefault(one["entry"], {}).update(place=one["place"], event=code)
        if "results" in data:
            self.results[code] = {(one["entry"], one["place"], one["prize"]) for one in data["results"]}
        if "clock" in data:
            self.clocks[code] = data["clock"]
        for entry in self.entries.values():
            if "merged" in data and entry.get("player") == data["merged"]:
                entry["player"] = data["player"]["id"]

    def check(self):
        for message in taken(self.pk):
            self.apply(message["type"], message["data"])
        truth = self._entries()
        if Subject.BUSTS in self.subjects:
            assert _places(self.entries) == _places(truth)
        if self.subjects != tuple(Subject):
            return
        assert _standing(self.entries) == _standing(truth)
        for event in self.venue.events.all():
            assert self.statuses.get(event.code, Event.Status.SIGN_UP) == event.status
            assert self.results.get(event.code, set()) == _results(event)
            if (clock := self.clocks.get(event.code)) and event.is_running:
                ends_at = event.clock.starts_at(event.announced_stage + 1)
                assert clock["ends_at"] == (ends_at and ends_at.isoformat().replace("+00:00", "Z"))


def _results(event):
    return set(event.entries.exclude(place=None).values_list("pk", "place", "prize"))


def _places(entries):
    return {pk: entry["place"] for pk, entry in entries.items() if entry["place"]}


def _standing(entries):
    return {pk: [entry[name] for name in ("event", "player", "status", "paid")] for pk, entry in entries.items()}
