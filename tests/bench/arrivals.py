"""Times a change of the clock to the last of many sockets."""

import asyncio
import json
from time import perf_counter

from tests.bench.devices import GIVE_UP_SECONDS, Failed, timeline


class Arrivals:
    """Notes one message for each socket, and reads none until all are in."""

    def __init__(self, count):
        self.count = count
        self.expect()

    def expect(self):
        self.messages, self.last_at = {}, asyncio.get_running_loop().create_future()

    def listener(self, index):
        def note(message, at):
            if message.startswith(b'{"topic": "clock:'):
                self.messages[index] = message
                if len(self.messages) == self.count and not self.last_at.done():
                    self.last_at.set_result(at)

        return note

    async def time(self, cause, rest_seconds):
        await asyncio.sleep(rest_seconds)
        self.expect()
        began = perf_counter()
        await cause()
        try:
            return await asyncio.wait_for(self.last_at, GIVE_UP_SECONDS) - began
        except TimeoutError:
            raise Failed(f"A change of the clock missed {self.count - len(self.messages):,} sockets.") from None

    def clocks(self):
        """Each different one that was sent."""
        return [timeline(json.loads(message)["html"]) for message in set(self.messages.values())]
