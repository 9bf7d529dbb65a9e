"""A program finds its venues, and makes, lists, edits and cancels events."""

from datetime import UTC, datetime, timedelta

import pytest

from rules_engine.rules.rulebook import preset
from tests.api.program import Program
from tests.cash.game import CashGame
from tests.days import Days
from tests.factories import Night, VenueFactory
from tournaments.models import Event, HouseRules, League, OutsideLeague, Role

pytestmark = pytest.mark.django_db
NEW = {"name": "Sample night", "starts_at": "2190-03-05T19:00:00Z"}


@pytest.fixture
def venue():
    return VenueFactory()


def events_at(venue):
    return f"/venues/{venue.code}/events"


def own_rulebook(venue, **more):
    data = preset("standard").model_dump(mode="json") | {"title": "Sample rules"}
    return str(HouseRules.objects.create(organisation=venue.organisation, data=data, **more).pk)


def test_a_token_knows_only_its_own_venues(venue):
    second, _ = VenueFactory.create_batch(2, organisation=venue.organisation, currency="JPY")
    token = Program(venue, second, role=Role.DESK, name="Sample till").read("/token")
    assert (token["name"], token["role"]) == ("Sample till", "desk")
    assert [(one["code"], one["currency"]) for one in token["venues"]] == [(venue.code, "USD"), (second.code, "JPY")]


def test_the_houses_own_rulebook_comes_first_and_is_the_default(venue):
    key, _ = own_rulebook(venue), own_rulebook(VenueFactory())
    own, *presets = Program(venue).read(f"/venues/{venue.code}/rulebooks")["items"]
    assert (own["key"], own["is_preset"], own["is_default"]) == (key, False, True)
    assert all(one["is_preset"] and not one["is_default"] for one in presets)
    prices = {one["key"]: (one["buy_in"], one["rebuy"]) for one in presets}
    assert (prices["friendly"], prices["home-game"]) == ((2000, 2000), (2000, None))
    assert "card-room" not in prices


def test_a_key_makes_one_event_with_what_was_sent_and_the_rulebooks_rest(venue):
    program = Program(venue, role=Role.HOST)
    sent = NEW | {"rulebook": "friendly", "buy_in": 1250, "rebuy": 500, "table_size": 6}
    first, again = (program.send(events_at(venue), key="1", **sent) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 201, first.json())
    made, event = first.json()["event"], Event.objects.get()
    assert (made["code"], made["buy_in"], made["table_size"], made["capacity"]) == (event.code, 1250, 6, 27)
    assert (event.offers.rebuy.pool, event.tables.count()) == (5, 5)
    assert program.read(f"/events/{event.code}/details") == made


@pytest.mark.parametrize("offset", ["+01:00", "+00:00"])
def test_a_start_in_the_hour_that_comes_twice_is_kept_as_sent(venue, offset):
    start = f"2036-10-26T01:30:00{offset}"
    Program(venue).do(events_at(venue), **NEW | {"starts_at": start})
    assert Event.objects.get().starts_at == datetime.fromisoformat(start)


def test_a_new_event_joins_the_newest_league_unless_told_otherwise(venue):
    program = Program(venue)
    first = program.do(events_at(venue), **NEW, rulebook="pub-league")["event"]["league"]
    assert program.read("/token")["venues"][0]["leagues"][0]["code"] == first == League.objects.get().code
    assert program.do(events_at(venue), **NEW)["event"]["league"] == first
    assert program.do(events_at(venue), **NEW, league=first)["event"]["league"] == first
    assert program.do(events_at(venue), **NEW, league=None)["event"]["league"] is None
    assert OutsideLeague.objects.get().event == Event.objects.latest("pk")
    other = VenueFactory()
    assert "no league" in Program(other).refused(events_at(other), **NEW, league=first)["message"]


def test_a_series_is_listed_by_status_and_by_the_venues_own_days():
    venue = VenueFactory(time_zone="America/Los_Angeles")
    program, path = Program(venue), events_at(venue)
    first = program.do(path, name="Sample night", starts_at="2190-01-01T23:30:00-08:00", until="2190-01-15")["event"]
    CashGame(venue=venue, now=None)
    program.do(f"/events/{first['code']}/cancel")

    def days(**query):
        return [one["starts_at"][8:10] for one in program.read(path, **query)["items"]]

    assert days() == days(first_day="0001-01-01", last_day="9999-12-31") == ["02", "09", "16"]
    assert days(first_day="2190-01-08", last_day="2190-01-08") == ["09"]
    assert (days(status="cancelled"), days(status=["running", "sign_up"])) == (["02"], ["09", "16"])


