"""Who could not see an embed, to judge by the server's address."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from tournaments.core.addresses import is_loopback

_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal")


def of_website(origin: str) -> str:
    if where := _only(origin):
        return (
            f"A public website cannot show this. Floorcall’s address, {origin}, works only {where}."
            " For a website, Floorcall has to be on the internet, at an https address."
        )
    if urlsplit(origin).scheme == "http":
        return (
            f"Most websites cannot show this. Floorcall’s address, {origin}, starts with http, and browsers leave"
            " such a frame empty in an https page. Give Floorcall an https address first."
        )
    return ""


def of_stream(origin: str) -> str:
    where = _only(origin)
    return where and f"This address works only {where}, so run the streaming software there."


def _only(origin: str) -> str:
    host = urlsplit(origin).hostname or ""
    if is_loopback(host):
        return "on this computer"
    try:
        is_local = not ip_address(host).is_global
    except ValueError:
        is_local = "." not in host or host.endswith(_LOCAL_ENDINGS)
    return "on the venue’s own wifi or network" if is_local else ""
