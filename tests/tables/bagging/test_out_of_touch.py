"""A tablet that never heard the last hands called bags all the same."""

import pytest

from tables.bagging.services import last_hands
from tests.dealer import Dealer
from tests.factories import Night
from tests.tables.bagging.evenings import Screens, call, flight, sealed
from tests.tablet import Tablet
from tests.web import Visitor

pytestmark = pytest.mark.django_db


def bag(tablet, stacks):
    counts = {tablet.sitters[seat]: chips for seat, chips in stacks.items()}
    return tablet.tell("bag", entry=list(counts), **{f"stack_{entry}": chips for entry, chips in counts.items()})


def bagged(night):
    return [chips for _, _, chips in sealed(night)]


def test_it_has_the_sheet_before_the_call_and_a_one_day_event_has_none():
    assert "Agreed: bag them" in Screens(flight()).tablet()
    assert "Bag the chips" not in Screens(Night.playing(2)).tablet()


def test_in_seats_mode_its_hands_its_bust_and_its_bags_are_all_entered():
    night = flight()
    tablet, before = Tablet(night).cut_off(), night.table(1).hand_number
    call(night, 1)
    for _ in range(3):
        tablet.tell("next-hand")
    tablet.says(".4")
    bag(tablet, {1: 25_000, 2: 9_000, 3: 6_000})
    tablet.come_back()
    assert (bagged(night), night.table(1).hand_number - before, tablet.listed) == ([25_000, 9_000, 6_000], 3, ())


def test_in_action_mode_the_bags_follow_its_queued_hands():
    night = flight()
    Dealer(night).track()
    tablet = Tablet(night).cut_off()
    call(night, 0)
    tablet.says("*4 1 /1 .4 /")
    bag(tablet, {1: 20_000, 2: 10_000, 3: 10_000})
    tablet.come_back()
    assert (bagged(night), night.table(1).hands.count(), tablet.listed) == ([20_000, 10_000, 10_000], 2, ())


def test_bags_that_arrive_before_the_call_are_kept_until_it_is_made():
    night = flight({1: 2})
    tablet = Tablet(night).cut_off()
    key = bag(tablet, {1: 12_000, 2: 8_000})
    tablet.come_back()
    [line] = tablet.listed
    assert "Try this again once they have" in line.message
    call(night, 0)
    tablet.tell("retry", of=key)
    assert (bagged(night), tablet.listed) == ([12_000, 8_000], ())


def test_a_tablet_corrects_its_own_bag_and_not_one_that_a_second_tablet_took():
    night = flight({1: 2})
    first, second = Tablet(night).cut_off(), Tablet(night).cut_off()
    call(night, 0)
    bag(second, {1: 11_000})
    bag(first, {1: 1_200})
    bag(first, {1: 12_000})
    first.come_back()
    second.come_back()
    [line] = second.listed
    assert bagged(night) == [12_000] and "already has bag 2, of 12,000 and not 11,000" in line.message


def test_a_count_from_before_play_went_on_is_questioned():
    night = flight({1: 2})
    tablet = Tablet(night).cut_off()
    call(night, 0)
    bag(tablet, {1: 12_000, 2: 8_000})
    night.wait(seconds=5)
    night.do(last_hands.play_on)
    call(night, 0)
    tablet.come_back()
    [line] = tablet.listed
    assert line.is_question and "go on after this count" in line.message and not sealed(night)


def test_a_mistyped_count_names_its_player_on_the_floor_and_on_the_tablet():
    night = flight({1: 2}, now=None)
    call(night, 0)
    right, wrong = night.seated()
    typed = {"entry": [right.pk, wrong.pk], f"stack_{right.pk}": "12,000", f"stack_{wrong.pk}": "8,00"}
    floor = Visitor(night.director)
    for route, where in (("take-bags", night.code), ("table-bag", night.table(1).pk)):
        assert floor.refused(route, where, **typed).startswith(f"Check {wrong.name}'s count. A stack must be")
    assert not sealed(night)
