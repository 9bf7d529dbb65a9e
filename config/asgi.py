import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

from config.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.sessions import RenewingSockets  # noqa: E402 - needs the apps, which the line above loads
from tables.urls import socket_patterns  # noqa: E402

sockets = RenewingSockets(URLRouter(socket_patterns))  # type: ignore[arg-type]
application = ProtocolTypeRouter({"http": Handler(), "websocket": sockets})
