"""What a webhook says. `tables/webhooks/wording.py` writes it, from what any release has stored."""

from datetime import datetime

from tables.api.answers.base import Shape
from tables.api.answers.clock import Clock


class WebhookEvent(Shape):
    """As it was once the change had been made."""

    code: str
    name: str
    status: str
    """`sign_up`, `drawn`, `running`, `bagged`, `finished` or `cancelled`."""
    entries: int
    """How many have had chips, with re-entries. In a cash game, how many are playing."""
    players_left: int


class WebhookEntry(Shape):
    id: int
    player: int
    """The player's id."""
    name: str
    """As the public sees it, unless the webhook is given names in full."""
    status: str
    """`waiting`, `active`, `busted`, `cashed_out` or `cancelled`."""
    why_cancelled: str | None
    """`withdrew`, `removed`, `lapsed`, `never_seated`, `unanswered`, `no_show` or `made_up`."""
    paid: bool
    place: int | None
    """Once it is out. In a flight it is only the order there."""


class WebhookPlace(Shape):
    entry: int
    place: int


class WebhookResult(Shape):
    """Money is in whole cents of the venue's currency."""

    entry: int
    player: int
    name: str
    place: int
    prize: int | None
    """Null for a share of a deal that the house hides, unless the webhook is given shares."""
    in_deal: bool
    bounties: int


class WebhookPlayer(Shape):
    id: int
    name: str | None
    """Null if the player has since been merged into another, which a later message tells."""


class VenueNews(Shape):
    venue: str
    """The venue's code."""


class EventNews(VenueNews):
    event: WebhookEvent


class EntryNews(EventNews):
    entry: WebhookEntry


class ClockNews(EventNews):
    clock: Clock
    """As it was at the message's `timestamp`."""


class PlacesNews(EventNews):
    places: list[WebhookPlace]
    """Only those that have changed."""


class ResultsNews(EventNews):
    results: list[WebhookResult]
    """All of them, best first."""


class PlayerNews(VenueNews):
    player: WebhookPlayer


class MergeNews(PlayerNews):
    merged: int
    """The id of the player who is now part of `player`."""


class WebhookMessage(Shape):
    type: str
    """The name of the webhook, such as `entry.created`. Answer 2xx to one that you do not know."""
    timestamp: datetime
    """When Floorcall recorded it."""


class TestWebhook(WebhookMessage):
    data: VenueNews


class EventWebhook(WebhookMessage):
    data: EventNews


class EntryWebhook(WebhookMessage):
    data: EntryNews


class ClockWebhook(WebhookMessage):
    data: ClockNews


class PlacesWebhook(WebhookMessage):
    data: PlacesNews


class ResultsWebhook(WebhookMessage):
    data: ResultsNews


class PlayerWebhook(WebhookMessage):
    data: PlayerNews


class MergeWebhook(WebhookMessage):
    data: MergeNews
