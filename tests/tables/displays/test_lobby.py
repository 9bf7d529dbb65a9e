"""What the lobby tells the room."""

import re

import pytest
from django.urls import reverse

from rules_engine.room.seating import Spot
from rules_engine.rules.offers import Offer, Offers
from tables.cage.services import purchases
from tables.displays.screens import lobby_seats
from tables.displays.selectors.panels import Side
from tables.displays.services import panels
from tables.floor.services import ending
from tables.live.store import Reader, for_one_use
from tables.models import Panel
from tables.seating.services import seats, tables
from tests.factories import Night
from tests.lobbies import at_venue, bust_down_to, close_entry, count, deal, end_on_chips, plan, words
from tests.publicity.house import STRICTEST, choose
from tests.web import Visitor
from tournaments.core import topics
from tournaments.events.services import clock
from tournaments.models import Entry, Payment, Publicity

pytestmark = pytest.mark.django_db


def closed(players=6, left=None, **terms):
    night = close_entry(Night.at_tables({1: players}, **terms))
    if left:
        bust_down_to(night, left)
    return night


def listed(night):
    return [one.name for one in lobby_seats.listed(Reader(for_one_use(), night.now), night.event_id)]


def test_the_bubble_waits_for_entry_to_close_and_follows_busts_and_undo():
    night = Night.at_tables({1: 5}, **plan(method="fixed", fixed=[60, 20, 20]))
    assert "the money" not in words(night)
    assert "2 from the money 3 places are paid" in words(close_entry(night))
    bust_down_to(night, 4)
    assert "On the bubble" in words(night) and "On the bubble" in words(night, topics.small_clock)
    burst = bust_down_to(night, 3)
    assert "In the money 3 places are paid Next prize jump 1st $60 Next out wins $20" in words(night)
    assert night.undo(burst).ok
    assert "On the bubble" in words(night) and "jump" not in words(night)


def test_a_tie_bursts_the_bubble_and_a_deal_ends_it():
    night = closed(5, **plan(method="fixed", fixed=[40, 30, 20, 10]))
    night.bust(*night.seated()[3:], stacks=[500, 500])
    assert "Next prize jump 2nd $30 Next out wins $20" in words(night)
    deal(night, 3, 2, 1, left_to_play=1000)
    assert "A deal is made" in words(night)
    assert not re.search("jump|the money", words(night))


def test_a_jump_includes_what_a_disqualified_player_forfeits():
    night = closed(4, left=2, **plan(method="fixed", fixed=[40, 30, 10]))
    last_out = night.event.entries.exclude(bust_order=None).latest("bust_order")
    Entry.objects.filter(pk=last_out.pk).update(disqualified=True)
    assert "1st $45 Next out wins $35" in words(night)


def test_rebuys_hold_the_bubble_back_and_have_a_panel():
    offers = Offers(rebuy=Offer(chips=5000, pool=10, last_level=4)).model_dump(mode="json")
    night = closed(4, offers_data=offers)
    at_venue(night, panels.place, Panel.PURCHASES, Side.LEFT)
    night.do(night.on(night.at(1, 1), purchases.buy, Payment.Kind.REBUY, paid=True))
    assert "Rebuys 1 $10 for 5,000" in words(night) and "the money" not in words(night)
    night.do(lambda change: purchases.close_sales(change, closed=True))
    assert "Rebuys 1 Closed" in words(night) and "from the money" in words(night)


def test_a_satellite_counts_down_to_its_seats_and_names_all_who_win_one():
    night = closed(5, **plan(method="seats", seat_value=40))
    assert "3 from a seat 2 seats to be won" in words(night)
    bust_down_to(night, 2)
    assert "All have a seat" in words(night) and "jump" not in words(night)
    night.do(ending.award_seats)
    assert "Seat winners Player 1 Player 2 A seat each" in words(night)


@pytest.mark.parametrize(
    ("end", "said"),
    [
        (lambda night: bust_down_to(night, 1), "Winner Player 1 $"),
        (lambda night: deal(night, 1, 3), "Winner Player 2 After a deal between the last 2 players"),
        (lambda night: end_on_chips(night, 1, 1), "Joint winners Player 1 Player 2 $30 each Decided on chip counts"),
        (lambda night: deal(night, 1, 3, abandoned=True), "No winner Play was abandoned The last 2 players shared"),
    ],
)
def test_the_winners_screen_says_how_it_ended(end, said):
    night = closed(3, left=2)
    end(night)
    assert said in words(night)
    assert said in words(night, topics.small_clock)


def test_no_screen_names_a_winner_of_an_abandoned_event():
    night = closed(3)
    deal(night, 3, 2, 1, abandoned=True)
    assert "Finished 3 entries" in words(night, lambda _: topics.board(night.venue.pk))
    assert "Player" not in words(night, topics.seat_list)
    assert "Shared Play was abandoned" in words(night, topics.prizes)


