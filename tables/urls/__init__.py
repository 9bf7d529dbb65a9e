from django.urls import path, re_path

from tables.consumers import ScreenSocket
from tables.urls import cash, dealer, desk, door, floor, leagues, operations, public, setup

urlpatterns = [
    route
    for part in (public, floor, desk, door, dealer, setup, operations, leagues, cash)
    for route in part.urlpatterns
]

# The last route turns away any other address, which the router would answer with a traceback.
socket_patterns = [
    path("live/<slug:screen>/<slug:key>/", ScreenSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", ScreenSocket.as_asgi()),  # type: ignore[arg-type]
]
