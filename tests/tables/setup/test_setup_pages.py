from datetime import UTC, datetime

import pytest

from tests.factories import Night, StaffFactory, VenueFactory
from tests.web import Visitor
from tournaments.models import Event

pytestmark = pytest.mark.django_db

NEW = {"name": "Sample night", "starts_at": "2031-07-04T19:30", "preset": "standard"}
KEY = "k" * 32


def create(**values):
    director = StaffFactory(venue=VenueFactory(currency=values.pop("currency", "USD")))
    return Visitor(director).tap("new-event", director.venue.code, **NEW | values)


def save(night, route, **values):
    director = Visitor(night.director)
    return director.tap(route, night.code, **{"seen": director.page(route, night.code).context["seen"]} | values)


def blinds(*rows):
    return dict(
        zip(("kind", "small_blind", "big_blind", "ante", "minutes", "colour_up"), zip(*rows, strict=True), strict=True)
    )


def test_a_new_event_needs_only_a_name_and_a_time_on_the_venues_clock():
    assert create()["ok"]
    event = Event.objects.get()
    assert (event.starts_at, event.buy_in) == (datetime(2031, 7, 4, 18, 30, tzinfo=UTC), 2_000)
    assert sum(table.size for table in event.tables.all()) >= event.capacity == 40


@pytest.mark.parametrize(("currency", "typed", "cents"), [("USD", "12.50", 1_250), ("JPY", "3000", 3_000)])
def test_a_price_is_stored_in_the_currencys_smallest_unit(currency, typed, cents):
    create(currency=currency, buy_in=typed)
    assert Event.objects.get().buy_in == cents


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("starts_at", "2031-03-30T01:30", "clocks go forward"),
        ("name", "\u3164", "can be seen"),
        ("starts_at", "Friday", "date and a time"),
        ("buy_in", "1.005", "decimal places"),
        ("capacity", "1", "greater than or equal to 2"),
    ],
)
def test_a_bad_value_is_refused_beside_its_field(name, typed, words):
    assert words in create(**{name: typed})["fields"][name]
    assert not Event.objects.exists()


def test_a_retried_request_creates_one_event():
    director = StaffFactory()
    first, again = (Visitor(director).do("new-event", director.venue.code, key=KEY, **NEW) for _ in range(2))
    assert first["goto"] == again["goto"]
    assert Event.objects.count() == 1


def test_blinds_may_be_typed_with_any_thousands_separator():
    night = Night(now=None)
    rows = [("level", "1,000", "2.000", "", "20", ""), ("break", "", "", "", "5", "greens")]
    assert save(night, "blinds", **blinds(*rows, ("level", "2 000", "4000", "4,000", "20", "")))["ok"]
    first, pause, second = night.event.structure.stages
    assert (first.big_blind, pause.colour_up, second.small_blind, second.ante) == (2_000, "greens", 2_000, 4_000)


@pytest.mark.parametrize("row", [("level", "200", "100", "", "20", ""), ("level", "50", "lots", "", "20", "")])
def test_a_wrong_level_is_refused_by_its_number(row):
    night = Night(now=None)
    before = night.event.structure
    assert save(night, "blinds", **blinds(("level", "25", "50", "", "20", ""), row))["message"].startswith("Level 2")
    assert night.event.structure == before


def test_payouts_that_do_not_add_up_are_refused_by_their_row():
    night = Night(now=None)
    answer = save(night, "payouts", min_entries=["2", "10"], percent=["100", "50, 30"], prize_unit="5")
    assert answer["message"].startswith("Row 2")
    assert save(night, "payouts", min_entries=["2", "10"], percent=["100", "62.5% 37.5%"], prize_unit="5")["ok"]
    assert ([str(share) for share in night.event.payouts.percent(10)], night.event.prize_unit) == (
        ["62.5", "37.5"],
        500,
    )


def test_saving_over_somebody_elses_edit_is_refused():
    night = Night(now=None, capacity=8)
    seen = Visitor(night.director).page("event-tables", night.code).context["seen"]
    assert save(night, "event-tables", number=["3", "7"], size=["6", "8"])["ok"]
    assert "Somebody else" in save(night, "event-tables", number="1", size="9", seen=seen)["message"]
    assert dict(night.event.tables.values_list("number", "size")) == {3: 6, 7: 8}
