"""An application that does what its client says, behind the product's daphne set-up with small limits."""

import sys
import time
from datetime import timedelta

import django
import time_machine
from django.test import override_settings

LIMITS = {"MOST_REQUEST_BYTES": 1_000, "MOST_SOCKET_BACKLOG_BYTES": 4_000_000}
CONNECTIONS = 30


def message(number, size):
    return f"{number} é ".ljust(size, "x")


async def application(scope, receive, send):
    if scope["type"] == "http" and scope["query_string"] == b"unanswered":
        while (await receive())["type"] != "http.disconnect":
            print("Holding", scope["path"], flush=True)
        return
    if scope["type"] == "http":
        stated, kept = dict(scope["headers"]).get(b"content-length", b"0"), len((await receive())["body"])
        body = b"%s stated, %d kept" % (stated, kept)
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"%d" % len(body))]})
        await send({"type": "http.response.body", "body": body})
        return
    await receive()
    await send({"type": "websocket.accept"})
    while order := (await receive()).get("text"):
        match order.split():
            case ["send", count, size]:
                for number in range(int(count)):
                    await send({"type": "websocket.send", "text": message(number, int(size))})
            case ["close"]:
                await send({"type": "websocket.close", "code": 4000})
            case ["close", reason]:
                await send({"type": "websocket.close", "code": 4000, "reason": reason})
            case ["set", "the", "clock", "back"]:
                time_machine.travel(time.time()).start().shift(timedelta(hours=-1))


if __name__ == "__main__":
    django.setup()
    from config.server import web_server
    from config.server.capacity import Capacity

    with override_settings(ASGI_APPLICATION="tests.config.scripted_server.application", **LIMITS):
        web_server.run(sys.argv[1], int(sys.argv[2]), Capacity(CONNECTIONS), lambda: print("Listening", flush=True))
