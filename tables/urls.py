from django.urls import include, path, re_path

from tables.live.overlays import overlay_socket
from tables.live.sockets import screen_socket

# The busiest first, because addresses are tried in order.
_FEATURES = (
    "dealer displays floor desk reports setup operations leagues cash cage televisions messages sounds festivals"
    " tickets bounties bagging days alerts own_page reminders series venues webhooks embeds"
)

urlpatterns = [path("", include(f"tables.{feature}.urls")) for feature in _FEATURES.split()]

# The last route turns away any other address, which the router would answer with a traceback.
socket_patterns = [
    path("live/<slug:screen>/<slug:key>/", screen_socket),  # type: ignore[arg-type]
    re_path("", screen_socket),  # type: ignore[arg-type]
]
overlay_patterns = [
    path("api/v1/events/<slug:code>/live", overlay_socket),  # type: ignore[arg-type]
    re_path("^api/v1/", overlay_socket),  # type: ignore[arg-type]
]
