import re

import pytest
from django.utils import timezone

from tests.web import Visitor
from tournaments.entries.selectors import field


def door_code(house):
    key = house.staff.page("codes", house.code).context["lobby"].partition("key=")[2]
    return "".join(re.search(r"(\d{3}) (\d{3})", Visitor().page("door-code", house.code, key=key).text).groups())


@pytest.fixture
def house(open_house):
    house = open_house("pub-league", capacity=18)
    house.wait(30)
    return house


def started(house, counts):
    house.fill(sum(counts.values()))
    house.seat(counts)
    house.wait(30)
    house.floor("start")


def test_sign_up_is_in_person_from_half_an_hour_before(open_house):
    house = open_house("pub-league")
    phone, form = house.phone(), {"name": "Sample player", "declared": "on"}
    assert phone.refused("register", house.code, **form) == "Sign-up opens at 18:30."
    house.wait(30)
    assert "in person" in phone.refused("register", house.code, **form)
    assert Visitor().page("door-code", house.code).text.strip() == ""
    old = door_code(house)
    house.wait(7)
    assert "too old" in phone.refused("register", house.code, code=old, **form)
    phone.do("register", house.code, code=door_code(house), **form)


def test_the_stack_goes_by_the_field_at_the_start(open_house):
    house = open_house("pub-league")
    house.wait(30)
    house.fill(20)
    house.floor("draw", everyone=1)
    assert field.summary(house.event).chips == 20 * 2_500
    house.fill(21)
    house.floor("start")
    assert {entry.chips for entry in house.event.entries.all()} == {1_500}
    assert field.summary(house.event).chips == 21 * 1_500


def test_the_waitlist_closes_but_not_to_dealers_and_entry_closes_after_45_minutes(house):
    started(house, {1: 9, 2: 9})
    house.add("First in line", "Spare dealer")
    house.desk.do("put-first", house.code, entry=house.entry("Spare dealer").pk)
    house.wait(30)
    assert "waitlist has closed" in house.desk.refused("add", house.code, name="Too late", checked=1)
    house.add("Late dealer", dealer=1)
    house.floor("extend-waitlist", minutes=10)
    house.add("Just in time")
    assert house.event.entries.count() == 22
    assert [entry.name for entry in field.waitlist(house.event)][::2] == ["Spare dealer", "Late dealer"]
    house.bust(1, 2)
    house.desk.do("admit", house.code, entry=house.entry("Spare dealer").pk)
    house.at_table(1, "next-hand", seen=house.table(1).hand_number)
    assert house.table(1).positions.waiting == {2}  # on the button, so they wait for it to pass
    house.wait(14)
    assert house.event.entry_open
    house.wait(1)
    assert not house.event.entry_open


def test_a_table_of_four_stops(house):
    started(house, {1: 6, 2: 5})
    house.bust(2, 5)
    assert "down to 4 players" in house.table_sees(2)


def test_players_from_a_broken_table_pick_their_seats(open_house):
    house = open_house("pub-league")
    house.wait(30)
    started(house, {1: 7, 2: 7, 3: 5})
    house.bust(3, 5)
    plan = house.plan()
    assert "seats that the players pick" in house.staff.refused("accept", house.code, seen=plan.key)
    house.floor(
        "accept", seen=plan.key, entry=[move.entry for move in plan.plan.moves], spot=["1-8", "1-9", "2-8", "2-9"]
    )
    assert house.at(1, 8).pk == plan.plan.moves[0].entry


def test_the_floor_takes_or_skips_an_optional_break(house):
    started(house, {1: 4})
    house.wait(115)
    assert "An optional break comes next" in house.sees()
    house.floor("optional-break", stage=7)
    house.wait(16)
    assert house.event.stage.big_blind == 1_000
    house.wait(25)
    house.floor("optional-break", stage=10, take=1)
    assert "optional break comes" not in house.sees()


