"""Bags from the tablet and from the floor."""

import pytest

from rules_engine.room.seating import Spot
from rules_engine.rules.penalties import Kind, Penalty
from tables.bagging.services import bags, day_end
from tables.cage.services import purchases
from tables.floor.services import busts, penalties
from tables.seating.services import seats
from tests.dealer import Dealer
from tests.factories import Night, StaffFactory
from tests.tables.bagging.evenings import Screens, bagging, call, flight, sealed
from tests.tablet import Tablet
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.models import Bag, Payment, Role

pytestmark = pytest.mark.django_db


def stopped(seating=None, **terms):
    night = flight(seating, **terms)
    call(night, 0)
    return night


def takes(tablet, stacks, **values):
    """`stacks` are by seat."""
    counts = {f"stack_{tablet.sitters[seat]}": chips for seat, chips in stacks.items()}
    return tablet.tell("bag", entry=[tablet.sitters[seat] for seat in stacks], **counts, **values)


def test_bags_that_are_sent_twice_after_an_outage_are_taken_once():
    night = stopped()
    tablet = Tablet(night).cut_off()
    takes(tablet, {1: "12,000", 2: 8_000})
    takes(tablet, {3: 10_500})
    takes(tablet, {3: 15_000})
    night.wait(minutes=5)
    tablet.send(is_answered=False)
    tablet.come_back()
    assert sealed(night) == [(1, "Player 1", 12_000), (2, "Player 2", 8_000), (4, "Player 3", 15_000)]
    assert tablet.listed == ()


def test_the_tablets_undo_takes_back_a_correction_and_then_the_bag():
    night = stopped()
    tablet = Tablet(night)
    takes(tablet, {1: 12_000})
    assert "Bag 1 is void" in tablet.outcomes[takes(tablet, {1: 21_000}, bag=1)].message
    tablet.says("-")
    assert sealed(night) == [(1, "Player 1", 12_000)]
    tablet.says("-")
    assert sealed(night) == []


def test_a_count_that_differs_from_one_that_the_floor_took_meanwhile_is_listed_with_its_figures():
    night = stopped()
    tablet = Tablet(night).cut_off()
    takes(tablet, {1: 12_000})
    takes(tablet, {2: "8,000", 3: "9,000"})
    night.do(bagging({night.at(1, 1): 12_000, night.at(1, 2): 8_500}))
    tablet.come_back()
    [line] = tablet.listed
    assert line.words == "Bags for Player 2 8,000 and Player 3 9,000"
    assert line.message.startswith("Player 2 already has bag 2, of 8,500 and not 8,000.")
    tablet.tell("retry", of=line.key, sure=1)
    assert [chips for _, _, chips in sealed(night)] == [12_000, 8_500, 9_000]


def test_a_tracked_stack_is_filled_in_and_nobody_is_bagged_in_a_hand():
    night = flight()
    Dealer(night).track({1: 12_300, 2: 7_700})
    tablet = Tablet(night)
    tablet.says("4")
    call(night, 0)
    assert 'value="12,300"' in Screens(night).tablet()
    night.refuses(bagging({night.at(1, 1): 12_300}), "is in a hand")


def test_a_late_hand_is_entered_after_the_bags_and_leaves_them_alone():
    night = flight()
    dealer = Dealer(night).track()
    tablet = Tablet(night).cut_off()
    tablet.says("1000-1 1000-2 1000-3 /4")
    night.wait(minutes=1)
    call(night, 0)
    counted = dict(zip(night.seated(), [9_000, 9_000, 9_000, 13_000], strict=True))
    night.do(bagging(counted))
    tablet.come_back()
    assert tablet.listed == ()
    assert list(dealer.stacks.values()) == [chips for _, _, chips in sealed(night)] == list(counted.values())


