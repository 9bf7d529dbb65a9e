"""A player who comes to a tracked table from one in seats mode has an untracked stack until it is counted."""

import pytest

from rules_engine.offers import Offer, Offers
from rules_engine.penalties import Kind, Penalty
from rules_engine.seating import Spot
from tables.services import penalties, purchases, races, removals, seats, stacks
from tests.dealer import Dealer
from tests.factories import Night
from tests.web import Visitor
from tournaments.models import Payment
from tournaments.selectors import field
from tournaments.tokens import fingerprint

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    """The arrival is at table 1 seat 6. Their last count, of 9,950, is out of date."""
    offers = Offers(rebuy=Offer(chips=5_000, pool=10, last_level=4)).model_dump(mode="json")
    night = Night.at_tables({1: 3, 2: 4}, now=None, rules={"floor.leaving": "chips_removed"}, offers_data=offers)
    Dealer(night).track()
    night.do(night.tap(2, stacks.count, {night.at(2, 1).pk: 9_950, night.at(2, 2).pk: 10_050}))
    night.do(night.on(night.at(2, 1), seats.move_one, Spot(2, 1), Spot(1, 6)), overrule=True, reason="Sample")
    return night


def test_a_race_takes_no_odd_chips_from_their_last_count(night):
    assert not any(racer.cards for racer in races.work_out(night.table(1), races.Terms(25, 100, {})).racers)


def test_a_race_changes_the_chips_in_play_by_the_odd_chips_entered_for_them(night):
    terms = races.Terms(25, 100, {night.at(1, 6).pk: 3})
    night.do(night.tap(1, races.run, terms, [6], fingerprint(races.work_out(night.table(1), terms))))
    assert field.summary(night.event).chips == 70_025


@pytest.mark.parametrize(
    "removal",
    [(removals.leave,), (penalties.give, "Abuse", Penalty(Kind.DISQUALIFICATION), "Sample")],
    ids=["left for good", "disqualified"],
)
def test_the_stack_entered_is_the_one_that_leaves_play(night, removal):
    outcome = night.do(night.on(night.at(1, 6), *removal, 4_000), overrule=True, reason="Sample")
    assert "Take their 4,000 chips out of play" in outcome.message
    assert field.summary(night.event).chips == 66_000


def test_the_tablet_offers_lost_it_all_to_them_alone(night):
    page = Visitor(night.director).page("dealer", night.table(1).table_id).text
    assert page.count("Lost it all, and rebuys") == 1
    assert "Lost it all, and rebuys" in page.partition('id="seat-6"')[2].partition("</template>")[0]


def test_undoing_lost_it_all_gives_their_last_count_back(night):
    bought = night.do(night.on(night.at(1, 6), purchases.buy, Payment.Kind.REBUY, broke=True))
    assert night.at(1, 6).chips == 5_000
    assert night.undo(bought).ok
    assert (night.at(1, 6).chips, field.summary(night.event).chips) == (9_950, 70_000)
