"""What staff can set a television to, and what a rotation makes of it."""

import re

import pytest

from rules_engine.rules.rulebook import preset
from tables.live import fragments
from tests.cash.game import CashGame
from tests.factories import Night
from tests.leagues.club import new_league
from tests.televisions import Screen, slide
from tests.watching import Watcher
from tests.web import Visitor
from tournaments.core import topics
from tournaments.leagues.services import leagues

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night(now=None, capacity=2)


@pytest.fixture
def screen(night):
    return Screen(night)


@pytest.fixture
def send(night, screen):
    director = Visitor(night.director, can_confirm=True)
    return lambda route, **sent: director.tap(f"television-{route}", night.venue.code, television=screen.pk, **sent)


def sheet(screen, name):
    return Visitor(screen.night.director).page(f"television-{name}-sheet", screen.night.venue.code, screen.pk)


def kinds(screen):
    return [topic.partition(":")[0] for topic in screen.shown()]


def league_at(venue):
    return new_league(venue, preset("pub-league").league)


def test_every_button_on_the_sheet_shows_its_view(night, screen, send):
    CashGame(venue=night.venue, now=None, table=9)
    league_at(night.venue)
    shown = []
    for view in re.findall(r'<button name="view" value="([^"]+)"', sheet(screen, "show").text):
        assert send("show", view=view, event="")["ok"]
        shown += kinds(screen)
    assert " ".join(shown) == "lobby seat_list prizes leaders waitlist lobby board cash_board standings"


@pytest.mark.parametrize("name", ["show", "rotation"])
def test_a_house_with_no_cash_games_or_league_is_offered_neither(screen, name):
    assert not re.search("Cash|Standings", sheet(screen, name).text)


def test_a_choice_that_cannot_be_shown_is_refused_in_words(night, screen, send):
    theirs, ours = Night(now=None), night.event_id
    game = CashGame(venue=night.venue, now=None, table=9)
    for words, route, sent in [
        ("must be one of", "show", {"view": "weather"}),
        ("not one of this venue's tournaments", "show", {"view": "clock", "event": theirs.event_id}),
        ("not one of this venue's tournaments", "show", {"view": "clock", "event": game.event_id}),
        ("from 2 to 4 events", "show", {"view": "clocks", "event": [ours, ours]}),
        ("from 2 to 4 events", "show", {"view": "clocks:1:2:3:4:5"}),
        ("one event at a time", "show", {"view": "prizes:1:2"}),
        ("whole venue", "show", {"view": "board", "event": ours}),
        ("league is not played", "show", {"view": f"standings:{league_at(theirs.venue).pk}"}),
        ("league is not played", "show", {"view": "standings"}),
        ("at least one", "rotate", {"view": ["", ""], "seconds": [20, 20]}),
        ("seconds for each view", "rotate", {"view": ["clock", "board"], "seconds": [20, 2]}),
        ("12 views", "rotate", {"view": ["clock"] * 13, "seconds": [20] * 13}),
    ]:
        answer = send(route, **sent)
        assert not answer["ok"] and words.lower() in answer["message"].lower(), answer["message"]
    assert screen.row.slides_data == []


def test_a_rotation_comes_back_to_its_sheet_as_it_was_sent(night, screen, send):
    other = Night(venue=night.venue, now=None)
    rows = [("clock", 45), (f"clocks:{night.event_id}:{other.event_id}", 30), (f"prizes:{other.event_id}", 10)]
    assert send("rotate", view=["", *(view for view, _ in rows)], seconds=["junk", 45, 30, 10])["ok"]
    answer = sheet(screen, "rotation")
    assert answer.context["rows"][:4] == [*rows, ("", 20)]
    assert re.findall(r'value="([^"]+)" selected', answer.text) == [view for view, _ in rows]


def test_a_choice_made_meanwhile_is_replaced_only_after_asking_and_a_double_tap_is_not_asked(screen, send):
    seen = sheet(screen, "show").context["seen"]
    assert send("show", view="board", seen=seen)["ok"] and send("show", view="board", seen=seen)["ok"]
    assert "Somebody else has just changed" in send("show", view="prizes", seen=seen)["message"]
    assert kinds(screen) == ["board"]
    assert send("show", view="prizes", seen=seen, sure=1)["ok"] and kinds(screen) == ["prizes"]


def test_a_rotation_skips_each_view_while_it_is_empty(night, screen):
    league = league_at(night.venue)
    screen.show("clock", "seat_list", "prizes", "leaders", "waitlist", "cash", slide("standings", league))
    assert kinds(screen) == ["lobby"]
    assert "Skipped while empty: seat list" in fragments.render(topics.televisions(night.venue.pk), screen.now)
    night.add_many(2)
    night.sign_up("Sample latecomer")
    assert kinds(screen) == ["lobby", "prizes", "waitlist"]
    night.draw()
    CashGame(venue=night.venue, now=None, table=9)
    assert kinds(screen) == ["lobby", "seat_list", "prizes", "waitlist", "cash_board"]


def test_a_rotation_with_nothing_to_show_has_the_clock_and_never_one_view_twice_running(screen):
    assert kinds(screen.show("waitlist", "leaders")) == ["lobby"]
    assert kinds(screen.show("clock", "leaders", "clock", "board", "clock")) == ["lobby", "board"]


def test_the_schedule_stands_in_for_a_deleted_league(night, screen):
    league = league_at(night.venue)
    assert kinds(screen.show(slide("standings", league))) == ["standings"]
    watcher = Watcher()
    watcher.catch_up([screen.topic], screen.now)
    screen.do(leagues.delete, league)
    assert screen.topic in watcher.catch_up([screen.topic], screen.now) and kinds(screen) == ["board"]
    assert "no longer played here" in fragments.render(topics.televisions(night.venue.pk), screen.now)
    assert sheet(screen, "rotation").context["rows"][0] == ("", 20)
