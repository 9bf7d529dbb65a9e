"""The API's routers, gathered under `/api/v1/`."""

from ninja import NinjaAPI

from tables.api import problems
from tables.api.answers import live
from tables.api.bodies import JsonParser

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

api = NinjaAPI(title="Floorcall", version="1", urls_namespace="api", docs_url=None, parser=JsonParser())
api.openapi_extra["tags"] = [{"name": "Live state", "description": live.ABOUT}]
problems.handle(api)
for name in _ROUTERS:
    api.add_router("", f"tables.api.views.{name}.router")
