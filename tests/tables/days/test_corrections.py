import pytest

from tables.days.services import corrections, survivors
from tables.floor.services import comebacks
from tables.floor.services import stacks as counting
from tables.history.services import undo
from tests.days import alone, draw_day, open_day
from tests.dealer import Dealer
from tests.tables.days.flights import bag_of, chips_agree, drawn, entry, places, spots, stacks, two_flights
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Action, Bag

pytestmark = pytest.mark.django_db
WHY = {"reason": "Counted again"}


def recount(bag, chips):
    return lambda change: corrections.correct(change, bag.pk, chips)


def test_overnight_a_bag_gets_a_new_slip_and_the_ledger_follows():
    first = two_flights().flights[0]
    wrong = bag_of(first, "Bo")
    first.refuses(recount(wrong, 13_000), "Give a reason")
    first.refuses(recount(wrong, 31_000), "already counted as 31,000", **WHY)

    corrected = alone(first, recount(wrong, 13_000), **WHY)
    right = bag_of(first, "Bo")
    assert (right.number, right.chips, Bag.objects.get(pk=wrong.pk).voided) == (3, 13_000, True)
    assert corrected.paper.endswith("/3/")
    assert field.summary(first.event).chips == 22_000 and chips_agree(first)
    first.refuses(recount(wrong, 14_000), "corrected or voided already", **WHY)


def test_after_the_draw_the_seat_goes_to_whichever_bag_is_now_the_best():
    days = two_flights()
    first, [later] = days.flights[0], days.later
    draw_day(later)
    published = drawn()
    assert "plays is their 29,000" in alone(first, recount(bag_of(first, "Ann"), 29_000), **WHY).message
    assert drawn() == published
    assert [bag_of(flight, "Ann").fate for flight in days.flights] == ["plays", "surrendered"]
    open_day(later)
    assert stacks(later)["Ann"] == 29_000 and chips_agree(later)


@pytest.mark.parametrize("flight, chips, stack", [(0, 29_000, 29_000), (1, 2_000, 9_000), (0, 500, 21_000)])
@pytest.mark.soak
def test_after_the_opening_the_stack_the_seat_and_the_places_follow(flight, chips, stack):
    days = two_flights()
    [later] = days.later
    opened = open_day(later)
    seated, placed = spots(later), places(later)

    alone(later, recount(bag_of(days.flights[flight], "Ann"), chips), **WHY)
    assert (stacks(later)["Ann"], spots(later), places(later)) == (stack, seated, placed)
    assert field.summary(later.event).chips == 70_000 + stack and chips_agree(later)

    assert later.undo(opened).ok
    assert all(map(chips_agree, days.flights)) and entry(days.flights[flight], "Ann").chips == chips


@pytest.mark.soak
def test_a_corrected_bag_is_added_to_the_other_and_a_dealers_count_is_not_added_twice():
    days = two_flights(rules={"days.several_bags": "sum"})
    [later] = days.later
    open_day(later)
    [ann] = [one for one in later.seated() if one.name == "Ann"]
    later.do(later.tap(later.spot(ann).table, counting.count, {ann.pk: 31_000}))
    alone(later, recount(bag_of(days.flights[0], "Ann"), 10_000), **WHY)
    assert stacks(later)["Ann"] == 31_000 and chips_agree(later)


def test_a_bag_stands_once_its_own_player_has_had_a_hand():
    days = two_flights(table_size=2)
    [later] = days.later
    open_day(later)
    later.do(clock.resume)
    playing = later.spot(entry(later, "Bo")).table
    later.next_hand(playing)
    later.refuses(recount(bag_of(days.flights[0], "Bo"), 30_000), "Bo has had a hand", **WHY)
    elsewhere = next(one for one in later.seated() if later.spot(one).table != playing)
    alone(later, recount(elsewhere.bags.get(), 22_222), **WHY)
    assert stacks(later)[elsewhere.name] == 22_222


@pytest.mark.soak
def test_in_action_mode_the_deal_ends_it():
    days = two_flights()
    [later] = days.later
    open_day(later)
    later.do(clock.resume)
    dealer = Dealer(later, later.spot(entry(later, "Bo")).table).track()
    alone(later, recount(bag_of(days.flights[0], "Bo"), 30_000), **WHY)
    assert stacks(later)["Bo"] == 30_000
    dealer.deal()
    later.refuses(recount(bag_of(days.flights[0], "Bo"), 31_000), "Bo has had a hand", **WHY)


def test_a_survivor_who_was_recorded_as_out_gets_a_bag_and_a_seat_until_that_is_undone():
    days = two_flights()
    second, [later] = days.flights[1], days.later
    draw_day(later)
    published, out = drawn(), field.bust_order(second.event)

    found = alone(second, second.on(entry(second, "Flo"), survivors.bag_after_all, 4_000), **WHY)
    assert drawn().keys() - published.keys() == {"Flo"} and published.items() <= drawn().items()
    assert len(set(drawn().values())) == 5 and chips_agree(second)

    assert second.undo(found).ok
    assert (drawn(), field.bust_order(second.event)) == (published, out) and chips_agree(second)


@pytest.mark.soak
def test_a_bag_of_somebody_who_was_out_is_void_and_their_other_bag_takes_the_seat():
    days = two_flights()
    second, [later] = days.flights[1], days.later
    draw_day(later)
    published = drawn()
    alone(second, second.on(entry(second, "Ann"), survivors.out_after_all), **WHY)
    alone(second, second.on(entry(second, "Ivy"), survivors.out_after_all), **WHY)
    second.refuses(second.on(entry(second, "Hal"), survivors.out_after_all), "only bag", **WHY)
    del published["Ivy"]
    assert drawn() == published

    open_day(later)
    assert stacks(later) == {"Ann": 9_000, "Bo": 31_000, "Hal": 24_000} and chips_agree(later)
    assert places(later)[:2] == [(4, "Ivy"), (5, "Ann")]
    second.refuses(recount(bag_of(second, "Hal"), 1), "Day 2 has been opened", **WHY)


@pytest.mark.soak
def test_on_the_day_an_earlier_bust_can_be_put_back_in_play_but_not_a_surrendered_bag():
    days = two_flights()
    [later] = days.later
    open_day(later)
    surrendered = bag_of(days.flights[0], "Ann").entry
    later.refuses(later.on(surrendered, comebacks.reinstate, 9_000), "this one was given up", **WHY)
    later.refuses(later.on(entry(later, "Di"), comebacks.rebuy), "on an earlier day")
    placed = places(later)

    back = later.do(later.on(entry(later, "Di"), comebacks.reinstate, 5_000), **WHY)
    assert stacks(later)["Di"] == 5_000 and chips_agree(later)
    assert later.undo(back).ok
    assert places(later) == placed and chips_agree(later)


@pytest.mark.soak
def test_a_day_is_reopened_with_its_corrections_once_everybody_in_it_has_a_seat():
    second = two_flights().flights[1]
    [ended] = second.logged(Action.DAY_ENDED)
    alone(second, recount(bag_of(second, "Hal"), 25_000), **WHY)
    alone(second, second.on(entry(second, "Ivy"), survivors.out_after_all), **WHY)
    found = alone(second, second.on(entry(second, "Flo"), survivors.bag_after_all, 4_000), **WHY)
    second.refuses(lambda change: undo.undo(change, ended.pk), "Undo this first: Flo was not out after all")
    assert second.undo(found).ok

    second.do(lambda change: undo.undo(change, ended.pk))
    assert sorted(stacks(second)) == ["Ann", "Hal"] and bag_of(second, "Hal").chips == 25_000
    assert field.summary(second.event).chips == 60_000
