import re

import pytest

from tables.floor.services import ending
from tests.factories import Night, VenueFactory
from tests.web import Visitor
from tournaments.accounts.forms.accounts import VenueForm

pytestmark = pytest.mark.django_db


def switch(night, currency):
    values = {"venue_name": "Sample club", "time_zone": "UTC", "currency": currency}
    return Visitor(night.director).tap("venue-settings", night.venue.code, **values)


@pytest.mark.parametrize(
    ("zone", "currency"),
    [("Africa/Johannesburg", "ZAR"), ("Asia/Kolkata", "INR"), ("Europe/Kyiv", "UAH"), ("Africa/Windhoek", "NAD")],
)
def test_the_form_pairs_a_time_zone_with_its_countrys_currency(zone, currency):
    form = VenueForm()
    territory = re.search(rf'value="{zone}" data-territory="(\w+)"', str(form["time_zone"]))[1]
    assert re.findall(rf'value="(\w+)"[^>]* data-territories="[^"]*{territory}', str(form["currency"])) == [currency]


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("USD", "ZAR", (2_000, 250, 500), (2_000, 250, 500)),
        ("USD", "JPY", (2_000, 275, 25), (20, 3, 1)),
        ("JPY", "KWD", (20, 3, 1), (20_000, 3_000, 1_000)),
    ],
)
def test_prices_keep_their_figures_in_the_new_currency(old, new, before, after):
    prices = dict(zip(("buy_in", "fee", "prize_unit"), before, strict=True))
    night = Night(now=None, venue=VenueFactory(currency=old), **prices)
    night.sign_up("Sample Ada")
    answer = switch(night, new)
    event = night.event
    event.venue.refresh_from_db()
    assert (event.venue.currency, (event.buy_in, event.fee, event.prize_unit)) == (new, after)
    assert ("rounded" in answer["message"]) == (new == "JPY")


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_payment_fixes_the_currency(cancelled):
    night = Night(now=None)
    night.add()
    if cancelled:
        night.do(ending.cancel_event)
    assert "Sample night has money recorded in USD" in switch(night, "ZAR")["message"]
    night.venue.refresh_from_db()
    assert night.venue.currency == "USD"


def test_a_payment_that_was_taken_back_is_no_bar_unless_its_receipt_would_change():
    night = Night(now=None)
    entry = night.add()
    assert Visitor(night.director).do("undo", night.code, log=entry.log.earliest("pk").pk)
    assert not switch(night, "JPY")["ok"]
    assert switch(night, "ZAR")["ok"]


def test_a_free_game_records_no_money():
    night = Night(now=None, buy_in=0, fee=0)
    night.add()
    assert switch(night, "JPY")["ok"]
