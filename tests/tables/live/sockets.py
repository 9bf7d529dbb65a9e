"""A socket that speaks to the ASGI application with no server between."""

import asyncio
import json
import queue

from config.asgi import application
from tests.processes import PATIENCE
from tournaments.events.services import clock


class Socket:
    def __init__(self, loop, path, query="", **headers):
        self.loop, self.sent, self.incoming, self.flowing = loop, queue.Queue(), asyncio.Queue(), asyncio.Event()
        self.flowing.set()
        self.incoming.put_nowait({"type": "websocket.connect"})
        headers = [(name.encode(), value.encode()) for name, value in ({"host": "club:8000"} | headers).items()]
        scope = {"type": "websocket", "path": path, "query_string": query.encode(), "headers": headers, "client": None}
        self.served = asyncio.run_coroutine_threadsafe(application(scope, self.incoming.get, self._send), loop)
        self.accepted = self.sent.get(timeout=PATIENCE)["type"] == "websocket.accept"

    async def _send(self, event):
        await self.flowing.wait()
        self.sent.put(event)

    def say(self, kind, **more):
        self.loop.call_soon_threadsafe(self.incoming.put_nowait, {"type": f"websocket.{kind}", **more})

    def next(self):
        event = self.sent.get(timeout=PATIENCE)
        return json.loads(event["text"]) if "text" in event else {"closed": event.get("code")}

    def until(self, wanted):
        """The messages up to and with the first that is wanted."""
        messages = [self.next()]
        while not wanted(messages[-1]):
            messages.append(self.next())
        return messages

    def about(self, topic):
        return self.until(lambda message: message.get("topic") == topic)[-1]

    def snapshot(self):
        names, found = self.next()["topics"], {}
        while len(found) < len(names):
            message = self.next()
            found[message["topic"]] = message
        return found

    def close_code(self):
        return self.until(lambda message: "closed" in message)[-1]["closed"]


def add_a_minute(night):
    night.do(lambda change: clock.shift(change, 60, 0))