def test_its_betting_rules_reach_the_tablet(house):
    started(house, {1: 5})
    house.track(1)
    house.deal(1)
    assert house.in_hand(1, "rule", what="said_amount", amount=170) == "Seat 4 raises to 220."
    assert "any chips stay in" in house.in_hand(1, "rule", what="out_of_turn", seat=2, do="call")
    assert house.in_hand(1, "rule", what="two_motions", amount=220, second=400) == "Seat 5 raises to 620."
    assert "takes 400 back" in house.in_hand(1, "rule", what="dead_hand", seat=5)


def test_a_slow_rollers_pot_goes_to_nobody_and_a_wrong_award_is_paid_from_the_tray(house):
    started(house, {1: 3})
    house.track(1)
    house.deal(1)
    house.play(1, "call", "call", *["check"] * 10)
    house.in_hand(1, do="award", pot=0, high=1)
    assert "forfeits 150" in house.in_hand(1, "forfeit-pot", seat=1)
    assert field.summary(house.event).chips == 7_350
    house.in_hand(1, "step-back")
    assert (field.summary(house.event).chips, house.at(1, 1).chips) == (7_500, 2_600)
    wrong, right = house.at(1, 1).pk, house.at(1, 2).pk

    def correct(entry, chips):
        values = {"table": 1, "entry": entry, f"stack_{entry}": chips, "reason": "Misread"}
        return house.staff.tap("correct-stacks", house.code, **values)["message"]

    assert correct(wrong, 2_450) == "Nobody gives chips back."
    assert "could not have won" in correct(right, 2_700)
    correct(right, 2_600)
    assert field.summary(house.event).chips == 7_650


def test_penalties_escalate_count_down_and_abuse_needs_two_reports(house):
    started(house, {1: 4})
    house.track(1)
    entry, table = house.at(1, 4), house.table(1).pk
    assert "Call the floor" in house.dealer.refused(
        "table-penalise", table, entry=entry.pk, offence="Food", kind="warning"
    )
    house.at_table(1, "table-penalise", entry=entry.pk, offence="Abuse", kind="warning")
    assert house.staff.page("penalty-sheet", house.code, entry.pk).context["suggested"].amount == 10
    timed = {"entry": entry.pk, "offence": "Stalling", "kind": "minutes"}
    assert "from 10 to 40, in steps of 5" in house.staff.refused("penalise", house.code, amount=12, **timed)
    house.floor("penalise", amount=10, **timed)
    assert "Penalty" in house.table_sees(1)
    house.deal(1)
    assert house.hand(1).played().to_act == 1
    house.play(1, "fold", "fold")
    house.wait(10)
    house.deal(1)
    assert not any(player.absent for player in house.hand(1).setup.players)

    incident = house.event.incidents.get()
    assert (incident.due_at - incident.at).total_seconds() == 48 * 3600
    assert "dealer's report is still due" in house.floor("report", incident=incident.pk, by="floor", text="Sample")
    house.floor("report", incident=incident.pk, by="dealer", staff=house.dealer_staff.pk, text="Sample")
    assert house.event.incidents.get().completed_at == timezone.now()


def test_an_appeal_gets_a_recorded_ruling_unless_it_is_about_intent(house):
    started(house, {1: 4})
    table = house.table(1)
    assert "stands" in house.dealer.refused("call-floor", table.pk, why="intent")
    house.at_table(1, "call-floor", why="appeal")
    call = table.calls.get().pk
    assert "Record the ruling" in house.staff.refused("end-call", table.pk, call=call)
    house.staff.do("end-call", table.pk, call=call, ruling="It was a call")
    assert "The floor's ruling: It was a call" in house.table_sees(1)


def test_hand_for_hand_near_a_qualifying_place_and_devices_go_away(house):
    house.venue.events.update(qualifiers=11)
    started(house, {1: 7, 2: 6})
    house.wait(45)
    house.bust(1, 7)
    assert "The bubble: go hand for hand?" in house.sees()
    house.floor("hand-for-hand", seen=0)
    house.bust(1, 6)
    for number in (1, 2):
        house.at_table(number, "next-hand", seen=house.table(number).hand_number)
    assert (house.event.hand_for_hand, house.event.clock.running) == (0, True)
    assert all(
        "devices are put away" in page for page in (house.sees("lobby"), house.sees("play"), house.table_sees(2))
    )
