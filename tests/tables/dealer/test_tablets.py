import pytest

from tables.dealer.services import tablets
from tests.factories import Night, StaffFactory
from tests.web import Visitor
from tournaments.core.change import change_venue
from tournaments.models import Role

pytestmark = pytest.mark.django_db


def at_venue(night, service, *args):
    return change_venue(night.ask(), night.venue.pk, lambda change: service(change, *args))


def test_a_code_pairs_one_tablet_once():
    night = Night()
    code = tablets.show_code("tablet", night.now).code
    assert "no table 9" in at_venue(night, tablets.pair, code, 9).message
    assert at_venue(night, tablets.pair, code, 2).ok
    assert "No tablet is showing" in at_venue(night, tablets.pair, code, 3).message
    assert tablets.show_code("tablet", night.now).table.number == 2


def test_a_code_runs_out():
    night = Night()
    code = tablets.show_code("tablet", night.now).code
    night.wait(minutes=10)
    assert "No tablet is showing" in at_venue(night, tablets.pair, code, 2).message


def test_only_its_own_venue_names_a_tablets_dealer_or_signs_it_out():
    night, other = Night(), Night()
    tablet, table = tablets.show_code("tablet", night.now), night.table(1).table
    at_venue(night, tablets.pair, tablet.code, 1)
    desk = StaffFactory(venue=night.venue, role=Role.DESK)
    named = [at_venue(night, tablets.name_dealer, table, one.pk).ok for one in (desk, other.director, night.director)]
    assert named == [False, False, True]
    assert [at_venue(who, tablets.unpair, tablet.pk).ok for who in (other, night)] == [False, True]
    assert tablets.show_code("tablet", night.now).table is None


def test_a_page_is_asked_before_a_tablet_is_unpaired():
    night = Night()
    tablet, page = tablets.show_code("tablet", night.now), Visitor(night.director, can_confirm=True)
    at_venue(night, tablets.pair, tablet.code, 1)
    assert "paired again" in page.refused("unpair", night.venue.code, tablet=tablet.pk)
    assert tablets.show_code("tablet", night.now).table.number == 1
    page.do("unpair", night.venue.code, tablet=tablet.pk, sure=1)
    assert tablets.show_code("tablet", night.now).table is None
