from datetime import UTC, date, datetime
from io import BytesIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from tables.desk.services import desk
from tables.floor.services import ending
from tests.factories import Night, VenueFactory
from tests.importing import Importing
from tests.money.cage import Cashier
from tests.web import Visitor
from tournaments.events.services import clock
from tournaments.models import LogEntry, Player, Role
from tournaments.players.particulars import Particulars, split

EVERY = ["event", "date", "first_name", "last_name", "country", "player_number"]
RELEASED = ["Place", "Name", "Prize", "Bounties", "Other prize", "Out at", "Disqualified"]


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("Ada Quill", "Ada", "Quill"),
        ("Ada", "Ada", ""),
        ("Mary Ann O'Quill", "Mary Ann", "O'Quill"),
        ("Jan van der Proef", "Jan", "van der Proef"),
        ("Van Sample", "Van", "Sample"),
        ("Quill, Ada", "Ada", "Quill"),
        ("Sam Quill, Jr.", "Sam", "Quill Jr."),
        ('Sam "Ace" Quill III', "Sam", "Quill III"),
        ("Ada Quill (dealer)", "Ada", "Quill"),
        ("(Ace)", "(Ace)", ""),
        (",", "", ""),
    ],
)
def test_a_name_is_split(name, first, last):
    assert split(name) == (first, last)


@pytest.mark.parametrize(
    ("given", "names"),
    [({"last_name": "García López"}, ("Ana", "García López")), ({"first_name": "Ana"}, ("Ana", "García López"))],
)
def test_one_name_that_is_given_leaves_the_rest_to_the_other(given, names):
    assert Particulars.exported(Player(name="Ana García López", **given))[:2] == names


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("de", "Germany"), ("U.S.A.", "United States"), ("UK", "United Kingdom"), (" FRANCE", "France"), ("Wales",) * 2],
)
def test_a_country_is_given_its_name(typed, kept):
    assert Particulars.typed("", "", typed, "").country == kept


@pytest.fixture
def night(db):
    venue = VenueFactory(time_zone="America/Los_Angeles")
    night = Night(venue=venue, now=datetime(2020, 3, 7, 3, tzinfo=UTC))
    night.winner, night.loser = night.add("Ace"), night.add("Sam van Sample")
    night.draw()
    night.do(clock.start)
    night.bust(night.loser)
    night.do(ending.finish)
    return night


def describe(staff, entry, **values):
    return staff.tap("player-particulars", staff.venue.code, entry.player_id, **values)


def test_the_columns_are_added_only_when_asked_for_and_stay_text(night):
    staff = Cashier(night.venue)
    assert describe(staff, night.winner, first_name="=Ada", last_name="Quill", country="ie", player_number="00123")[
        "ok"
    ]
    assert staff.rows(night, "results")[0] == RELEASED
    assert [row[7:] for row in staff.rows(night, "results", add=EVERY)] == [
        ["Event", "Date", "First name", "Last name", "Country", "Player number"],
        ["Sample night", "2020-03-06", "'=Ada", "Quill", "Ireland", "00123"],
        ["Sample night", "2020-03-06", "Sam", "van Sample", "", ""],
    ]
    book = staff.page("export", night.code, add=["player_number", "date"], **{"as": "xlsx"}).content
    day, number = (cell.value for cell in load_workbook(BytesIO(book)).active[2][7:])
    assert (day.date(), number) == (date(2020, 3, 6), "00123")
    assert "Quill" not in staff.text("public-results", night.code)


def test_an_observer_gets_no_personal_column_and_a_wrong_one_is_named(night):
    observer, address = Cashier(night.venue, Role.OBSERVER), reverse("export", args=[night.code])
    assert [observer.get(address, {"add": one}).status_code for one in ("date", "country", "age")] == [200, 403, 400]


def test_a_number_that_is_somebody_elses_is_questioned(night):
    staff = Cashier(night.venue, can_confirm=True)
    describe(staff, night.winner, player_number="7")
    assert "Ace has that number too" in describe(staff, night.loser, player_number="7")["message"]
    assert "at most 60" in describe(staff, night.loser, country="x" * 61)["message"]


def test_a_merge_keeps_what_either_had_and_an_erasure_takes_it_all(night):
    director, twin = Cashier(night.venue, Role.DIRECTOR), Night(venue=night.venue).add("Ada Q", paid=False)
    describe(director, night.winner, country="IE")
    describe(director, twin, first_name="Adaline", last_name="Quill", country="FR", player_number="7")
    director.do("cancel", twin.event.code, entry=twin.pk, reason="Adaline Quill signed up twice")
    director.do("merge-player", night.venue.code, night.winner.player_id, duplicate=twin.player_id)
    assert director.rows(night, "results", add=EVERY)[1][9:] == ["Adaline", "Quill", "Ireland", "7"]
    director.do("erase-player", night.venue.code, night.winner.player_id, overrule=1, reason="They asked")
    assert director.rows(night, "results", add=EVERY)[1][9:] == [""] * 4
    assert not any(Particulars.stored(Player.objects.get(erased=True)))
    assert not LogEntry.objects.filter(reason__contains="Adaline").exists()


def test_an_import_keeps_the_columns_and_overwrites_nothing(night):
    describe(Cashier(night.venue), night.loser, country="NL")
    sheet = "First name,Surname,Country,Member No\nMary Ann,Smyth Jones,NO,0042\nSam,van Sample,BE,43\n"
    assert Importing(Visitor(night.director), "import-players", night.venue.code, source=sheet).save()["ok"]
    assert [Particulars.stored(player) for player in Player.objects.order_by("pk")[1:]] == [
        ("Sam", "van Sample", "Netherlands", "43"),
        ("Mary Ann", "Smyth Jones", "Norway", "0042"),
    ]
    night.do(night.on(night.loser, desk.rename, "Sam van Sampel"))
    assert Particulars.exported(Player.objects.get(player_number="43")).last_name == "van Sampel"
