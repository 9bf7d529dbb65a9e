"""One POST to a receiver, of whose answer only the status is read.

It uses asyncio's streams, since `requests` can be given neither the checked address to connect to nor a limit on the
whole exchange. So there is also no proxy, no .netrc, no cookie and no redirect to turn off.
"""

import asyncio
import re
import ssl
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from http import HTTPStatus

import certifi

from rules_engine.errors import Refusal
from tables.webhooks import addresses
from tables.webhooks.addresses import Ip, Target
from tournaments.outbox.words import NotSent

LONGEST_SECONDS = 15.0
_CONNECT_SECONDS = 4.0  # for each of a name's addresses but the last
_LINGER_SECONDS = 0.2
_MOST_BYTES = 65_536
_MOST_INTERIM_ANSWERS = 5
_STATUS = re.compile(rb"HTTP/1\.[01] ([1-5]\d\d)\s")
_NOT_HTTP = "Its answer was not HTTP."


def post(address: str, headers: Mapping[str, str], body: bytes) -> int:
    """Returns the answer's status, or raises NotSent with words that quote neither the address nor the answer."""
    give_up_at = time.monotonic() + LONGEST_SECONDS
    try:
        target = addresses.read(address)
        ips = addresses.permitted(target)
        exchange = _exchange(target, ips, _request(target, headers, body))
        return asyncio.run(asyncio.wait_for(exchange, give_up_at - time.monotonic()))
    except Refusal as refusal:
        raise NotSent(refusal.message) from None
    except TimeoutError:
        raise NotSent(f"It did not answer within {LONGEST_SECONDS:g} seconds.") from None
    except ssl.SSLCertVerificationError:
        raise NotSent("Its certificate is out of date, is for another name, or is not trusted.") from None
    except ssl.SSLError:
        raise NotSent("No secure connection could be made. Check that it takes https.") from None
    except ConnectionRefusedError:
        raise NotSent("Nothing is listening at that address.") from None
    except (ConnectionError, asyncio.IncompleteReadError):
        raise NotSent("It hung up without answering.") from None
    except asyncio.LimitOverrunError:
        raise NotSent(_NOT_HTTP) from None
    except OSError:
        raise NotSent("It could not be reached.") from None


def _request(target: Target, headers: Mapping[str, str], body: bytes) -> bytes:
    every = {
        "Host": target.authority,
        "User-Agent": "Floorcall",
        "Content-Type": "application/json",
        "Content-Length": len(body),
        "Connection": "close",
        **headers,
    }
    lines = [f"POST {target.path} HTTP/1.1", *(f"{name}: {value}" for name, value in every.items()), "", ""]
    return "\r\n".join(lines).encode("ascii") + body


async def _exchange(target: Target, ips: Sequence[Ip], request: bytes) -> int:
    reader, writer = await _connect_to_any(target, ips)
    try:
        writer.write(request)
        status = await _status(reader)
        # A small server logs an error if it is cut off while it writes its answer.
        with suppress(OSError, asyncio.IncompleteReadError):
            await asyncio.wait_for(reader.readexactly(_MOST_BYTES), _LINGER_SECONDS)
        return status
    finally:
        writer.transport.abort()


async def _connect_to_any(target: Target, ips: Sequence[Ip]) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    for ip in ips[:-1]:
        try:
            return await asyncio.wait_for(_connect(target, ip), _CONNECT_SECONDS)
        except ssl.SSLError:
            raise
        except OSError:
            continue
    return await _connect(target, ips[-1])


async def _connect(target: Target, ip: Ip) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    trust, name = (trusted(), target.host.rstrip(".")) if target.is_secure else (None, None)
    return await asyncio.open_connection(str(ip), target.port, ssl=trust, server_hostname=name, limit=_MOST_BYTES)


async def _status(reader: asyncio.StreamReader) -> int:
    for _ in range(_MOST_INTERIM_ANSWERS):
        if not (line := _STATUS.match(await reader.readuntil(b"\n"))):
            break
        if (status := int(line[1])) >= HTTPStatus.OK:
            return status
        while (await reader.readuntil(b"\n")).strip():
            await asyncio.sleep(0)  # or endless headers would never let the time run out
    raise NotSent(_NOT_HTTP)


@cache
def trusted() -> ssl.SSLContext:
    """The machine's authorities, and those that `requests` comes with, since a Mac's Python may have none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
