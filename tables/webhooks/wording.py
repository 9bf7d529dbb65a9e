"""A stored message as it is sent. Its figures are those of its time, and its names are read now."""

import json
from datetime import UTC

from tables.models import Delivery, Webhook
from tables.webhooks.states import Data
from tournaments.entries.selectors import field
from tournaments.models import Event, Player
from tournaments.publicity import selectors as publicity
from tournaments.publicity.selectors import Choices


def body(receiver: Webhook, delivery: Delivery) -> str:
    """`tables/api/answers/webhooks.py` describes it."""
    choices = publicity.EVERYTHING if receiver.in_full else publicity.of_venue(receiver.venue_id)
    data = {"venue": receiver.venue.code, **delivery.data}
    if "event" in data:
        data |= _of_event(delivery.data, choices)
    if "player" in data:
        name = Player.objects.filter(pk=data["player"]).values_list("name", flat=True).first()
        data["player"] = {"id": data["player"], "name": None if name is None else choices.word(name)}
    if "places" in data:
        data["places"] = [{"entry": pk, "place": place} for pk, place in data["places"]]
    timestamp = delivery.at.astimezone(UTC).isoformat().replace("+00:00", "Z")
    return json.dumps({"type": delivery.kind, "timestamp": timestamp, "data": data}, separators=(",", ":"))


def _of_event(stored: Data, choices: Choices) -> Data:
    event = dict(stored["event"])
    event["name"] = Event.objects.filter(pk=event.pop("id")).values_list("name", flat=True).first() or ""
    data: Data = {"event": event}
    if entry := stored.get("entry"):
        data["entry"] = entry | _who([entry["id"]], choices)[entry["id"]]
    if results := stored.get("results"):
        who = _who([result["entry"] for result in results], choices)
        data["results"] = [
            result | who[result["entry"]] | ({"prize": None} if result["in_deal"] and not choices.shares else {})
            for result in results
        ]
    return data


def _who(entry_ids: list[int], choices: Choices) -> dict[int, Data]:
    entries = field.by_ids(entry_ids)
    namings = {event_id: publicity.naming(event_id, choices) for event_id in {entry.event_id for entry in entries}}
    return {entry.pk: {"player": entry.player_id, "name": namings[entry.event_id].of(entry.name)} for entry in entries}