def test_a_night_with_no_money_shows_its_chips_and_its_gift():
    night = closed(2, buy_in=0, fee=0)
    assert "Chips in play 20,000" in words(night) and "money" not in words(night)
    night = closed(2, left=1, buy_in=0, fee=0, **plan(gifts=["a sample cup"]))
    assert "Winner Player 1 A sample cup" in words(night) and "$" not in words(night)


def test_leaders_are_named_only_where_they_lead():
    night = Night.at_tables({1: 5})
    count(night, *[10_000] * 5)
    assert not re.search("leader|stacks", words(night))
    count(night, 14_000, *[9_000] * 4)
    assert "Chip leader Player 1 14,000" in words(night) and "Player 2" not in words(night)
    count(night, *[11_000] * 4, 6_000)
    assert not re.search("leader|stacks", words(night))
    count(night, 12_000, 12_000, 11_000, 7_500, 7_500)
    assert "Chip leaders Player 1 12,000 Player 2 12,000 Player 3 11,000" in words(night)


def test_the_room_is_told_which_table_is_halted_and_why():
    night = Night.at_tables({1: 7, 2: 7, 3: 7})
    night.do(lambda change: tables.hold(change, 1, held=True))
    for entry in night.seated(3)[:3]:
        night.bust(entry)
    for topic in (topics.lobby, topics.small_clock):
        assert "Table 1 is halted by the floor · Table 3 is halted: waiting for players" in words(night, topic)
    night.do(lambda change: tables.hold(change, 1, held=False))
    assert "Table 1" not in words(night)


def test_the_room_is_told_when_time_is_up():
    night = Night.at_tables({1: 3}, time_limit_minutes=30)
    assert "Time is up" not in words(night)
    night.catch_up(minutes=31)
    assert "Time is up" in words(night)


def test_seats_are_listed_for_as_long_as_somebody_may_be_looking():
    night = Night(table_size=4)
    night.add_crowd(5)
    night.sign_up("Sample Absent")
    night.draw()
    night.do(clock.start)
    night.wait(minutes=20)
    late = night.add("Sample Late")
    assert len(listed(night)) == 7 and "Find your seat" in words(night)
    assert f"Sample Late → Table {night.spot(late).table}, seat {night.spot(late).seat}" in words(night)
    close_entry(night)
    assert listed(night) == ["Sample Absent"] and "Scan to find your seat" in words(night)
    night.wait(hours=2)
    assert listed(night) == [] and not re.search("your seat|Sample Late", words(night))


def test_the_seat_list_is_asked_for_again_when_it_may_be_wrong_and_not_for_a_bust():
    night = Night.at_tables({1: 4, 2: 4})

    def as_of():
        return lobby_seats.asking(Reader(for_one_use(), night.now), night.event_id).as_of

    seen = [as_of()]
    night.bust(night.at(1, 2))
    assert as_of() == seen[0]
    moved = night.do(night.on(night.at(2, 1), seats.move_one, Spot(2, 1), Spot(1, 2)))
    for change in (lambda: None, lambda: night.undo(moved), night.add, lambda: choose(night, STRICTEST)):
        change()
        assert as_of() not in seen
        seen.append(as_of())


def test_the_lobby_and_the_board_come_with_their_code_to_scan():
    night = Night(now=None)
    for route, leads_to, code in (("lobby", "play", night.code), ("board", "events", night.venue.code)):
        assert f"http://testserver{reverse(leads_to, args=[code])}</p>" in Visitor().page(route, code).text


def test_one_table_of_people_who_are_all_there_has_a_list_only_at_first():
    night = Night.at_tables({1: 3})
    assert len(listed(night)) == 3
    night.wait(minutes=16)
    assert listed(night) == []


def test_a_stranger_finds_a_seat_by_the_name_that_the_house_shows():
    night = Night(now=None)
    for name in ("José Sample", "Ada Quill", "Ludwig van der Berg"):
        night.add(name)

    def found(typed):
        return re.findall(r"<tr><td>(.*?)</td>", Visitor().page("public-seats", night.code, name=typed).text)

    assert "not been drawn" in Visitor().page("public-seats", night.code).text
    night.draw()
    assert found("") == ["Ada Quill", "José Sample", "Ludwig van der Berg"]
    assert found(" JOSE ") == found("sample jo") == ["José Sample"]
    assert found("<b>nobody") == []
    Publicity.objects.create(venue=night.venue, names="initials", stacks=True, shares=False)
    assert found("Ada Quill") == found("Alan Quince") == found("a.q") != []
    assert found("Ludwig van der Berg") == found("Lena Brook") == ["L. B."]
    assert "Quill" not in Visitor().page("public-seats", night.code).text
