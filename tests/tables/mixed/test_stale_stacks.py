"""A table that is left in action mode during a game that is not tracked, and its way back."""

import pytest

from rules_engine.rules.offers import Offer, Offers
from rules_engine.structure.blinds import Break, Structure
from rules_engine.structure.rotation import Rotation
from tables.bagging.selectors import last_hands, tally
from tables.cage.screens.chips import chips_page
from tables.cage.services import purchases
from tables.floor.services import busts, ending, removals, stacks
from tables.hands.services import modes
from tables.mixed import services
from tests.dealer import Dealer
from tests.factories import Night
from tests.mixed import level, rotating, shown, stud, tracked
from tests.tables.bagging.evenings import call, flight
from tests.watching import Watcher
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Payment

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["by level", "by rotation"])
def in_razz(request):
    def begin(**options):
        by_level = request.param == "by level"
        structure = Structure(stages=[level(), stud()]) if by_level else rotating("LHE", "Razz", hands=1)
        night, dealer, tablet = tracked(structure, {1: 4}, **options)
        tablet.says("/")
        night.catch_up(minutes=25 if by_level else 5)
        return night, dealer

    return begin


def are_tracked(night):
    return {seat.is_tracked for seat in night.table(1).seats.all()}


def test_a_player_who_has_lost_it_all_rebuys(in_razz):
    night, _ = in_razz(offers_data=Offers(rebuy=Offer(chips=5_000, pool=20, most_chips=1_000)).model_dump(mode="json"))
    assert "Lost it all, and rebuys" in [one.label for one in shown(night).seats.sheets[0].choices]
    night.do(lambda change: purchases.buy(change, night.at(1, 1), Payment.Kind.REBUY, broke=True))
    assert night.at(1, 1).chips == 5_000


@pytest.mark.parametrize("gives_up", [True, False])
def test_the_stack_that_leaves_play_is_the_one_counted(in_razz, gives_up):
    night, dealer = in_razz(rules={"floor.leaving": "chips_removed"})
    chips, entry = field.summary(night.event).chips, night.at(1, 1)
    night.do(dealer.work(busts.give_up, entry.pk, 700) if gives_up else lambda c: removals.leave(c, entry, 700))
    assert field.summary(night.event).chips == chips - 700


def test_places_by_chips_need_a_count_and_the_dealer_may_give_one(in_razz):
    night, dealer = in_razz()
    night.refuses(lambda change: ending.check_counts(change.event, {}), "Enter Player 1's stack")
    assert {chair.chips for chair in shown(night).seats.chairs} == {None}
    night.do(dealer.work(stacks.count, {night.at(1, 1).pk: 700}))
    assert night.at(1, 1).chips == 700


def test_the_chips_page_asks_for_the_stacks(in_razz):
    night, _ = in_razz()
    assert [seat.number for seat in chips_page(night.event)["seats"]] == [1, 2, 3, 4]


def test_bags_neither_start_from_the_old_stacks_nor_are_compared_with_them():
    night = flight({1: 3}, structure_data=rotating("LHE", "Razz", hands=1).model_dump(mode="json"))
    dealer = Dealer(night).track()
    night.do(dealer.work(services.correct, 1, 1))
    call(night, 0)
    assert [row.start for row in shown(night).seats.bag_sheet.rows] == [""] * 3
    assert tally.tables(night.event, last_hands.call(night.event))[0].expected is None


def test_an_undo_or_a_correction_makes_the_stacks_good_again():
    plain = Structure(stages=[level()])
    night, dealer, tablet = tracked(Structure(stages=plain.stages, rotation=Rotation(games=("LHE", "Razz"), hands=1)))
    hub = Watcher()
    for step, expected in (
        (lambda: tablet.says("1"), True),
        (lambda: tablet.says("/1"), False),
        (lambda: tablet.says("- - -"), True),
        (lambda: tablet.says("/"), False),
        (lambda: night.do(dealer.work(services.correct, 0, 1)), True),
        (lambda: tablet.says("/"), False),
        (lambda: night.do(lambda change: clock.edit_structure(change, plain)), True),
    ):
        step()
        assert are_tracked(night) == {expected}
        hub.check(night.event, night.now)


def test_the_stacks_are_good_in_the_break_before_stud_and_not_in_the_one_after():
    night, _, _ = tracked(Structure(stages=[level(), Break(minutes=10), stud(), Break(minutes=10), level(2)]))
    night.catch_up(minutes=25)
    assert are_tracked(night) == {True}
    night.catch_up(minutes=30)
    assert are_tracked(night) == {False}


def test_a_late_tap_from_before_stud_has_the_stack_of_its_time():
    night, _, tablet = tracked(Structure(stages=[level(), stud()]), {1: 4})
    chips, entry = field.summary(night.event).chips, night.at(1, 1)
    tablet.cut_off().tell("give-up", entry=entry.pk, sure=1)
    night.catch_up(minutes=25)
    tablet.come_back()
    assert not tablet.listed and field.summary(night.event).chips == chips - entry.chips
    assert are_tracked(night) == {False}


@pytest.mark.parametrize("edited_first", [True, False])
def test_stud_in_the_first_level_is_noticed_by_a_table_that_began_in_action_mode(edited_first):
    night, structure = Night.at_tables({1: 3}, start=False), Structure(stages=[stud(), level()])
    steps = [lambda: night.do(lambda change: clock.edit_structure(change, structure)), Dealer(night).track]
    for step in steps if edited_first else reversed(steps):
        step()
    night.do(clock.start)
    night.catch_up(minutes=25)
    night.refuses(Dealer(night).dealing(), "Razz has been played, untracked")


def test_a_level_with_its_own_game_does_not_hide_the_rotations_stud():
    mix = rotating("LHE", "Razz", hands=1)
    night, dealer, tablet = tracked(Structure(stages=[mix.stages[0], level(game="PLO")], rotation=mix.rotation))
    tablet.says("/")
    night.catch_up(minutes=25)
    night.refuses(dealer.dealing(), "Razz has been played, untracked")
    night.do(dealer.work(modes.stop_tracking))
    night.do(dealer.work(modes.track, {night.at(1, seat).pk: 900 for seat in (1, 2, 3)}))
    assert dealer.deal().big_blind == 200


@pytest.mark.parametrize(
    ("out", "expected"), [((), (2, 3, 4)), ((3,), (2, None, 4)), ((4,), (2, 3, 5)), ((2, 3, 5), (1, 1, 4))]
)
def test_whoever_goes_out_in_stud_nobody_skips_the_big_blind(out, expected):
    night, dealer, tablet = tracked(rotating("LHE", "Razz", hands=1), {1: 5})
    night.set_button(1, 1)
    assert dealer.deal().big_blind_seat == 3
    tablet.says("/1")
    night.do(dealer.work(modes.stop_tracking))
    for seat in out:
        night.bust(night.at(1, seat))
    night.next_hand(1)
    assert night.table(1).positions.big_blind == expected[2]
    night.do(dealer.work(modes.track, {seat.entry_id: 900 for seat in night.table(1).seats.all()}))
    setup = dealer.deal()
    assert (setup.button_seat, setup.small_blind_seat, setup.big_blind_seat) == expected
