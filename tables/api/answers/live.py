"""What the overlays' socket carries: see `tables.live.feeds`."""

from collections.abc import Callable

from tables.api.answers import event, prizes, results, room
from tables.api.answers.base import Shape
from tables.live.store import Reader

Data = Shape | tuple[Shape, ...]
PROJECTIONS: dict[str, Callable[[Reader, int], Data]] = {
    "event": event.project,
    "seats": room.seats,
    "prizes": prizes.project,
    "results": results.project,
}

# OpenAPI has no form for a socket, so the document says this in words.
ABOUT = """\
A WebSocket at `/api/v1/events/{code}/live` sends an event's public state when it opens, and again at each change. It \
needs no token, and any origin may open it. For a tournament, `?include=seats,prizes,results` adds any of those three.

Each message is `{"type": ..., "now": ..., "data": ...}`, where `now` is the server's time in UTC. Its `data` replaces \
the last of that `type`. Pass over a type that you do not know.

- `event`: an `Event`.
- `seats`: an array of every `PublicSeat`.
- `prizes`: an `EventPrizes`.
- `results`: an array of every `PublicResult`.
- `time`: null. It answers any message from the client, which need send none.

The socket closes with a reason in words and one of these codes. After any but the first three, wait and open it again.

- 4400: `include` is wrong.
- 4404: there is no such event.
- 4410: the event was a later day, and has been removed.
- 4429: this address has too many sockets open, or has opened them too often.
- 4503: the database is away, or one of the room's own screens needs the connection.

A server with no connection to spare refuses the handshake with status 503, which a browser reports as 1006.
"""
