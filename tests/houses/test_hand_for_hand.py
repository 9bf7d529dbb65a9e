"""Hand for hand, nothing ends the hand before every table has finished it."""

import pytest

from tables.core.services.act import act
from tables.simulation import bots
from tests.web import Visitor
from tournaments.core.change import Ask
from tournaments.entries.selectors import field
from tournaments.results.selectors import finishers

BOTH_MODES = pytest.mark.parametrize("tracked", [False, True], ids=["seats mode", "action mode"])


class Round:
    def __init__(self, house, counts, *, tracked):
        self.house, self.tracked = house, tracked
        house.wait(60)
        house.fill(sum(counts.values()))
        house.seat(counts)
        house.floor("start")
        house.floor("hand-for-hand", seen=0)
        for number in counts if tracked else []:
            house.track(number)
            house.deal(number)

    def finish(self, number, *, bust):
        """With `bust`, the first to act loses everything."""
        house = self.house
        if not self.tracked:
            house.bust(number, *[4] * bust)
            house.at_table(number, "next-hand", seen=house.table(number).hand_number)
            return
        folds = ["fold"] * (house.counts()[number] - 2)
        if not bust:
            house.play(number, "fold", *folds)
            return
        house.play(number, "all_in", *folds, "call")
        house.in_hand(number, do="award", pot=0, high=3)
        house.in_hand(number, "confirm-busts")

    def places(self):
        event = self.house.event
        return [result.place for result in finishers.results(event, field.summary(event))]


@BOTH_MODES
def test_the_final_table_waits_for_the_other_table_and_the_tie_for_ninth_stands(open_house, tracked):
    house = open_house("standard")
    hand = Round(house, {1: 5, 2: 5}, tracked=tracked)
    hand.finish(1, bust=True)
    shown = house.sees()
    assert not any(words in shown for words in ("Draw the final table", "Deal hand 2", "End hand for hand"))
    assert "Table 2 is still playing" in house.staff.refused("accept", house.code, seen="an old key")
    hand.finish(2, bust=True)
    assert "Draw the final table" in house.sees()
    assert "wait for the other tables" in house.table_sees(1)
    house.accept()
    assert (hand.places(), house.event.hand_for_hand, list(house.counts().values())) == ([9, 9], 0, [8])


@BOTH_MODES
def test_nothing_is_accepted_automatically_in_mid_hand(open_house, tracked):
    house = open_house("standard")
    room = house.event.room
    room.auto_accept = True
    room.save()
    hand = Round(house, {1: 5, 2: 5}, tracked=tracked)
    hand.finish(1, bust=True)
    assert house.counts() == {1: 4, 2: 5}
    hand.finish(2, bust=True)
    assert (hand.places(), house.event.hand_for_hand, list(house.counts().values())) == ([9, 9], 0, [8])


@BOTH_MODES
@pytest.mark.parametrize("answer", ["accept", "dismiss"])
def test_a_balance_comes_between_two_hands(open_house, tracked, answer):
    house = open_house("standard")
    hand = Round(house, {1: 6, 2: 7}, tracked=tracked)
    hand.finish(1, bust=True)
    assert house.plan() is None
    hand.finish(2, bust=False)
    assert house.event.hand_for_hand == 1
    house.floor(answer, seen=house.plan().key)
    assert house.event.hand_for_hand == 2
    if answer == "dismiss":
        for number in (1, 2):
            if tracked:
                house.deal(number)
            hand.finish(number, bust=False)
        assert house.event.hand_for_hand == 3


def test_a_bust_halts_no_table_that_is_still_playing(open_house):
    house = open_house("pub-league")
    hand = Round(house, {1: 5, 2: 5}, tracked=False)
    house.bust(1, 4)
    hand.finish(2, bust=False)
    assert (house.table(1).halted, house.plan()) == ("", None)
    hand.finish(1, bust=False)
    assert house.table(1).halted and house.plan()


def test_a_table_that_drops_out_of_action_mode_has_still_to_finish(open_house):
    house = open_house("standard")
    hand = Round(house, {1: 5, 2: 5}, tracked=True)
    hand.finish(1, bust=True)
    house.at_table(2, "mode", mode="seats")
    assert house.plan() is None
    hand.tracked = False
    hand.finish(2, bust=True)
    assert hand.places() == [9, 9] and house.plan()


@pytest.mark.parametrize("values", [{"seen": 1}, {"end": 1}])
def test_a_page_that_would_cut_the_hand_short_is_asked(open_house, values):
    house = open_house("standard")
    Round(house, {1: 5, 2: 5}, tracked=False).finish(1, bust=True)
    page = Visitor(house.venue.staff.get(role="director"), can_confirm=True)
    assert "Table 2 has not finished" in page.refused("hand-for-hand", house.code, **values)
    page.do("hand-for-hand", house.code, sure=1, **values)
    assert house.event.hand_for_hand != 1


def test_a_break_that_begins_between_hands_is_pointed_out_and_the_bots_let_it_run(open_house):
    house = open_house("pub-league")
    hand = Round(house, {1: 5, 2: 5}, tracked=False)
    house.floor("hand-for-hand", end=1)
    house.wait(57)
    house.floor("hand-for-hand", seen=0)
    for number in (1, 2):
        hand.finish(number, bust=False)
    assert "End hand for hand to let the break run" in house.sees()
    for _ in range(2):
        act(Ask(is_floor=True), house.event.pk, bots.floor_step)
        assert (house.event.hand_for_hand, house.event.clock.running) == (0, True)


@BOTH_MODES
def test_the_hand_is_finished_as_usual_after_the_servers_clock_is_set_back(open_house, tracked):
    house = open_house("standard")
    hand = Round(house, {1: 5, 2: 5}, tracked=tracked)
    hand.finish(1, bust=True)
    house.wait(-60)
    hand.finish(2, bust=True)
    assert hand.places() == [9, 9] and "Draw the final table" in house.sees()
