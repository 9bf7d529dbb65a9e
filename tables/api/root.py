"""The API's routers, gathered under `/api/v1/`."""

from ninja import NinjaAPI

from tables.api import problems
from tables.api.bodies import JsonParser
from tables.api.reference import guide, serving

# A module of `views` for each, in the order of the reference.
_ROUTERS = (
    "public_venues",
    "public_events",
    "public_leagues",
    "token",
    "events",
    "players",
    "entries",
    "payments",
    "floor",
    "clock",
    "busts",
    "room",
    "reports",
    "log",
    "webhooks",
)

api = NinjaAPI(
    title="Floorcall",
    version="1",
    description=guide.as_markdown(),
    openapi_extra={"tags": [{"name": tag, "description": about} for tag, about in guide.TAGS.items()]},
    openapi_url=None,  # ninja would build it again for each request
    urls_namespace="api",
    parser=JsonParser(),
)
api.add_router("", serving.router_for(api))
problems.handle(api)
for name in _ROUTERS:
    api.add_router("", f"tables.api.views.{name}.router")
