import pytest

from rules_engine.room.seating import Spot
from tables.dealer.services import seats_mode
from tables.displays.selectors import lobby
from tables.floor.services import stacks
from tables.live.store import Reader, for_one_use
from tables.seating.services import seats
from tests import watching
from tests.dealer import Dealer
from tests.factories import Night
from tournaments.core import topics

pytestmark = pytest.mark.django_db


def move(night, entry, target):
    return night.do(night.on(entry, seats.move_one, night.spot(entry), Spot(*target)))


def announced(night):
    entries = {entry.name: entry for entry in night.event.entries.all()}
    return [entries[one.to.name] for one in lobby.moved(Reader(for_one_use(), night.now), night.event_id)]


def test_an_accepted_move_waits_for_the_hand_to_end():
    night = Night.at_tables({1: 7, 2: 5})
    one, two = Dealer(night, 1).track(), Dealer(night, 2).track()
    one.deal()
    mover = night.at(1, 4)
    assert night.accept().message.endswith("when the hand ends.")
    assert announced(night) == []
    assert len(two.deal().players) == 5
    one.all_in(4, 5)
    one.confirm()
    assert announced(night) == [mover]
    two.fold_round()
    night.do(two.work(seats_mode.all_arrived))
    assert max(player.stack for player in two.deal().players) == 20_075


def test_a_table_announces_a_move_again_when_that_players_bust_is_undone():
    night = Night.at_tables({1: 6, 2: 6})
    mover, left = night.at(1, 4), [topics.table(night.table(1).table_id)]
    move(night, mover, (2, 9))
    out = night.bust(mover)
    before = watching.versions(left)
    assert night.undo(out).ok
    assert (announced(night), watching.versions(left) != before) == ([mover], True)


def test_a_table_hears_when_a_move_from_it_stops_waiting_for_a_hand_elsewhere():
    night = Night.at_tables({1: 6, 2: 6, 3: 6})
    dealer, mover = Dealer(night, 1).track(), night.at(1, 4)
    dealer.deal()
    move(night, mover, (2, 9))
    move(night, mover, (3, 9))
    never_reached = [topics.table(night.table(2).table_id)]
    before = watching.versions(never_reached)
    dealer.fold_round()
    assert watching.versions(never_reached) != before


def test_a_player_can_bust_in_the_hand_that_their_move_waits_for():
    night = Night.at_tables({1: 6, 2: 6})
    dealer, mover = Dealer(night, 1).track(), night.at(1, 4)
    dealer.deal()
    move(night, mover, (2, 9))
    next_table = [topics.table(Dealer(night, 2).table.table_id)]
    before = watching.versions(next_table)
    dealer.all_in(5, 4)
    assert watching.versions(next_table) != before  # it shows their stack
    dealer.confirm()
    assert (night.places(), night.counts(), announced(night)) == ({mover.name: 12}, {1: 5, 2: 6}, [])


def test_the_final_table_waits_for_every_hand_and_the_old_table_closes_after_its_own():
    night = Night.at_tables({1: 4, 2: 4})
    one, two = Dealer(night, 1).track(), Dealer(night, 2).track()
    one.deal()
    two.deal()
    night.accept()
    one.fold_round()
    night.refuses(one.dealing(), "finishing a hand at another table")
    assert two.table.is_open
    two.fold_round()
    assert not two.table.is_open
    drawn = one.table.positions.button
    setup = one.deal()
    assert (len(setup.players), setup.button_seat, sum(p.stack for p in setup.players)) == (8, drawn, 80_000)


def test_a_player_from_a_seats_mode_table_is_counted_before_being_dealt_in():
    night = Night.at_tables({1: 6, 2: 6})
    dealer, mover = Dealer(night, 1).track(), night.at(2, 1)
    move(night, mover, (1, 9))
    assert len(dealer.deal().players) == 6
    dealer.fold_round()
    night.do(dealer.work(seats_mode.all_arrived))
    night.refuses(dealer.dealing(), f"Count {mover.name}'s chips")
    night.do(dealer.work(stacks.count, {mover.pk: 7_200}))
    assert dealer.deal().players[-1].stack == 7_200


def test_a_tracked_button_is_never_asked_for():
    night = Night.at_tables({1: 7, 2: 5})
    Dealer(night, 1).track()
    night.catch_up(minutes=10)
    assert night.suggestion().plan.unsure == (2,)
