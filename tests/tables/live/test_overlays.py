"""The overlays' side of the hub, with no sweep and no scheduler. tests/faults/test_overlays.py has real servers."""

import json
import re
import threading
from datetime import datetime, timedelta
from math import ceil
from typing import get_type_hints

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone

from tables.api.answers import live
from tables.bagging.services import another_day
from tables.live import feeds, hub, lanes, overlays
from tables.live.sockets import TRY_AGAIN
from tests.cash.game import CashGame
from tests.processes import PATIENCE
from tests.publicity.house import AT_THE_DESK, STRICTEST, House, choose
from tests.tables.live.sockets import Socket, add_a_minute
from tournaments.core import access, throttle, topics
from tournaments.core.change import change_venue
from tournaments.days.selectors.days import next_day
from tournaments.events.services import clock
from tournaments.players.services import records
from tournaments.publicity.selectors import Choices, Names

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def overlay(loop):
    return lambda code, query="", **headers: Socket(loop, f"/api/v1/events/{code}/live", query, **headers)


def seconds_between(start, end):
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def test_a_change_is_projected_and_serialised_once_for_a_crowd(overlay, night, monkeypatch):
    crowd, made = [overlay(night.code) for _ in range(10)], []
    for one in crowd:
        one.next()
    project, as_json = live.PROJECTIONS["event"], feeds.as_json
    monkeypatch.setitem(live.PROJECTIONS, "event", lambda *given: made.append("projected") or project(*given))
    monkeypatch.setattr(feeds, "as_json", lambda data: made.append("serialised") or as_json(data))
    monkeypatch.setattr(feeds, "FRESH_SECONDS", PATIENCE)
    add_a_minute(night)
    assert len({id(one.sent.get(timeout=PATIENCE)["text"]) for one in crowd}) == 1
    assert made == ["projected", "serialised", "serialised"]  # to be kept, and then with the time


def test_the_apis_answers_are_first_asked_for_on_a_thread_and_not_on_the_event_loop(overlay, night, monkeypatch):
    project, threads = feeds.project, []
    monkeypatch.setattr(feeds, "project", lambda *given: threads.append(threading.current_thread()) or project(*given))
    overlay(night.code).next()
    assert threads[0].name.startswith("ThreadPoolExecutor")


def test_one_that_joins_late_gets_the_time_and_the_seconds_of_that_moment(overlay, night, monkeypatch):
    first = overlay(night.code).next()
    monkeypatch.setattr(feeds, "FRESH_SECONDS", 0)
    with time_machine.travel(datetime.fromisoformat(first["now"]) + timedelta(seconds=90), tick=False):
        late = overlay(night.code).next()
    then, now = first["data"]["clock"], late["data"]["clock"]
    assert seconds_between(first["now"], late["now"]) == 90 and now["ends_at"] == then["ends_at"]
    assert now["seconds_left"] == ceil(seconds_between(late["now"], now["ends_at"])) < then["seconds_left"] - 80


def test_a_levels_end_is_sent_though_nothing_records_it(overlay, night):
    with time_machine.travel(night.event.clock.starts_at(1) - timedelta(seconds=0.2), tick=False) as time:
        one = overlay(night.code)
        assert one.next()["data"]["clock"]["level"] == 1
        time.shift(1)
        assert one.until(lambda message: message["type"] != "time")[-1]["data"]["clock"]["level"] == 2
    assert night.event.clock.stage == 0


def test_one_that_falls_behind_skips_to_the_newest_and_holds_up_no_other(overlay, night):
    night.do(clock.pause)
    slow, quick = overlay(night.code), overlay(night.code)
    left = slow.next()["data"]["clock"]["seconds_left"]
    quick.next()
    slow.loop.call_soon_threadsafe(slow.flowing.clear)
    for minutes in (1, 2, 3):
        add_a_minute(night)
        assert quick.next()["data"]["clock"]["seconds_left"] == left + 60 * minutes
    slow.loop.call_soon_threadsafe(slow.flowing.set)
    assert [slow.next()["data"]["clock"]["seconds_left"] - left for _ in range(2)] == [60, 180]


def test_a_server_whose_clock_is_set_says_the_time_in_the_overlays_form(overlay, night):
    one = overlay(night.code)
    one.next()
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        add_a_minute(night)
        assert [one.next()["type"] for _ in range(2)] == ["time", "event"]


