"""The floor and the desk stop offering a rebuy or an add-on to somebody who has had them all."""

import pytest
from django.utils import timezone

from rules_engine.rules.offers import Offer, Offers
from tables.live import fragments
from tests.factories import Night
from tests.web import Visitor
from tournaments.core import topics

pytestmark = pytest.mark.django_db


def test_the_sheet_and_the_names_offer_no_rebuy_past_the_limit():
    offers = Offers(rebuy=Offer(chips=5_000, pool=20, limit=1)).model_dump(mode="json")
    night = Night.at_tables({1: 3}, rulebook="friendly", now=None, offers_data=offers, reentries=0)
    floor, entry = Visitor(night.director), night.seated()[0]
    table_id = entry.seat.table_id

    def offered():
        first_on_sheet = floor.page("entry-sheet", night.code, entry.pk).text.partition("Everything else")[0]
        names = fragments.render(topics.room(night.event_id), timezone.now())
        found = floor.page("desk-find", night.code, q=entry.name).text
        assert ("Rebuy" in found) == ("Rebuy" in first_on_sheet)
        return "Rebuy" in first_on_sheet, "out, and can buy back" in names

    floor.do("bust", table_id, entry=entry.pk)
    assert offered() == (True, True)
    floor.do("buy", night.code, entry=entry.pk, kind="rebuy", sure=1)
    assert offered() == (False, False)
    floor.do("bust", table_id, entry=entry.pk)
    assert offered() == (False, False)
    floor.do("undo", night.code, log=entry.log.filter(action="busted").latest("pk").pk)
    floor.do("undo", night.code, log=entry.log.get(action="bought_back").pk)
    assert offered() == (True, True)


def test_an_add_on_that_has_been_had_goes_under_the_fold():
    offers = Offers(add_on=Offer(chips=5_000, pool=20, limit=1)).model_dump(mode="json")
    night = Night.at_tables({1: 3}, rulebook="friendly", now=None, offers_data=offers)
    floor, entry = Visitor(night.director), night.seated()[0]

    def offered():
        first, _, folded = floor.page("entry-sheet", night.code, entry.pk).text.partition("Everything else")
        return "Add-on, $" in first, "Add-on, $" in folded

    assert offered() == (True, False)
    floor.do("buy", night.code, entry=entry.pk, kind="add_on")
    assert offered() == (False, True)