@pytest.mark.parametrize(
    ("sent", "status", "said"),
    [
        ({"rulebook": "card-room"}, 409, "rulebook"),
        ({"name": "\u200b"}, 409, "name"),
        ({"name": "a\x00"}, 409, "name"),
        ({"starts_at": "0001-01-01T00:00:00+14:00"}, 409, "year"),
        ({"every": "week"}, 409, "until"),
        ({"buy_in": 10**12}, 409, "buy_in"),
        ({"starts_at": "2190-03-05T19:00:00"}, 422, "starts_at"),
        ({"starts_at": 1_900_000_000}, 422, "starts_at"),
        ({"buy_in": 12.5}, 422, "buy_in"),
    ],
    ids=str,
)
def test_a_bad_new_event_is_refused_by_its_field(venue, sent, status, said):
    response = Program(venue).send(events_at(venue), **NEW | sent)
    assert (response.status_code, said in response.json()["message"]) == (status, True)
    assert status == 422 or response.json()["code"] == "bad_value"
    assert not Event.objects.exists()


def test_an_edit_changes_only_what_is_sent():
    start = datetime(2190, 3, 5, 19, 0, 7, tzinfo=UTC)
    night = Night(now=None, starts_at=start, lapse_at=start - timedelta(days=1), lapse_automatically=True, fee=300)
    program, path = Program(night.venue), f"/events/{night.code}/details"
    before = program.read(path)
    sent = {"name": "Sample final", "buy_in": 1999, "reentries": None, "time_limit_minutes": 90, "game": "omaha"}
    assert program.do(path, method="patch", **sent)["event"] == before | sent
    cleared = {"time_limit_minutes": None, "lapse_at": None, "lapse_automatically": False}
    assert program.do(path, method="patch", **cleared)["event"] == before | sent | cleared
    assert program.do(path, method="patch", capacity=400)["event"]["capacity"] == 400
    assert sum(table.size for table in night.event.tables.all()) >= 400
    assert program.send(path, method="patch", name=None).status_code == 422
    assert "both or neither" in program.refused(path, method="patch", large_field=50)["message"]
    night.add()
    assert program.refused(path, method="patch", fee=0)["code"] == "terms_fixed"


def test_what_days_share_changes_on_them_all():
    days = Days(now=None)
    program, (first, second) = Program(days.venue), days.flights
    program.do(f"/events/{first.code}/details", method="patch", buy_in=700)
    program.do(f"/events/{first.code}/details", method="patch", name="Sample classic")
    other = program.read(f"/events/{second.code}/details")
    assert (other["name"], other["day"], other["buy_in"]) == ("Sample classic, day 1B", "1B", 700)
    assert program.do(f"/events/{second.code}/details", method="patch", name=other["name"])["event"] == other


def test_a_locked_format_needs_an_approval(venue):
    night = Night(venue=venue, now=None, rules={"floor.format_locked": True})
    program, key = Program(venue), own_rulebook(venue, approval="Sample 1")
    for path, sent in (
        (f"/events/{night.code}/details", {"method": "patch"}),
        (events_at(venue), NEW | {"rulebook": key}),
    ):
        problem = program.refused(path, **sent, buy_in=100)
        assert (problem["code"], problem["remedy"], bool(problem["rule"])) == ("needs_approval", "approval", True)
        assert program.do(path, **sent, buy_in=100, approval="Sample 2")["event"]["buy_in"] == 100


def test_only_a_host_cancels_and_once_play_has_started_gives_a_reason():
    night = Night.playing(3, now=None)
    program, path = Program(night.venue, role=Role.HOST), f"/events/{night.code}"
    floor = Program(night.venue, role=Role.FLOOR)
    asked = (
        floor.send(f"{path}/cancel"),
        floor.send(f"{path}/details", "patch"),
        floor.send(events_at(night.venue), **NEW),
    )
    assert [one.status_code for one in asked] == [403] * 3
    assert program.refused(f"{path}/cancel")["code"] == "needs_reason"
    assert program.do(f"{path}/cancel", reason="Sample power cut")["event"]["status"] == "cancelled"
    for step in ("cancel", "draw", "clock/start", "clock/pause", "finish", "open-entry"):
        assert program.refused(f"{path}/{step}")["code"] == "event_over"
