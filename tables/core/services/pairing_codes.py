"""The short-lived codes by which staff pair a tablet or a television."""

import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import IntegrityError
from django.db.models import QuerySet

from tables.models.device import Device
from tournaments.core.change import writing

LIFETIME = timedelta(minutes=10)
D = TypeVar("D", bound=Device)


def with_code(mine: QuerySet[D], now: datetime, store: Callable[..., object]) -> D | None:
    """The device, paired or with a code that has not run out. `store` is given a `code` and its `code_expires_at`."""
    while not (device := mine.exclude(code_expires_at__lte=now).first()):
        try:
            with writing():
                if not store(code=f"{secrets.randbelow(10**6):06}", code_expires_at=now + LIFETIME):
                    return mine.first()  # it was paired, renewed or removed meanwhile
        except IntegrityError:
            continue  # another device has that code, or this one asked twice
    return device


def showing(devices: QuerySet[D], typed: str, now: datetime) -> QuerySet[D]:
    return devices.filter(code="".join(typed.replace("-", " ").split()), code_expires_at__gt=now)


def none_showing(what: str) -> str:
    return f"No {what} is showing that code. Check the six digits: they change every ten minutes."
