from tables.models import Webhook
from tournaments.models import Venue


def webhooks_off(venue: Venue) -> list[Webhook]:
    """Those that Floorcall has switched off, of which the director has to hear."""
    return list(venue.webhooks.exclude(off_at=None).order_by("pk")) if venue.has_webhooks else []


GLOBALS = (webhooks_off,)
