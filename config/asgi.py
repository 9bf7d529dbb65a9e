import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_wsgi_application()

from config.handler import Handler  # noqa: E402 - needs the apps, which the line above loads
from config.sessions import RenewingSockets  # noqa: E402
from tables.urls import overlay_patterns, socket_patterns  # noqa: E402

pages = Handler(django_application)
screens = RenewingSockets(URLRouter(socket_patterns))  # type: ignore[arg-type]
sockets = URLRouter([*overlay_patterns, re_path("", screens)])  # type: ignore[arg-type, list-item]
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
