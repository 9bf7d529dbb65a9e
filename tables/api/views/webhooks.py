"""Lists the webhooks in the OpenAPI document. `tables.webhooks` sends them."""

from ninja import Router

from tables.api.answers import webhooks as says
from tables.webhooks.kinds import Kind

MESSAGES: dict[Kind, tuple[type[says.WebhookMessage], str]] = {
    Kind.ENTRY_CREATED: (says.EntryWebhook, "Somebody has a place, or is on the waitlist"),
    Kind.ENTRY_CALLED: (says.EntryWebhook, "An entry on the waitlist has been given a place"),
    Kind.ENTRY_CANCELLED: (says.EntryWebhook, "An entry has been cancelled"),
    Kind.ENTRY_RESTORED: (says.EntryWebhook, "A cancelled entry stands again"),
    Kind.ENTRY_MOVED: (says.EntryWebhook, "An entry has moved to another day of its tournament"),
    Kind.ENTRY_UPDATED: (says.EntryWebhook, "An entry has been paid or refunded, or its status has otherwise changed"),
    Kind.LEVEL_STARTED: (says.ClockWebhook, "The clock is in another level"),
    Kind.BREAK_STARTED: (says.ClockWebhook, "The clock is in a break"),
    Kind.CLOCK_PAUSED: (says.ClockWebhook, "The clock has stopped"),
    Kind.CLOCK_RESUMED: (says.ClockWebhook, "The clock runs again"),
    Kind.CLOCK_ADJUSTED: (says.ClockWebhook, "The level's time or amounts have changed"),
    Kind.ENTRY_BUSTED: (says.EntryWebhook, "A player is out"),
    Kind.ENTRY_REINSTATED: (says.EntryWebhook, "A bust has been taken back"),
    Kind.PLACES_CHANGED: (says.PlacesWebhook, "Players who were out already have other places"),
    Kind.EVENT_STARTED: (says.EventWebhook, "Play has started"),
    Kind.EVENT_BAGGED: (says.EventWebhook, "A day has ended, and play goes on in a later one"),
    Kind.EVENT_FINISHED: (says.ResultsWebhook, "An event has finished"),
    Kind.EVENT_CANCELLED: (says.EventWebhook, "An event has been cancelled"),
    Kind.EVENT_REOPENED: (says.EventWebhook, "An event is no longer over, and any results are void"),
    Kind.EVENT_UPDATED: (says.EventWebhook, "Seats have been drawn, or the draw or the start has been undone"),
    Kind.RESULTS_CORRECTED: (says.ResultsWebhook, "A finished event has other results"),
    Kind.PLAYER_RENAMED: (says.PlayerWebhook, "A player has another name"),
    Kind.PLAYER_MERGED: (says.MergeWebhook, "Two players have been found to be one"),
    Kind.PLAYER_ERASED: (says.PlayerWebhook, "A player has been erased, so forget their name"),
    Kind.TEST: (says.TestWebhook, "The director has sent a test"),
}
_HEADERS = {
    "webhook-id": "The same on each try of a message, and on no other.",
    "webhook-timestamp": "When this try was sent, in seconds since 1970.",
    "webhook-signature": "As the Standard Webhooks specification has it. Two, for a day after the secret is replaced.",
}
_SIGNED = [
    {"name": name, "in": "header", "required": True, "description": words, "schema": {"type": "string"}}
    for name, words in _HEADERS.items()
]

router = Router(tags=["Webhooks"])
for kind, (shape, summary) in MESSAGES.items():
    operation_id = f"on_{kind.name.lower()}"
    router.webhook(kind.value, summary=summary, operation_id=operation_id, openapi_extra={"parameters": _SIGNED})(shape)
