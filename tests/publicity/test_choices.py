import pytest
from django.utils import timezone

from tests.factories import Night, StaffFactory, VenueFactory
from tests.publicity.house import AT_THE_DESK, ON_PHONES, STRICTEST, House, choose, live, words
from tests.watching import Watcher
from tests.web import Visitor
from tournaments.core import topics
from tournaments.core.access import PHONE_COOKIE
from tournaments.models import Action, LogEntry, Publicity, Venue
from tournaments.publicity.selectors import EVERYTHING, Choices, Names, of_venue
from tournaments.tokens import new_token

pytestmark = pytest.mark.django_db
ADA, BRAM = ON_PHONES
ABE = AT_THE_DESK[0]


def played_out(choices):
    house = House(choices)
    for step in (house.start, house.play, house.deal, house.finish):
        step()
    return house


def new_phone():
    phone = Visitor(can_confirm=True)
    phone.cookies.load({PHONE_COOKIE: new_token()})
    return phone


def test_a_house_that_has_chosen_nothing_hides_only_the_shares_and_each_player_sees_their_own():
    house = played_out(Choices())
    code = house.night.code
    assert not Publicity.objects.exists()
    assert f"1st {ABE} Deal" in words(Visitor().page("public-results", code))
    assert "Deal" in live(topics.lobby(house.night.event_id))
    own = words(house.phones[ADA].page("public-results", code))
    assert f"{ADA} $109" in own
    assert f"{ABE} Deal" in own
    assert "$109" in words(house.phones[ADA].page("play", code))
    assert "won $109" in words(house.phones[ADA].page("own-record", house.venue.code))
    record = words(Visitor().page("public-record", house.venue.code, house.entry(ADA).player_id))
    assert "Deal" in record
    assert "$109" not in record
    assert "shares of a deal are not public" in words(Visitor().page("public-history", house.venue.code))
    assert "$234" in words(Visitor(house.night.director).page("results", code))


def test_two_with_the_same_initials_are_told_which_they_are_and_keep_it():
    house = House()
    house.start()
    night, staff = house.night, Visitor(house.night.director)
    assert "On the room's screens you are A. Q. " in words(house.phones[ADA].page("play", night.code))
    assert f"{ADA}, your seat" in words(house.phones[ADA].page("play", night.code))
    night.cancel(house.entry(ADA))
    assert "On the televisions: A. Q. (2)" in words(staff.page("entry-sheet", night.code, house.entry(ABE).pk))
    spot = night.spot(house.entry(ABE))
    assert f"A. Q. (2)Table {spot.table}, seat {spot.seat}" in words(Visitor().page("listed-sheet", night.code))


def test_a_whole_name_finds_its_place_on_the_list_and_the_start_of_a_surname_does_not():
    house = House()
    code = house.night.code
    for typed in (ABE, "abelard", "Abelard Q"):
        assert "I am A. Q. (2)" in new_phone().tap("register", code, name=typed)["sheet"]
    assert "sheet" not in new_phone().tap("register", code, name="Corwin Dra")
    house.night.add("Olga O'Brien")
    assert "sheet" not in new_phone().tap("register", code, name="Ol")
    first, second, pk = new_phone(), new_phone(), house.entry(ABE).pk
    first.do("claim-name", code, entry=pk)
    assert "you are A. Q. (2)" in words(first.page("play", code))
    assert "to be A. Q. (2)'s" in second.refused("claim-name", code, entry=pk)


def test_a_league_and_a_history_take_the_strictest_venue_and_are_not_searched_by_what_is_hidden():
    house = played_out(EVERYTHING)
    other = VenueFactory(organisation=house.venue.organisation, public_history=Venue.Published.RESULTS)
    house.league.venues.add(other)
    choose(house.night, Choices(Names.FIRST), other)
    for route, code in (("standings", house.league.code), ("public-history", house.venue.code)):
        shown = words(house.phones[BRAM].page(route, code))
        assert "Abelard Q." in shown
        assert BRAM in shown
        assert "$234" not in shown
        assert "Abelard Q." in words(Visitor().page(route, code, q="abelard"))
        assert "Abelard Q." not in words(Visitor().page(route, code, q="quinnell"))
    assert f"{ABE} $234" in words(Visitor().page("public-results", house.night.code))


def test_a_change_reaches_open_screens_and_leaves_the_staffs_alone():
    house, watcher = House(EVERYTHING), Watcher()
    house.start()
    house.play()
    event = house.night.event
    watcher.check(event, timezone.now())
    choose(house.night, STRICTEST)
    sent = watcher.check(event, timezone.now())
    assert sent >= {topics.lobby(event.pk), topics.player(event.pk, house.entry(BRAM).player_id)}
    assert sent >= {topics.feed(part, event.pk) for part in ("seats", "results")}
    assert "standings/?initials" in live(topics.lobby(event.pk))
    assert sent.isdisjoint(topics.whole_floor(event.pk))
    house.night.add("Anselm Quarrie")
    watcher.check(event, timezone.now())


def test_the_director_saves_once_and_an_old_page_cannot_undo_a_stricter_choice():
    night = Night(now=None)
    venue, director, other = night.venue, Visitor(night.director), Visitor(StaffFactory(venue=night.venue))
    page = director.page("privacy", venue.code)
    assert "Ada Q." in words(page)
    seen = page.context["seen"]
    for _ in range(2):
        director.do("privacy", venue.code, name_style="initials", seen=seen)
    assert "Somebody else" in other.refused("privacy", venue.code, name_style="full", stacks="on", seen=seen)
    assert of_venue(venue.pk) == STRICTEST
    assert LogEntry.objects.filter(action=Action.PUBLICITY_CHANGED).count() == 1
