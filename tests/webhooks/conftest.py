import socket
from ipaddress import ip_network

import pytest

from tables.webhooks import addresses
from tests.processes import HOST
from tests.webhooks.receiver import Receiver


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Stands in for name resolution. A number is still read by the system, which asks nobody."""
    known = {}

    def look_up(host):
        return known.get(host) or [found[4][0] for found in socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)]

    monkeypatch.setattr(addresses, "look_up", look_up)
    return known


@pytest.fixture(autouse=True)
def _loopback_allowed(settings):
    """On PostgreSQL the settings are a hosted server's."""
    settings.WEBHOOK_NETWORKS = [ip_network(HOST)]
