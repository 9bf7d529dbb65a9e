"""Which addresses this server will call. Nothing here connects to one."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.encoding import iri_to_uri

from rules_engine.errors import Refusal
from tables.models.webhook import MAX_ADDRESS

Ip = IPv4Address | IPv6Address
_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]{1,253}|[0-9a-f:.]{2,45}")
_INTERNET_V6, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
_ISATAP = (b"\x00\x00\x5e\xfe", b"\x02\x00\x5e\xfe")  # an IPv4 address follows
# Some of the supported Pythons call these global. The last is where Azure's machines reach their host.
_NOT_PUBLIC = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20", "168.63.129.16/32")))


class Target(NamedTuple):
    is_secure: bool
    host: str
    port: int
    path: str  # with the query

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _PORTS["https" if self.is_secure else "http"] else f"{host}:{self.port}"


def read(address: str) -> Target:
    """No refusal quotes the address, which may hold a secret."""
    if len(address) > MAX_ADDRESS:
        raise Refusal(f"The address can have at most {MAX_ADDRESS:,} characters.")
    unreadable = Refusal("The address must look like https://example.org/floorcall, with no spaces.")
    try:
        parts = urlsplit(address)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise unreadable from None
    if parts.scheme not in _PORTS:
        raise Refusal("The address must start with https:// or http://.")
    if "@" in parts.netloc:
        raise Refusal("The address cannot hold a name and password. The receiver knows Floorcall by its signature.")
    if " " in address or not address.isprintable() or not _HOST.fullmatch(host) or port == 0:
        raise unreadable
    path = iri_to_uri((parts.path or "/") + f"?{parts.query}" * bool(parts.query))
    return Target(parts.scheme == "https", host, port or _PORTS[parts.scheme], path)


def look_up(host: str) -> list[str]:
    """This reads a number too, however it is spelt."""
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def permitted(target: Target) -> list[Ip]:
    """Where it may be called now. The caller connects to one of these, and never asks for the name again."""
    try:
        found = list(dict.fromkeys(map(_unmapped, look_up(target.host))))
    except (OSError, ValueError):
        raise Refusal("The address's name could not be found. Check its spelling, and the connection.") from None
    if allowed := [ip for ip in found if is_allowed(ip)]:
        return allowed
    raise Refusal(
        "The address is not on the public internet, so this server will not call it."
        " Whoever runs the server can allow it with FLOORCALL_WEBHOOK_NETWORKS."
    )


def is_allowed(ip: Ip) -> bool:
    return _is_public(ip) or any(ip in network for network in settings.WEBHOOK_NETWORKS)


def _unmapped(text: str) -> Ip:
    ip = ip_address(text)
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def _is_public(ip: Ip) -> bool:
    if isinstance(ip, IPv6Address):
        if ip in _NAT64:  # how a server with only IPv6 reaches the rest
            return _is_public(IPv4Address(ip.packed[-4:]))
        if ip not in _INTERNET_V6 or ip.packed[8:12] in _ISATAP:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in _NOT_PUBLIC)