def test_after_the_days_end_a_late_hand_is_listed_and_an_equal_bag_needs_nothing():
    night = stopped({1: 2})
    Dealer(night).track()
    hands, counts = Tablet(night).cut_off(), Tablet(night).cut_off()
    hands.says("/")
    takes(counts, {1: 10_000})
    takes(counts, {2: 9_000})
    night.do(bagging(dict.fromkeys(night.seated(), 10_000)))
    night.do(day_end.end_day)
    hands.come_back()
    counts.come_back()
    assert [line.words for line in hands.listed] == ["All folded", "Bags for Player 2 9000"]
    assert all("day has ended" in line.message for line in hands.listed)
    for tablet, line in zip((hands, counts), hands.listed, strict=True):
        tablet.tell("dismiss", of=line.key)
    assert hands.listed == ()
    assert [entry.chips for entry in field.in_play(night.event)] == [10_000, 10_000]


def test_a_bagged_player_is_not_moved_busted_sold_chips_or_disqualified_until_the_bag_is_taken_back():
    night = stopped(rulebook="friendly")
    entry = night.at(1, 1)
    night.do(bagging({entry: 900}))
    bust = night.tap(1, busts.bust, {entry.pk: None})
    for work in (
        bust,
        night.on(entry, seats.move_one, Spot(1, 1), Spot(1, 6)),
        night.on(entry, purchases.buy, Payment.Kind.REBUY),
        night.on(entry, penalties.give, penalties.OTHER.name, Penalty(Kind.DISQUALIFICATION), "A sample note"),
    ):
        night.refuses(
            work, "Player 1 has bagged. The floor has to take bag 1 back first", overrule=True, reason="Asked"
        )
    night.bust(night.at(1, 2))
    taken_back = night.do(lambda change: bags.take_back(change, 1))
    assert night.undo(night.do(bust)).ok
    assert night.undo(taken_back).ok
    assert sealed(night) == [(1, "Player 1", 900)]


def test_what_cannot_be_bagged_is_refused_by_name():
    night = flight()
    first, second = night.seated()[:2]
    night.refuses(bagging({first: 100}), "has not called the last hands")
    call(night, 0)
    night.refuses(bagging({first: 0}), "If Player 1 has no chips, record a bust")
    night.refuses(bagging({first: 400_000}), "only 40,000 chips in play", sure=False, can_confirm=True)
    night.bust(second)
    night.refuses(bagging({first: 100, second: 100}), "Player 2 is not in play")
    night.refuses(bagging({Night().add(): 100}), "not in this event")
    tablet = Tablet(night)
    assert "Enter Player 1's count" in tablet.outcomes[takes(tablet, {1: ""})].message
    assert not Bag.objects.exists()


def test_the_floor_bags_a_table_from_its_sheet_and_prints_the_slips():
    night = stopped({1: 2, 2: 2}, table_size=2, capacity=4, now=None)
    floor, code = Visitor(night.director), night.code
    one, two, three, _ = (entry.pk for entry in night.seated())
    typed = {"entry": [one, two], f"stack_{one}": "12 500", f"stack_{two}": ""}
    paper = floor.do("take-bags", code, key="sample-request-key-1", **typed)["paper"]
    assert floor.do("take-bags", code, key="sample-request-key-1", **typed)["paper"] == paper
    assert "already has bag 1" in floor.refused("take-bags", code, entry=one, chips=13_000)
    floor.do("take-bags", code, entry=one, chips=13_000, bag=1)
    floor.do("take-bags", code, entry=three, chips=7_000)
    assert "Void" in floor.get(paper).text
    assert "Bag 2: 13,000" in floor.page("bags-sheet", code, 1).text
    assert [bag.number for bag in floor.page("bag-slips", code).context["slips"]] == [2, 3]
    assert [bag.number for bag in floor.page("bag-slips", code, table=2).context["slips"]] == [3]
    observer = Visitor(StaffFactory(venue=night.venue, role=Role.OBSERVER))
    assert "Take back" not in observer.page("bags-sheet", code, 1).text


def test_a_player_who_is_serving_a_penalty_bags_and_still_owes_it():
    night = stopped()
    entry = night.at(1, 1)
    night.do(night.on(entry, penalties.give, "Something else", Penalty(Kind.HANDS, 3), "Sample note"))
    takes(Tablet(night), {1: 10_000})
    assert (sealed(night), entry.penalties.get().hands_left) == ([(1, "Player 1", 10_000)], 3)
