"""What a program with no token reads of an event, a venue and a league, beside the pages that show the same."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from rules_engine.prizes.prize_plan import PrizePlan
from rules_engine.rules.offers import Offer, Offers
from tables.floor.services import ending
from tests.api.anybody import document, listed, picked, public_operations, read, read_at
from tests.api.program import Program
from tests.api.test_public_event import playing
from tests.bounties import hunts
from tests.cash.game import HI_LO, CashGame
from tests.days import Days, bag_up, draw_day, open_day
from tests.factories import EVENING, Night
from tests.leagues.club import Club
from tests.leagues.test_finals import PRIZES
from tests.publicity.house import AT_THE_DESK, LEFT_TO_PLAY, ON_PHONES, SHARES, STACKS, STRICTEST, House, choose
from tests.tables.days.flights import entry, start
from tests.tickets import win_tickets
from tests.web import Visitor
from tournaments.events.services import clock, events, schedule
from tournaments.leagues.filters import points
from tournaments.publicity.selectors import EVERYTHING

pytestmark = pytest.mark.django_db


def test_no_public_answer_has_a_field_for_an_id_or_a_contact():
    schemas, reached = document()["components"]["schemas"], set()

    def follow(part):
        if isinstance(part, dict) and (name := part.get("$ref", "").rpartition("/")[2]) and name not in reached:
            reached.add(name)
            follow(schemas[name])
        for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            follow(inner)

    follow([operation["responses"] for _, operation in public_operations()])
    fields = {field for name in reached for field in schemas[name]["properties"]}
    assert fields >= {"small_blind", "points"}
    assert not fields & {"id", "player", "entry", "email", "phone", "door_code"}


def test_the_structure_has_the_levels_the_breaks_and_what_is_on_sale():
    night = playing(starting_stack=9_000, reentries=2, entry_levels=1, entry_through_break=False)
    offers = Offers(rebuy=Offer(chips=5_000, pool=10, fee="1.5", limit=2))
    night.do(lambda change: events.edit_part(change, "offers", offers, "Sample") or "", overrule=True, reason="Sample")
    said = read(night, "/structure")
    names = ("number", "minutes", "small_blind", "big_blind", "ante")
    assert [picked(level, *names) for level in said["levels"]] == [(1, 20, 25, 50, 0), (2, 15, 100, 200, 200)]
    assert [picked(one, "after_level", "minutes") for one in said["breaks"]] == [(1, 10)]
    assert picked(said, "starting_stack", "reentries", "entry_closes") == (9_000, 2, "when level 1 ends")
    assert (picked(said["rebuy"], "price", "chips"), said["add_on"]) == ((11_50, 5_000), None)


def test_seats_leaders_a_deal_and_results_follow_the_pages_and_the_houses_choices():
    house = House(EVERYTHING)
    night, left = house.night, (*AT_THE_DESK[:2], ON_PHONES[0])
    assert read(night, "/seats")["items"] == read(night, "/results")["items"] == []
    house.start()
    assert read(night, "/leaders")["leaders"] == []
    house.play()
    on_the_page = Visitor().page("public-seats", night.code).context["seats"]
    assert listed(read(night, "/seats"), "name", "table", "seat") == on_the_page and len(on_the_page) == 3
    leaders = [picked(one, "name", "chips") for one in read(night, "/leaders")["leaders"]]
    assert leaders == list(zip(left, STACKS, strict=True))
    assert listed(read(night, "/results"), "place", "name") == [(4, ON_PHONES[1]), (5, AT_THE_DESK[2])]
    house.deal()
    shares = [{"name": name, "cash": cents} for name, cents in zip(left, SHARES, strict=True)]
    assert read(night, "/prizes")["deal"] == {"players": 3, "left_to_play": LEFT_TO_PLAY, "shares": shares}
    choose(night, STRICTEST)
    assert read(night, "/prizes")["deal"]["shares"] is None
    assert read(night, "/leaders") == {"stacks_known": 0, "leaders": []}
    house.finish()
    hidden = [("A. Q. (2)", None), ("C. D.", None), ("A. Q.", None), ("B. R.", 0), ("E. F.", 0)]
    assert listed(read(night, "/results"), "name", "cash") == hidden
    choose(night, EVERYTHING)
    page, said = Visitor().page("public-results", night.code).context, read(night, "/results")
    assert listed(said, "place", "name", "cash") == [(one.place, one.entry.name, one.cash) for one in page["results"]]
    assert listed(said, "name", "points") == page["scored"]
    assert (said["items"][0]["cash"], read(night, "/seats")["count"]) == (SHARES[0] + LEFT_TO_PLAY, 0)


def test_the_ladder_has_bands_gifts_a_guarantee_and_the_bubble():
    night = Night(buy_in=10_00, fee=0, entry_levels=0)
    plan = PrizePlan(method="fixed", fixed=(100, 20, 20), guarantee=150, gifts=("Sample cup",))
    night.do(lambda change: events.edit_part(change, "prize_plan", plan, "Sample") or "")
    night.add_crowd(5)
    said = read(night, "/prizes")
    assert picked(said, "prize_pool", "guarantee", "to_bubble", "bounties") == (150_00, 150_00, None, None)
    ladder = [picked(band, "first_place", "last_place", "cash", "gift") for band in said["ladder"]]
    assert ladder == [(1, 1, 110_00, "Sample cup"), (2, 3, 20_00, None)]
    night.draw()
    night.do(clock.start)
    assert read(night, "/prizes")["to_bubble"] == 2
    night.do(ending.cancel_event, overrule=True, reason="Sample")
    assert picked(read(night, "/prizes"), "prize_pool", "ladder") == (0, [])


def test_a_satellites_seats_are_not_cash():
    satellite, _ = win_tickets(Night())
    assert picked(read(satellite, "/prizes")["ladder"][0], "last_place", "cash", "wins_seat") == (2, 0, True)
    assert listed(read(satellite, "/results"), "name", "wins_seat")[:2] == [("Ada", True), ("Bruno", True)]


def test_bounties_are_given_by_their_kind():
    night, (hunter, out, *_) = hunts.hunt(4, {"kind": "progressive"})
    hunts.knock_out(night, out, hunter)
    assert picked(read(night, "/prizes")["bounties"], "kind", "amount", "largest") == ("progressive", 50_00, 75_00)
    hunts.knock_out(night, hunter, night.seated()[-1])
    assert listed(read(night, "/results"), "place", "bounties") == [(3, 25_00), (4, 0)]
    night, _ = hunts.hunt(4, hunts.AT_ONCE)
    said = read(night, "/prizes")["bounties"]
    assert [one["cash"] for one in said["envelopes"] for _ in range(one["count"])] == list(hunts.left(night))
    assert picked(said, "mystery_pool", "largest") == (200_00, None)


def test_the_waitlist_has_those_called_and_then_those_who_can_still_be():
    night = Night.playing(3, capacity=3, rules={"entries.call_minutes": 5, "entries.alternates_after_close": False})
    for name in ("Sample first", "Sample second"):
        night.sign_up(name)
    assert listed(read(night, "/waitlist"), "place_in_line", "name") == [(1, "Sample first"), (2, "Sample second")]
    night.bust(night.seated()[0])
    called, waiting = read(night, "/waitlist")["items"]
    assert datetime.fromisoformat(called["held_until"]) == night.now + timedelta(minutes=5)
    assert (called["place_in_line"], waiting) == (
        None,
        {"name": "Sample second", "place_in_line": 1, "held_until": None},
    )
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    assert "Sample second" not in str(read(night, "/waitlist"))


def test_a_tournaments_days_bags_draw_and_results():
    days = Days(flights=2, starting_stack=10_000, entry_levels=0)
    (first, second), [later] = days.flights, days.later
    start(first, "Ada", "Bruno", "Cleo")
    bag_up(first, {entry(first, "Ada"): 9_000, entry(first, "Bruno"): 21_000})
    second.do(ending.cancel_event)
    assert listed(read(later, "/days"), "code", "status") == [
        (first.code, "bagged"),
        (second.code, "cancelled"),
        (later.code, "sign_up"),
    ]
    bags = [("Bruno", "1A", 21_000, 1, None), ("Ada", "1A", 9_000, 2, None)]
    for night, path in ((first, "/bags"), (later, "/through")):
        assert listed(read(night, path), "name", "day", "chips", "rank", "table") == bags
    assert read(first, "/results")["items"] == read(later, "/seats")["items"] == []
    draw_day(later)
    assert listed(read(later, "/seats"), "name", "table") == [("Ada", 1), ("Bruno", 1)]
    open_day(later)
    assert listed(read(first, "/results"), "place", "name") == [(3, "Cleo")]


def test_a_schedule_lists_what_the_venues_page_does_until_time_takes_it_off():
    noon = datetime(2027, 3, 5, 12, tzinfo=UTC)
    never_begun = Night(now=noon, name="Sample noon game")
    venue = never_begun.venue
    coming, called_off = Night(venue=venue, starts_at=EVENING + timedelta(days=7)), Night(venue=venue)
    called_off.do(ending.cancel_event)
    running, _ = Night.playing(2, venue=venue), CashGame(venue=venue, table=None)
    festival = venue.festivals.create(name="Sample festival")
    festival.events.add(never_begun.event_id, called_off.event_id)
    midnight = noon + timedelta(hours=12)
    for now, shown in (
        (midnight, [never_begun, running, coming]),
        (midnight + timedelta(seconds=1), [running, coming]),
    ):
        with time_machine.travel(now, tick=False):
            page = Visitor().page("events", venue.code).context
        codes = [code for (code,) in listed(read_at(now, f"/venues/{venue.code}/schedule"), "code")]
        assert codes == [one.code for one in shown] == [one.code for one in page["events"]]
        named = [{"code": festival.code, "name": "Sample festival"}] * (never_begun in shown)
        assert read_at(now, f"/venues/{venue.code}")["festivals"] == named
    assert read_at(midnight, f"/festivals/{festival.code}")["venue"] == venue.code
    assert listed(read_at(midnight, f"/festivals/{festival.code}/schedule"), "status") == [("sign_up",), ("cancelled",)]


def test_cash_lists_are_in_cents_and_a_cash_game_has_no_tournaments_parts():
    game = CashGame.playing(2, tracked=False, size=2)
    game.add("Sample waiter")
    CashGame(venue=game.venue, stake=HI_LO, table=None)
    said = read_at(game.now, f"/venues/{game.venue.code}/cash-lists")
    names = ("stake_low", "stake_high", "tables", "playing", "open_seats", "waiting")
    assert listed(said, *names) == [(1_00, 2_00, [1], 2, 0, ["Sample waiter"]), (4_00, 8_00, [], 0, 0, [])]
    least, most = game.event.cash_rules.buy_in_range(game.event.stake)
    assert listed(said, "least_buy_in", "most_buy_in")[0] == (100 * least, 100 * most)
    for path in ("seats", "leaders", "results"):
        refused = Program().get(f"/events/{game.code}/{path}")
        assert (refused.status_code, "is a cash game" in refused.json()["message"]) == (404, True)


@time_machine.travel(datetime(2028, 1, 3, 12, tzinfo=UTC), tick=False)
def test_a_leagues_standings_are_those_of_its_page_for_each_period_and_venue():
    club, program = Club(), Program()
    club.play("2027-01-15", "Ace", ("Bea", "Cy"), "Di")
    club.play("2027-04-16", "Di", "Ace", "Cy", venue=club.second)
    [named] = program.read(f"/venues/{club.second.code}")["leagues"]
    path = f"/leagues/{named['code']}"
    said = program.read(path)
    assert [one["name"] for one in said["venues"]] == ["The Anchor", "The Bell"]
    assert picked(said["period"], "key", "season", "first_day") == ("2027-q2", "2027", "2027-04-01")
    assert [key for (key,) in listed(program.read(f"{path}/periods"), "key")][4:7] == ["2028-q4", "2027", "2027-q1"]
    assert club.final("2027", "2028-01-15T14:00", **PRIZES)["ok"]
    finals = dict(listed(program.read(f"{path}/periods"), "key", "final"))
    assert (finals["2027"], finals["2027-q1"]) == (club.league.events.get(final_of="2027").code, None)
    for period, venue, players in (("", "", 3), ("2027", "", 4), ("2027-q1", "", 4), ("2027", club.second.code, 3)):
        rows = Visitor().page("standings", club.league.code, period=period, at=venue).context["table"].rows
        said = program.read(f"{path}/standings", period=period, venue=venue)
        assert said["count"] == players
        assert listed(said, "name", "rank", "is_tied", "points", "nights", "wins", "is_through") == [
            (one.name, it.rank, it.tied, float(points(it.points)), it.nights, it.wins, one.is_through)
            for one in rows
            if (it := one.standing)
        ]
    asked = ({"period": "last"}, {"period": "\0"}, {"venue": Night().venue.code}, {"period": "2027" + "x" * 29})
    assert [program.get(f"{path}/standings", **query).status_code for query in asked] == [404, 404, 404, 422]
