"""A player who comes to a tracked table from one in seats mode has an untracked stack until it is counted."""

import pytest

from rules_engine.room.seating import Spot
from rules_engine.rules.offers import Offer, Offers
from rules_engine.rules.penalties import Kind, Penalty
from tables.cage.services import purchases, races
from tables.desk.services import desk
from tables.floor.services import penalties, removals, stacks
from tables.seating.services import seats
from tests.dealer import Dealer
from tests.factories import Night
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.models import Entry, Payment
from tournaments.tokens import fingerprint

pytestmark = pytest.mark.django_db
DISQUALIFY = (penalties.give, "Abuse", Penalty(Kind.DISQUALIFICATION), "Sample")
CHIP_PENALTY = (penalties.give, "Abuse", Penalty(Kind.CHIPS, 1_000), "Sample")
OVERRULE = {"overrule": True, "reason": "Sample"}


@pytest.fixture
def night():
    """The arrival is at table 1 seat 6. Their last count, of 9,950, is out of date."""
    offers = Offers(rebuy=Offer(chips=5_000, pool=10, last_level=4)).model_dump(mode="json")
    night = Night.at_tables({1: 3, 2: 4}, now=None, rules={"floor.leaving": "chips_removed"}, offers_data=offers)
    Dealer(night).track()
    night.do(night.tap(2, stacks.count, {night.at(2, 1).pk: 9_950, night.at(2, 2).pk: 10_050}))
    night.do(night.on(night.at(2, 1), seats.move_one, Spot(2, 1), Spot(1, 6)), **OVERRULE)
    return night


def seat_of(night, table=1, number=6):
    return night.table(table).seats.get(number=number)


def lost_it_all(night):
    return night.on(night.at(1, 6), purchases.buy, Payment.Kind.REBUY, broke=True)


def test_a_race_takes_no_odd_chips_from_their_last_count(night):
    assert not any(racer.cards for racer in races.work_out(night.table(1), races.Terms(25, 100, {})).racers)


def test_a_race_changes_the_chips_in_play_by_the_odd_chips_entered_for_them(night):
    terms = races.Terms(25, 100, {night.at(1, 6).pk: 3})
    night.do(night.tap(1, races.run, terms, [6], fingerprint(races.work_out(night.table(1), terms))))
    assert field.summary(night.event).chips == 70_025


@pytest.mark.parametrize("removal", [(removals.leave,), DISQUALIFY], ids=["left for good", "disqualified"])
def test_the_stack_entered_is_the_one_that_leaves_play(night, removal):
    outcome = night.do(night.on(night.at(1, 6), *removal, 4_000), **OVERRULE)
    assert "Take their 4,000 chips out of play" in outcome.message
    assert field.summary(night.event).chips == 66_000


def test_the_tablet_offers_lost_it_all_to_them_alone(night):
    page = Visitor(night.director).page("dealer", night.table(1).table_id).text
    assert page.count("Lost it all, and rebuys") == 1
    assert "Lost it all, and rebuys" in page.partition('id="seat-6"')[2].partition("</template>")[0]


@pytest.mark.parametrize("spot", [(1, 6), (2, 2)], ids=["the arrival", "in seats mode"])
@pytest.mark.parametrize(
    "removal",
    [(removals.leave,), (removals.no_show, None), DISQUALIFY, CHIP_PENALTY],
    ids=["left for good", "no-show", "disqualified", "chip penalty"],
)
def test_nobody_is_counted_at_more_than_is_in_play(night, removal, spot):
    outcome = night.attempt(night.on(night.at(*spot), *removal, 400_000), **OVERRULE)
    assert (outcome.ok, "only 70,000 chips in play" in outcome.message) == (False, True)
    assert field.summary(night.event).chips == 70_000


@pytest.mark.parametrize(("number", "needs_count"), [(6, True), (1, False)], ids=["the arrival", "a tracked player"])
@pytest.mark.parametrize(
    "removal",
    [None, (removals.leave,), (removals.no_show, None), DISQUALIFY, (desk.cancel, Entry.Why.REMOVED)],
    ids=["bust", "left for good", "no-show", "disqualified", "cancelled"],
)
def test_an_undo_leaves_a_stack_as_tracked_as_it_was(night, removal, number, needs_count):
    entry = night.at(1, number)
    gone = night.do(night.on(entry, *removal), **OVERRULE) if removal else night.bust(entry)
    assert night.undo(gone).ok
    assert seat_of(night, 1, number).needs_count == needs_count


def test_a_bust_from_before_the_table_was_tracked_is_undone_to_a_stack_that_needs_counting(night):
    gone = night.bust(night.at(2, 2))
    Dealer(night, 2).track(button=3)
    assert night.undo(gone).ok
    assert seat_of(night, 2, 2).needs_count


def test_a_stack_counted_for_a_chip_penalty_is_tracked_from_then_on(night):
    night.do(night.on(night.at(1, 6), *CHIP_PENALTY, 4_000), **OVERRULE)
    assert (night.at(1, 6).chips, seat_of(night).is_tracked) == (3_000, True)


def test_after_lost_it_all_they_are_dealt_in_with_no_count(night):
    night.do(lost_it_all(night))
    assert (night.at(1, 6).chips, seat_of(night).is_present) == (5_000, True)
    Dealer(night).deal()
    assert seat_of(night).hand is not None


def test_undoing_lost_it_all_gives_their_last_count_back_uncounted(night):
    assert night.undo(night.do(lost_it_all(night))).ok
    assert (night.at(1, 6).chips, field.summary(night.event).chips) == (9_950, 70_000)
    assert seat_of(night).needs_count


def test_lost_it_all_asks_first_if_they_have_been_counted_meanwhile(night):
    night.do(night.tap(1, stacks.count, {night.at(1, 6).pk: 7_000}))
    asked = night.attempt(lost_it_all(night), can_confirm=True, sure=False)
    assert (asked.remedy, "7,000" in asked.message, night.at(1, 6).chips) == ("sure", True, 7_000)


def test_the_race_sheet_says_to_count_first_until_they_are_counted(night):
    director, hint = Visitor(night.director), "count their stack first"
    assert hint in director.page("race-sheet", night.table(1).pk).text
    night.do(night.tap(1, stacks.count, {night.at(1, 6).pk: 7_000}))
    assert hint not in director.page("race-sheet", night.table(1).pk).text
