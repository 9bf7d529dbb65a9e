"""The baseline of the ratios: a view that answers a POST with a constant, behind the product's middleware."""

import asyncio
from statistics import median
from time import perf_counter

from tests.bench.devices import Device

PATH = "/bare/"
SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.bench.settings"}  # for a server that is to have it
REST_SECONDS = 0.005  # so that one request's tidying up is not charged to the next
WARM_UP, ROUNDS = 20, 100


async def time_to_answer(device, path=PATH, /, **values):
    """In milliseconds, after a rest."""
    await asyncio.sleep(REST_SECONDS)
    began = perf_counter()
    return ((await device.tap(path, **values)).at - began) * 1000


async def median_time(servers):
    devices = [Device(server) for server in servers]
    took = [await time_to_answer(device) for _ in range(WARM_UP + ROUNDS) for device in devices]
    return median(took[WARM_UP * len(devices) :])