def test_an_open_socket_follows_the_houses_privacy_and_an_erasure(overlay, monkeypatch):
    def follow_until(is_so):
        while not is_so({part for part, data in shown.items() if "Quinnell" in data}):
            message = one.next()
            shown[message["type"]] = json.dumps(message["data"])

    monkeypatch.setattr(lanes, "PACE_SECONDS", {})
    house, shown = House(in_full := Choices(Names.FULL, stacks=True, shares=True)), {}
    night = house.night
    one = overlay(night.code, "include=seats,prizes,results")
    house.start()
    house.play()
    house.deal()
    follow_until(lambda naming: naming == {"seats", "prizes"} and "Drayforth" in shown["prizes"])
    choose(night, STRICTEST)
    follow_until(lambda naming: not naming and '"shares": null' in shown["prizes"])
    house.finish()
    choose(night, in_full)
    follow_until(lambda naming: naming == {"results"})
    player, though_unpaid = house.entry(AT_THE_DESK[0]).player, night.ask(reason="Sample", overrule=True)
    assert change_venue(though_unpaid, night.venue.pk, lambda c: records.erase(c, player), alone=True).ok
    follow_until(lambda naming: not naming and "Drayforth" in shown["results"])


def test_an_event_that_is_slow_to_add_up_is_drawn_as_seldom_as_the_lobby_while_it_keeps_changing():
    paced, topic = lanes.Lanes(None), topics.feed("event", 1)
    assert paced._pace(topic, took=0.2) == 0.25
    paced.hurried.add(topic)
    assert (paced._pace(topic, took=0.01), paced._pace(topic, took=0.2)) == (0.25, lanes.PACE_SECONDS["lobby"])


def test_forty_from_one_address_are_let_in(overlay, night):
    assert {one.next().get("type") for one in [overlay(night.code) for _ in range(40)]} == {"event"}


def test_the_hub_keeps_nothing_of_one_that_has_left(overlay, night):
    one = overlay(night.code)
    one.next()
    lapse = hub._hub.latest[topics.feed("event", night.event_id)].lapse
    one.say("disconnect")
    one.served.result(PATIENCE)
    assert lapse.cancelled()
    assert (hub._hub.listeners, hub._hub.latest, overlays._crowd(hub._hub).open_from) == ({}, {}, {})


def test_a_removed_day_closes_its_overlays(overlay, night):
    added = night.do(lambda change: another_day.add(change, change.now + timedelta(days=1), 1))
    code = next_day(night.event).code
    one = overlay(code)
    assert one.next()["data"]["code"] == code
    night.undo(added)
    assert (one.close_code(), overlay(code).close_code()) == (overlays.REMOVED, overlays.NOT_FOUND)


def test_a_cash_game_has_its_event_and_nothing_to_include(overlay):
    game = CashGame(now=None)
    assert overlay(game.code).next()["data"]["code"] == game.code
    assert overlay(game.code, "include=prizes").close_code() == overlays.BAD_REQUEST


def test_opening_too_often_or_with_no_database_closes_it(overlay, night, monkeypatch):
    def away(*given):
        raise OperationalError

    monkeypatch.setattr(throttle, "OVERLAYS_FROM", throttle.Limit("sample", burst=1, seconds=600))
    monkeypatch.setattr(access, "public_event", away)
    assert [overlay(night.code).close_code() for _ in range(2)] == [4503, 4429]


def test_the_document_names_every_type_with_its_schema_and_every_close_code(client):
    document = client.get("/api/v1/openapi.json").json()
    [about] = [tag["description"] for tag in document["tags"] if tag["name"] == "Live state"]
    schemas = dict(re.findall(r"- `(\w+)`: an .*`(\w+)`", about))
    assert (*schemas,) == (*live.PROJECTIONS,) == feeds.PARTS
    for part, project in live.PROJECTIONS.items():
        assert schemas[part] in document["components"]["schemas"] and schemas[part] in str(get_type_hints(project))
    codes = overlays.BAD_REQUEST, overlays.NOT_FOUND, overlays.REMOVED, overlays.TOO_MANY, TRY_AGAIN
    assert re.findall(r"- (\d+):", about) == [*map(str, codes)]
