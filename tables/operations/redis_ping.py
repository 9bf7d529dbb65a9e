"""Whether Redis answers."""

from contextlib import suppress
from functools import cache

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry


def answers() -> bool:
    with suppress(redis.RedisError, OSError):
        _client().ping()
        return True
    return False


@cache
def _client() -> redis.Redis:
    # One retry, for a connection that was made before Redis restarted.
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1)
    )
