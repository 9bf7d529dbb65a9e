"""What each embed says, and that it keeps up. Each look goes through what is kept for polls."""

import heapq
import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from tables.desk.services import desk
from tables.embeds.pace import LONGEST_WAIT, POLLS_A_SECOND, Pace
from tables.floor.services import ending
from tables.history.services import undo
from tests.cash.game import CashGame
from tests.days import Days, bag_up, draw_day, open_day
from tests.embeds.nights import play_out
from tests.factories import Night, VenueFactory
from tests.leagues.club import Club
from tests.publicity.house import AT_THE_DESK, STRICTEST, House, choose
from tests.tables.days import flights
from tests.tournaments.records import erase, reopening
from tests.web import Visitor
from tournaments.entries import door_codes
from tournaments.events.services import clock, formats
from tournaments.models import Event, Venue
from tournaments.publicity.selectors import EVERYTHING
from tournaments.results.services import result_corrections

pytestmark = pytest.mark.django_db


def get(route, code, **options):
    return Visitor().get(reverse(f"embed-{route}", args=[code]), options)


def says(route, code, status=200, **options):
    response = get(route, code, **options)
    assert response.status_code == status and "X-Frame-Options" not in response
    main = response.text.partition("<main>")[2].partition("</main>")[0]
    return " ".join(unescape(strip_tags(main.replace("><", "> <"))).split())


def timeline(route, code):
    return json.loads(unescape(re.search(r'data-timeline="([^"]+)"', get(route, code).text)[1]))


def let_pass(monkeypatch, **time):
    later = timezone.now() + timedelta(**time)
    monkeypatch.setattr(timezone, "now", lambda: later)


def test_a_venues_clock_follows_whatever_is_running(monkeypatch):
    venue = VenueFactory()
    assert "No tournament is being played" in says("venue-clock", venue.code)
    assert says("venue-stream", venue.code) == ""
    Night(venue=venue, now=timezone.now() + timedelta(days=7), name="Sample next week")
    assert "Next: Sample next week" in says("venue-clock", venue.code)

    night = Night(venue=venue, now=None, name="Sample <b>tonight")
    night.add_crowd(3)
    assert re.match("Sample <b>tonight .* Starts .* Registered 3", says("venue-clock", venue.code))
    night.draw()
    night.do(clock.start)
    assert timeline("venue-stream", venue.code)["state"] == "running"
    night.do(clock.pause)
    assert timeline("venue-stream", venue.code)["state"] == "paused"
    night.do(clock.resume)
    play_out(night)
    winner = night.event.entries.get(place=1).name
    assert f"Winner {winner}" in says("venue-stream", venue.code)
    let_pass(monkeypatch, hours=3)
    assert "Next: Sample next week" in says("venue-clock", venue.code)
    assert f"Winner {winner}" in says("event-clock", night.code)


def test_no_embed_has_the_door_code_a_code_to_scan_or_an_announcement():
    night = Night.playing(3, now=None, rulebook="pub-league")
    code = door_codes.current(night.event, timezone.now())
    night.do(lambda change: formats.announce(change, f"The door code is {code}"))
    for route in ("event-clock", "event-stream", "event-results", "venue-clock", "venue-schedule"):
        subject = night.code if route.startswith("event") else night.venue.code
        assert code not in says(route, subject).split()
        assert not re.search("<svg|door|key=", get(route, subject).text)


def test_results_follow_busts_an_undo_and_a_new_name():
    night = Night.playing(3, now=None)
    assert "Nobody is out yet" in says("event-results", night.code)
    night.bust(out := night.seated()[0])
    assert re.search(f"Results so far .* 3rd {out.name}", says("event-results", night.code))
    night.do(night.on(out, desk.rename, "Sample Renamed"))
    assert "3rd Sample Renamed" in says("event-results", night.code)
    night.do(lambda change: undo.undo(change, night.logged("busted")[-1].pk))
    assert "Nobody is out yet" in says("event-results", night.code)
    assert "No recent results" in says("venue-results", night.venue.code)
    play_out(night)
    assert re.findall(r"\b\d(?:st|nd|rd)\b", says("venue-results", night.venue.code, rows=2)) == ["1st", "2nd"]


def test_the_latest_results_are_not_those_of_an_old_night_that_was_finished_late():
    venue = VenueFactory(public_history=Venue.Published.RESULTS)
    old = Night.playing(2, venue=venue, now=timezone.now() - timedelta(days=9), name="Sample old night")
    last = Night.playing(2, venue=old.venue, now=timezone.now() - timedelta(days=2), name="Sample last night")
    play_out(last)
    old.now = None
    play_out(old)
    assert old.event.status == Event.Status.FINISHED
    assert says("venue-results", old.venue.code).startswith("Sample last night")


def test_the_latest_results_outlast_the_public_list_only_while_the_history_is_shared(monkeypatch):
    night = Night.playing(2, now=None, name="Sample last night")
    play_out(night)
    director, code = Visitor(night.director), night.venue.code

    def is_shown():
        return night.code in get("venue-results", code).text

    def is_warned():
        return "stay up for 12 hours" in director.page("embeds", code, show="results").text

    let_pass(monkeypatch, hours=11)
    assert is_shown() and is_warned()
    let_pass(monkeypatch, hours=2)
    assert night.code not in Visitor().get(reverse("events", args=[code])).text
    assert not is_shown() and "No recent results" in says("venue-results", code)
    assert "1st" in says("event-results", night.code)
    for chosen, is_shared in ((Venue.Published.RESULTS, True), (Venue.Published.NOTHING, False)):
        director.post(reverse("publish-history", args=[code]), {"public": chosen})
        assert (is_shown(), is_warned()) == (is_shared, not is_shared)


def test_a_change_of_privacy_reaches_what_was_kept():
    house = House(EVERYTHING)
    for step in (house.start, house.play, house.deal, house.finish):
        step()
    shown = [
        ("league-standings", house.league.code),
        *((f"venue-{one}", house.venue.code) for one in ("results", "clock", "stream")),
    ]
    assert all(AT_THE_DESK[0] in says(*one) for one in shown)
    choose(house.night, STRICTEST)
    assert all("A. Q." in says(*one) and AT_THE_DESK[0] not in says(*one) for one in shown)
    assert "Deal" in says("venue-results", house.venue.code)


def test_what_is_kept_follows_a_correction_an_erasure_and_a_reopening():
    club = Club()
    night = club.play("2027-02-01", "Ada", "Bo", "Cy")
    night.now = None
    Venue.objects.update(public_history=Venue.Published.RESULTS)
    shown = [("league-standings", club.league.code), ("venue-results", club.venue.code), ("event-clock", night.code)]
    ada, bo, cy = night.event.entries.order_by("place")

    def leaders():
        return [re.search("Ada|Bo|Cy|Dee", says(*one))[0] for one in shown]

    assert leaders() == ["Ada"] * 3
    night.do(
        lambda change: result_corrections.correct(change, {bo.pk: 1, ada.pk: 2, cy.pk: 3}, {}, ()), reason="Sample"
    )
    assert leaders() == ["Bo"] * 3
    night.do(night.on(bo, desk.rename, "Dee"))
    assert leaders() == ["Dee"] * 3
    assert erase(night, bo, sure=1)["ok"]
    assert not any("Dee" in says(*one) for one in shown)
    night.do(reopening(night), reason="Sample")
    assert "No recent results" in says(*shown[1]) and "Winner" not in says(*shown[2])


def test_a_flights_address_goes_on_to_the_later_day():
    days = Days(flights=1, now=None, entry_levels=0)
    flight, later = days.flights[0], days.later[0]
    flights.start(flight, *AT_THE_DESK)
    assert "once the flights have come together" in says("event-results", flight.code)
    bag_up(flight)
    assert "is bagged" in says("event-results", flight.code)
    assert "data-timeline" not in get("event-clock", flight.code).text
    draw_day(later)
    open_day(later)
    for route in ("event-clock", "event-results"):
        assert get(route, flight.code).content == get(route, later.code).content


def test_the_schedule_lists_play_first_and_drops_what_is_off_or_past(monkeypatch):
    venue, now = VenueFactory(), timezone.now()
    assert "No event is planned yet" in says("venue-schedule", venue.code)
    far, near = (Night(venue=venue, now=now + timedelta(days=n), name=f"Sample {n}", capacity=9) for n in (30, 2))
    CashGame.playing(2, venue=venue, now=None, table=9)
    assert re.search("Cash .* Playing .* Sample 2 .* 9 seats left .* Sample 30", says("venue-schedule", venue.code))
    assert "Sample 30" not in says("venue-schedule", venue.code, rows=2)
    far.add("Sample player", paid=False)
    assert "8 seats left" in says("venue-schedule", venue.code)
    far.do(ending.cancel_event)
    assert "Sample 30" not in says("venue-schedule", venue.code)
    assert "cancelled" in says("event-results", far.code) and "Cancelled" in says("event-clock", far.code)
    let_pass(monkeypatch, days=3)
    assert near.event.name not in says("venue-schedule", venue.code)
    links = re.findall("<a [^>]+>", get("venue-schedule", venue.code).text)
    assert links and all('target="_blank"' in link for link in links)


def test_standings_follow_the_season_unless_one_is_named():
    club = Club()

    def names(**options):
        return re.findall("Ada|Bo|Cy|Di|Ed|Flo", says("league-standings", club.league.code, **options))

    assert "No results yet" in says("league-standings", club.league.code)
    club.play("2027-02-01", "Ada", "Bo")
    club.play("2027-05-01", "Cy", "Di", venue=club.second)
    assert sorted(names()) == ["Ada", "Bo", "Cy", "Di"]
    assert names(period="latest") == names(at=club.second.code) == ["Cy", "Di"]
    assert len(names(rows=3)) == 3
    club.play("2028-02-01", "Ed", "Flo")
    assert names() == ["Ed", "Flo"]
    assert sorted(names(period="2027")) == ["Ada", "Bo", "Cy", "Di"]
    assert "not one of this league’s" in says("league-standings", club.league.code, 400, period="spring")
    assert "not in this league" in says("league-standings", club.league.code, 400, at=VenueFactory().code)


def test_a_bad_option_or_code_is_explained_inside_the_frame():
    game = CashGame(now=None)
    code = game.venue.code
    assert "The theme must be one of: light, dark." in says("venue-schedule", code, 400, theme="<b>")
    for rows in ("0", "101", "many"):
        assert "from 1 to 100" in says("venue-schedule", code, 400, rows=rows)
    assert "is a cash game" in says("event-clock", game.code, 404)
    for route in ("league-standings", "venue-results", "event-stream"):
        assert "nothing to show at this address" in says(route, "nowhere", 404)
    assert 'class="room dark"' in get("venue-clock", "nowhere", theme="dark").text
    assert 'class="room stream light"' in get("venue-stream", "nowhere").text
    assert get("venue-schedule", code, utm_source="newsletter").status_code == 200


def test_a_poll_of_what_has_not_changed_is_one_query_and_no_body(django_assert_num_queries):
    night = Night.playing(3, now=None)
    seen = get("venue-clock", night.venue.code)["Floorcall-Version"]
    with django_assert_num_queries(50):
        for _ in range(50):
            response = get("venue-clock", night.venue.code, seen=seen)
            assert (response.status_code, response.content) == (204, b"")
    night.do(clock.pause)
    assert get("venue-clock", night.venue.code, seen=seen).status_code == 200


@pytest.mark.parametrize("visitors", [30, 2_000])
def test_a_crowd_is_slowed_and_a_few_are_not(visitors):
    pace, due, polls = Pace(), [0.0] * visitors, []
    while (now := due[0]) < 200:
        polls.append(now)
        heapq.heapreplace(due, now + pace.wait(now, 1))
    a_second = sum(at >= 100 for at in polls) / 100
    assert a_second == pytest.approx(min(visitors, POLLS_A_SECOND), rel=0.02)
    assert pace.wait(200 + LONGEST_WAIT, 1) == 1
