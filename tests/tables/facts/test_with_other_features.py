"""Facts that meet a merge, a ruling, a forfeit, the end of the event or a table that has been lent again."""

import pytest

from rules_engine.hands.actions import Misdeal
from tables.floor.services import ending
from tables.hands.services import take_back
from tests.dealer import Dealer
from tests.factories import Night
from tests.tables.facts.rooms import chips, gains, hands, listed, move, tracked
from tournaments.models import Event
from tournaments.players.services import records

pytestmark = pytest.mark.django_db


def test_late_hands_and_a_bust_follow_a_player_who_has_been_merged():
    night, tablet = tracked({5: 500})
    loser, regular = night.at(1, 5), Night(venue=night.venue).add("Ada Quill").player
    tablet.cut_off().says("*5 6 /6 .5   /")
    night.wait(seconds=1)
    night.do(lambda change: records.merge(change, regular, loser.player))
    tablet.come_back()
    assert (listed(tablet), night.places()) == ([], {"Ada Quill": 6})
    assert sum(map(chips, night.seated())) == 50_500


def test_facts_go_on_in_the_hand_that_is_dealt_again_after_a_misdeal():
    night, tablet = tracked()
    tablet.says(">")
    Dealer(night).enter(Misdeal())
    tablet.cut_off().says("150+4 /")
    tablet.come_back()
    assert [hand.status for hand in hands(night)] == ["misdeal", "settled"]
    assert (listed(tablet), gains(night)) == ([], {2: -25, 3: -50, 4: 75})


def test_a_late_hand_takes_out_somebody_who_could_not_cover_the_blind():
    night, tablet = tracked({3: 40}, rules={"betting.short_blind": "forfeit"})
    short = night.at(1, 3)
    tablet.cut_off().says("150+5 /   /")
    tablet.come_back()
    assert (listed(tablet), night.places()) == ([], {short.name: 6})
    assert [hand.status for hand in hands(night)] == ["settled"] * 2
    assert sum(map(chips, night.seated())) == 50_000


def test_undo_takes_back_a_forfeited_pot_before_the_fact_that_won_it():
    night, tablet = tracked(rules={"betting.pot_forfeit": True})
    tablet.says("150+4 /")
    dealer = Dealer(night)
    night.do(dealer.work(take_back.forfeit_pot, dealer.hand.pk, dealer.hand.version, 4))
    assert gains(night) == {2: -25, 3: -50, 4: -50}
    tablet.says("-")
    assert gains(night) == {2: -25, 3: -50, 4: 75}
    tablet.says("- 5 /5")
    assert (listed(tablet), gains(night)) == ([], {2: -25, 3: -50, 4: -150, 5: 225})


def test_late_hands_are_listed_if_the_event_has_been_cancelled():
    night, tablet = tracked()
    tablet.cut_off().says("150+4 /")
    night.do(ending.cancel_event, reason="Power cut")
    tablet.come_back()
    assert (len(tablet.listed), hands(night), night.event.status) == (2, [], Event.Status.CANCELLED)


def test_late_hands_wait_while_another_event_has_their_broken_table():
    night, tablet = tracked(seating={1: 5, 2: 4})
    winner = night.at(1, 4)
    [first, _] = tablet.cut_off().says("150+4 /")
    move(night, *(((1, seat), (2, seat + 4)) for seat in range(1, 6)))
    side_event = Night.playing(3, venue=night.venue, now=night.now, name="Side event")
    side_event.event.tables.filter(is_open=True).update(table=night.table(1).table_id)
    before = side_event.state()
    tablet.come_back()
    assert "Side event has it now" in tablet.listed[0].message
    assert (len(tablet.listed), night.counts(), side_event.state()) == (2, {2: 9}, before)
    side_event.do(ending.cancel_event, reason="Sample")
    tablet.tell("retry", of=first)
    assert (listed(tablet), chips(winner), night.counts()) == ([], 10_075, {2: 9})
