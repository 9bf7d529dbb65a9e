from datetime import UTC, datetime
from html import unescape

import pytest

from tournaments.entries.selectors import field
from tournaments.results.selectors import finishers


@pytest.fixture
def house(open_house):
    return open_house("casino-weekly")


def draw_all_at_once(house):
    """So that a test can choose the seats."""
    seen = house.staff.page("event-rules", house.code).context["seen"]
    house.floor("event-rules", seen=seen, approval="GC-1", **{"money.seat_on_payment": "false"})


def started(house, counts):
    draw_all_at_once(house)
    house.fill(sum(counts.values()))
    house.seat(counts)
    house.floor("start")


def test_a_weekly_series_keeps_its_local_time_across_daylight_saving(open_house):
    house = open_house("casino-weekly", starts_at="2027-03-20T13:00", until="2027-04-03")
    starts = list(house.venue.events.order_by("starts_at").values_list("starts_at", flat=True))
    assert starts == [
        datetime(2027, month, day, hour, tzinfo=UTC) for month, day, hour in ((3, 20, 13), (3, 27, 13), (4, 3, 12))
    ]
    assert "already has" in house.staff.refused("repeat", house.code, until="2027-04-03")


def test_employees_and_barred_players_are_kept_out_unless_the_floor_overrules(house):
    assert "not an employee" in house.desk.refused("add", house.code, name="Sample cashier")
    house.add("Sample cashier", "Sample cheat")
    cashier, cheat = house.entry("Sample cashier"), house.entry("Sample cheat")
    for entry in (cashier, cheat):
        house.floor("cancel", entry=entry.pk)
    house.desk.do("edit-player", house.venue.code, cashier.player_id, employee="on")
    house.staff.do("ban", house.venue.code, cheat.player_id, reason="Sample reason", until="2027-03-05")
    assert "employee" in house.desk.refused("add", house.code, player=cashier.player_id, overrule=1, reason="No")
    assert "not the barred player" in house.desk.refused("add", house.code, name="sample CHEAT")
    refusal = house.staff.tap("add", house.code, player=cheat.player_id)
    assert refusal["message"] == "Sample cheat is barred, and may play again on 06 Mar 2027."
    assert "Overrule it" in refusal["sheet"]
    house.floor("add", player=cheat.player_id, overrule=1, reason="Appeal upheld")
    assert "Overruled, because “Appeal upheld”. The refusal was: Sample cheat is barred" in house.sees("log")


def test_it_needs_eight_players(house):
    house.fill(7)
    house.wait(60)
    assert "Only 7 players so far" in house.sees()
    assert "Only 7 players" in house.staff.refused("start", house.code)
    assert "cause" in house.staff.refused("cancel-event", house.code)
    assert "7 refunds to make" in house.floor("cancel-event", reason="Too few players")


def test_held_seats_go_to_chosen_guests_and_a_called_alternate_lapses(open_house):
    house = open_house("casino-weekly", capacity=9)
    assert house.edit(held_seats=1)["ok"]
    house.fill(11)
    house.desk.do("held-seat", house.code, entry=house.entry("Player 11").pk)
    house.desk.do("admit", house.code, entry=house.entry("Player 11").pk, paid=1)
    house.floor("start")
    house.bust(1, house.table(1).seats.first().number)
    house.wait(10)
    assert "Player 9 was called" in house.sees()
    house.floor("timer", kind="call", entry=house.entry("Player 9").pk)
    assert [entry.name for entry in field.unseated(house.event)] == ["Player 10"]


def test_the_format_is_locked_and_players_are_told_of_an_approved_change(house):
    assert "needs approval" in house.edit(starting_stack=30_000)["message"]
    assert house.edit(name="Saturday special")["ok"]
    assert house.edit(starting_stack=30_000, approval="GC-77")["ok"]
    assert "under approval GC-77: the starting stack" in house.sees("terms")
    assert "An approved change" in house.sees("play")


def test_entry_stays_open_through_the_break_before_level_nine(house):
    started(house, {1: 8})
    house.wait(179)
    house.bust(1, 8)
    house.desk.do("add", house.code, player=house.entry("Player 8").player_id, paid=1)
    house.wait(1)
    assert not house.event.entry_open
    assert 'new_deck":true' in unescape(house.staff.page("lobby", house.code).text)


def test_thirty_minutes_of_play_away_disqualifies_and_breaks_and_pauses_do_not_count(house):
    started(house, {1: 8})
    house.wait(65)
    absent = house.at(1, 8)
    house.at_table(1, "presence", entry=absent.pk, here=0)
    house.wait(30)  # 15 of play, the break, and 5 more
    house.floor("pause")
    house.wait(20)
    house.floor("resume")
    house.wait(9)
    assert "dealt with" in house.staff.refused("timer", house.code, kind="absence", entry=absent.pk)
    house.wait(1)
    assert "Player 8 has been away too long" in house.sees()
    house.floor("timer", kind="absence", entry=absent.pk, chips=20_000)
    assert (field.summary(house.event).chips, field.refunds_due(house.event).count()) == (180_000, 0)
    assert "cannot enter again" in house.desk.refused("add", house.code, player=absent.player_id)


def test_a_cheat_loses_the_prize_and_is_reported_at_once(house):
    started(house, {1: 10})
    house.bust(1, *range(3, 11))
    cheat = {"entry": house.at(1, 2).pk, "offence": "Cheating"}
    assert "is disqualification" in house.staff.refused("penalise", house.code, kind="warning", **cheat)
    house.floor("penalise", kind="disqualification", **cheat)
    assert [(result.place, result.prize) for result in house.play_out()[:2]] == [(1, 140_000), (2, 0)]
    incident = house.event.incidents.get()
    assert incident.due_at == incident.at
    assert "A report is due" in house.sees("venue", house.venue.code)


def test_a_moved_player_keeps_their_position_and_hand_for_hand_ranks_by_stack(house):
    started(house, {1: 8, 2: 7})
    house.bust(2, 4)
    [move] = house.plan().plan.moves
    assert (move.origin, move.target) == ((1, 4), (2, 4))
    house.accept()
    house.floor("hand-for-hand", seen=0)
    small, large = house.at(1, 1), house.at(2, 1)
    assert "Enter the stack" in house.dealer.refused("bust", house.table(2).pk, entry=large.pk)
    house.at_table(2, "bust", entry=large.pk, **{f"stack_{large.pk}": 9_000})
    house.at_table(1, "bust", entry=small.pk, **{f"stack_{small.pk}": 2_000})
    places = {result.entry: result.place for result in finishers.results(house.event, field.summary(house.event))}
    assert (places[large], places[small]) == (13, 14)
