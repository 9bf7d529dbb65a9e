"""What stays out of the log: secrets, whichever library or traceback quotes them, and Django's echo of an outage."""

import logging
import re
from collections.abc import Iterable
from http import HTTPStatus

HIDDEN = "[hidden]"
_SHORTEST_SECRET = 8  # hiding a shorter one everywhere would show what it is
_PRIVATE = (
    r"(?<![0-9a-f])[0-9a-f]{32,}",  # the token of a private link, a phone, a tablet or a lobby screen
    r"(?<=://)[^/\s]+(?=@)",  # the name and password in an address
    r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b",  # an email address
)


class Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        known = [re.escape(secret) for secret in secrets if len(secret) >= _SHORTEST_SECRET]
        self.private = re.compile("|".join((*known, *_PRIVATE)), re.IGNORECASE)

    def format(self, record: logging.LogRecord) -> str:
        return self.private.sub(HIDDEN, super().format(record))


class WithoutOutages(logging.Filter):
    """Django logs every 503, but ours have been explained already: by `config.middleware`, or once by the pulse."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE
