from datetime import timedelta

import pytest
from django.urls import reverse

from tables.floor.services import ending
from tests.bounties import hunts
from tests.cash.game import CashGame
from tests.days import Days, draw_day, open_day
from tests.factories import EVENING, Night
from tests.festivals.reading import festival_of, plain, says
from tests.lobbies import at_venue, bust_down_to, plan
from tests.tables.days.flights import entry, start, two_flights
from tests.tickets import hand_over, win_tickets
from tests.watching import Watcher
from tests.web import Visitor
from tournaments.core import topics
from tournaments.core.change import change_venue
from tournaments.days.services import days as joining
from tournaments.days.services.days import Planned
from tournaments.models import Festival, Player
from tournaments.players.services import records

pytestmark = pytest.mark.django_db


def test_a_director_makes_edits_and_deletes_one():
    night = Night(now=None)
    other = Night(venue=night.venue, now=None, name="Sample turbo")
    director, code = Visitor(night.director), night.venue.code
    assert reverse("festivals", args=[code]) in director.page("venue", code).content.decode()

    sent = {"name": " Sample <b>open</b>", "description": "One\r\ntwo", "event": [night.event_id], "key": "k" * 16}
    first, again = director.do("festivals", code, **sent), director.do("festivals", code, **sent)
    festival = Festival.objects.get()
    assert first["goto"] == again["goto"] == reverse("edit-festival", args=[code, festival.pk])
    page = Visitor().page("festival", festival.code).content.decode()
    assert "Sample &lt;b&gt;open" in page and "One\ntwo" in page and 'class="qr"' in page
    assert "Sample night" in page and "Sample turbo" not in page
    assert festival.code in Visitor().page("events", code).content.decode()

    seen = director.page("edit-festival", code, festival.pk).context["seen"]
    director.do("edit-festival", code, festival.pk, name="Renamed", event=[other.event_id], seen=seen)
    assert "Somebody else" in director.refused("edit-festival", code, festival.pk, name="Late", seen=seen)
    shown = says(night, topics.festival, festival.pk)
    assert "Renamed" in shown and "Sample turbo" in shown and "Sample night" not in shown

    for _ in range(2):
        director.do("delete-festival", code, festival.pk)
    assert Visitor().get(reverse("festival", args=[festival.code])).status_code == 404
    assert "taken down" in says(night, topics.festival, festival.pk)
    assert night.venue.events.count() == 2


def test_bad_details_are_refused_by_their_cause():
    night, rival = Night(now=None), Night(now=None)
    director, code = Visitor(night.director), night.venue.code
    cash = CashGame(venue=night.venue, now=None)
    for words, sent in (
        ("a name", {"name": "\u200b"}),
        ("at most 80", {"name": "x" * 81}),
        ("at most 1,000", {"name": "Sample", "description": "x" * 1_001}),
        ("at most 1,000", {"name": "Sample", "description": "x" * 9_000}),
        ("not a tournament at this venue", {"name": "Sample", "event": rival.event_id}),
        ("not a tournament at this venue", {"name": "Sample", "event": cash.event_id}),
    ):
        assert words in director.refused("festivals", code, **sent)
    theirs = festival_of(rival)
    assert director.get(reverse("edit-festival", args=[code, theirs.pk])).status_code == 404
    director.do("delete-festival", code, theirs.pk)
    assert list(Festival.objects.all()) == [theirs]


def test_a_tournament_brings_days_that_are_added_later_and_counts_once():
    days = Days(buy_in=10_000, **plan(guarantee=5_000))
    first = days.flights[0]
    topic, watcher = topics.festival(festival_of(first).pk), Watcher()
    watcher.catch_up([topic], first.now)
    added = Night(venue=days.venue, starts_at=EVENING + timedelta(hours=3), **plan(guarantee=5_000))
    at_venue(first, lambda change: joining.add(days.tournament, added.event, Planned(1, "C", EVENING)).label)
    start(first, "Ann", "Bo", "Cy")
    first.bust(first.seated()[0])
    watcher.catch_up([topic], first.now)
    shown = plain(watcher.shown[topic].html)
    assert "Fri 5 Mar – Sat 6 Mar 2027 Guaranteed $5,000 Entries 3 " in shown
    assert shown.index("Friday 5 March") < shown.index("day 1C") < shown.index("Saturday 6 March")
    assert "2 of 3 left · $5,000 prize pool" in shown and "Register" in shown


def test_the_schedule_goes_from_bags_to_one_result():
    days = two_flights()
    first, later = days.flights[0], days.later[0]
    side = Night(venue=days.venue, name="Sample turbo")
    side.do(ending.cancel_event, reason="Sample")
    festival = festival_of(days.flights[1], side)
    shown = says(first, topics.festival, festival.pk)
    assert "4 entries · 2 bags" in shown and "5 bags from 10 entries · $1,000 prize pool" in shown
    assert "Sample turbo Cancelled" in shown and "Results" not in shown and "Register" not in shown
    draw_day(later)
    assert "Seat draw" in says(first, topics.days)
    open_day(later)
    bust_down_to(later, 1)
    shown, winner = says(first, topics.festival, festival.pk), later.event.entries.get(place=1)
    assert "4 entries · 2 bags" in shown and "6 entries · 3 bags" in shown
    assert f"Results Sample main event 10 entries · $1,000 in prizes 1st {winner.name} $" in shown
    assert shown.count("All the places") == 1
    assert "Part of Sample festival" in Visitor().page("public-days", first.code).content.decode()


def test_satellites_and_bounties_are_named_and_an_erased_winner_leaves_the_open_page():
    main, watcher = Days(buy_in=10_000).flights[0], Watcher()
    satellite, _ = win_tickets(main)
    hunt = Night(venue=main.venue, name="Sample hunt", buy_in=0, fee=0, bounty=5_000, entry_levels=0)
    hunts.choose(hunt, kind="progressive")
    start(hunt, "Dinah Quill", "Ed")
    hunts.knock_out(hunt, entry(hunt, "Ed"), entry(hunt, "Dinah Quill"))
    hunt.do(hand_over(hunt, entry(hunt, "Dinah Quill")))
    topic = topics.festival(festival_of(main, satellite, hunt, description="Held by Dinah Quill").pk)
    watcher.catch_up([topic], main.now)
    shown = plain(watcher.shown[topic].html)
    assert "Sample satellite Satellite Finished No-limit Hold'em For seats in Sample main event" in shown
    assert "Sample hunt Progressive bounty" in shown and "1st Dinah Quill $100 in bounties" in shown
    winner = Player.objects.get(name="Dinah Quill")
    erased = change_venue(main.ask(), main.venue.pk, lambda change: records.erase(change, winner), alone=True)
    assert erased.ok, erased.message
    watcher.catch_up([topic], main.now)
    assert "Dinah" not in watcher.shown[topic].html


def test_a_bust_reads_again_only_the_counts_of_its_own_tournament(django_assert_max_num_queries):
    days, watcher = Days(), Watcher()
    first, side = days.flights[0], Night.playing(3, venue=days.venue)
    start(first, "Ann", "Bo", "Cy")
    topic = topics.festival(festival_of(first, side, *(Night(venue=days.venue) for _ in range(3))).pk)
    watcher.catch_up([topic], first.now)
    for night, most in ((side, 2), (first, 12)):
        night.bust(night.seated()[0])
        watcher.learn()
        with django_assert_max_num_queries(most):
            assert watcher.draw([topic])
