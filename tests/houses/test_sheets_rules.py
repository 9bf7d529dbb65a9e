"""Rules that one house's sheet has and the others lack, from the screens to the public rules page."""

import pytest
from django.utils import timezone

from tables.dealer.screens import table as table_screen
from tables.floor.selectors import timers
from tables.floor.selectors.floor import MOST_LISTED
from tables.hands.selectors import hands
from tables.live.store import Reader, for_one_use
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.results.selectors import finishers


@pytest.fixture
def playing(open_house):
    def start(preset, counts, **terms):
        house = open_house(preset, **terms)
        house.wait(60)
        house.fill(sum(counts.values()))
        house.seat(counts)
        house.floor("start")
        return house

    return start


def places(house):
    return {result.entry.name: result.place for result in finishers.results(house.event, field.summary(house.event))}


def test_the_tablet_asks_what_a_string_bets_first_motion_was(playing):
    house = playing("standard", {1: 3})
    house.track(1)
    house.deal(1)
    assert "first motion? A call under 75, or one chip A raise 75 or more" in house.sees(
        "what-happened", house.table(1).pk
    )
    assert house.in_hand(1, "rule", what="string_bet", called_first=1) == "Seat 1 calls 50."
    assert house.in_hand(1, "rule", what="string_bet") == "Seat 2 raises to 100."


def test_at_a_home_game_a_miscalled_hand_can_forfeit_the_pot(playing):
    house = playing("home-game", {1: 3})
    page = house.sees("terms")
    assert "can cost you the pot" in page and "may forfeit the pot" in page and "No penalty takes a pot" not in page
    house.track(1)
    house.deal(1)
    house.play(1, "fold", "fold")
    assert "Forfeits the pot" in house.table_sees(1)
    assert "forfeits 200" in house.in_hand(1, "forfeit-pot", seat=3)


def test_at_a_home_game_a_fold_out_of_turn_is_changed_after_a_raise(playing):
    house = playing("home-game", {1: 3})
    assert "even if it was a fold" in house.sees("terms")
    house.track(1)
    house.deal(1)
    house.in_hand(1, "rule", what="out_of_turn", do="fold", seat=2)
    house.play(1, "raise 600")
    assert house.hand(1).played().to_act == 2


def test_at_a_home_game_busts_at_two_tables_go_by_stack(playing):
    house = playing("home-game", {1: 6, 2: 6})
    house.floor("hand-for-hand", seen=0)
    for number, chips in ((1, 900), (2, 400)):
        house.at_table(number, "bust", entry=house.at(number, 1).pk, chips=chips)
    assert places(house) == {"Player 1": 11, "Player 7": 12}


def test_at_a_home_game_a_table_of_four_waits_for_a_final_table_of_eight(playing):
    house = playing("home-game", {1: 5, 2: 5})
    assert "The final table starts with 8 players" in house.sees("terms")
    house.bust(2, 5)
    assert (house.plan(), bool(house.table(2).halted), house.table(1).halted) == (None, True, "")
    house.bust(1, 5)
    assert "Draw the final table" in house.sees()
    house.accept()
    assert [(table.size, table.seats.count()) for table in house.event.tables.filter(is_open=True)] == [(8, 8)]


def test_a_table_that_waited_a_level_for_the_final_table_plays_on(playing):
    house = playing("home-game", {1: 5, 2: 5})
    house.bust(2, 5)
    house.wait(16)
    for _ in range(2):
        house.at_table(2, "next-hand", seen=house.table(2).hand_number)
        house.floor("announce", text="Sample notice")
    assert (house.plan(), house.table(2).halted, house.event.clock.running) == (None, "", True)


def test_nine_players_start_a_home_game_at_two_tables_that_both_play(playing):
    house = playing("home-game", {1: 5, 2: 4})
    assert (house.plan(), house.table(2).halted) == (None, "")


@pytest.mark.parametrize("preset", ["standard", "home-game"])
def test_a_big_blind_serving_a_penalty_does_not_win(playing, preset):
    house = playing(preset, {1: 3})
    house.track(1)
    for seat in (1, 2):
        house.at_table(1, "presence", entry=house.at(1, seat).pk, here=0)
    house.floor("penalise", entry=house.at(1, 3).pk, offence="Stalling", kind="hands", amount=2)
    house.deal(1)
    assert house.at(1, 3).chips < 10_000 < house.at(1, 2).chips


def test_no_hand_is_dealt_while_everybody_serves_a_penalty(playing):
    house = playing("standard", {1: 2})
    house.track(1)
    for seat in (1, 2):
        house.floor("penalise", entry=house.at(1, seat).pk, offence="Stalling", kind="hands", amount=1)
    assert "Call the floor" in house.dealer.refused("deal", house.table(1).pk, seen=house.table(1).hand_number)
    assert hands.latest(house.table(1)) is None


def test_a_pub_dealer_warns_for_texting_and_stalling_but_gives_nothing_heavier(playing):
    house = playing("pub-league", {1: 3})
    shown = house.table_sees(1)
    assert "Phone: warn" in shown and "Stalling: warn" in shown and "Phone: disqualify" not in shown
    house.track(1)
    house.deal(1)
    assert "Phone: warn" in house.sees("what-happened", house.table(1).pk)
    for offence in ("Phone", "Stalling"):
        given = {"entry": house.at(1, 1).pk, "offence": offence}
        assert house.at_table(1, "table-penalise", kind="warning", **given) == "Player 1 has a warning."
        assert "Call the floor" in house.dealer.refused(
            "table-penalise", house.table(1).pk, kind="disqualification", **given
        )
    assert not house.event.incidents.exists()


def test_the_editor_keeps_what_a_dealer_may_warn_for(playing):
    house = playing("pub-league", {1: 2})
    page = house.staff.page("event-rules", house.code)
    assert page.text.count('value="dealer_warns" selected') == 2
    row = {"offence": "Singing", "offence_words": "Do not sing.", "offence_also": "dealer_warns"}
    house.floor("event-rules", seen=page.context["seen"], **row)
    assert "Singing: warn" in house.table_sees(1)


def test_a_pub_tablet_offers_no_pot_bet_and_no_muck_after_an_all_in(playing):
    house = playing("pub-league", {1: 3})
    page = house.sees("terms")
    assert '"pot" is not a bet' in page and "no hand may be mucked" in page
    house.track(1)
    house.deal(1)
    keys = table_screen.project(Reader(for_one_use(), timezone.now()), house.table(1).table_id).keypad.keys
    assert "00" in keys and "Pot" not in keys
    house.play(1, "all_in", "fold", "call")
    assert 'name="muck"' not in house.dealer.page("cards-sheet", house.table(1).pk).text
    hand = house.hand(1)
    assert "cannot muck" in house.dealer.refused(
        "enter", house.table(1).pk, hand=hand.pk, seen=hand.version, do="cards", muck=1
    )


@pytest.mark.parametrize(
    ("preset", "venues", "limit"),
    [("pub-league", 16, 16), ("pub-league", 0, 18), ("pub-league", 21, 21), ("casino-weekly", 16, 21)],
)
def test_a_venues_age_limit_holds_where_the_rulebook_leaves_it_to_the_venue(open_house, preset, venues, limit):
    house = open_house("standard")
    house.venue.least_age = venues
    house.venue.save()
    made = house.staff.do("new-event", house.venue.code, name="Sample", starts_at="2027-03-06T19:00", preset=preset)
    assert f"Players must be {limit} or over." in Visitor().page("terms", made["goto"].split("/")[2]).text


def test_on_a_free_pub_night_the_final_table_is_the_bubble(playing):
    house = playing("pub-league", {1: 6, 2: 5})
    assert "reaching the final table counts as reaching the prizes" in house.sees("terms")
    house.wait(46)
    assert "go hand for hand?" not in house.sees()
    house.bust(1, 6)
    assert "go hand for hand?" in house.sees() and not house.event.announcement
    house.floor("hand-for-hand", seen=0)
    house.bust(1, 5)
    for number in (1, 2):
        house.at_table(number, "next-hand", seen=house.table(number).hand_number)
    assert not house.event.hand_for_hand
    assert "all other devices are put away. Tonight that is the final table." in house.table_sees(2)


def test_a_small_pub_night_bans_devices_once_entry_has_closed(playing):
    house = playing("pub-league", {1: 6})
    assert not house.event.announcement
    house.wait(46)
    assert "devices are put away" in house.event.announcement


@pytest.mark.parametrize(("preset", "heading"), [("casino-weekly", "Players"), ("standard", "Entries")])
def test_the_prize_table_is_headed_by_what_it_counts(open_house, preset, heading):
    assert f"{heading} Shares, from first place down" in open_house(preset).sees("terms")


def test_the_casinos_half_hour_runs_until_the_dealer_has_seen_a_player_who_paid(open_house):
    house = open_house("casino-weekly")
    house.fill(8)
    [number] = house.counts()
    house.wait(60)
    house.floor("start")
    came = [house.entry(f"Player {one}").pk for one in range(1, 7)]
    house.at_table(number, "see-receipts", entry=came)
    house.at_table(number, "presence", entry=house.entry("Player 7").pk, here=1)
    house.wait(29)
    assert "Disqualify" not in house.sees()
    house.wait(2)
    shown = house.sees()
    assert "Player 8 has paid, but has not shown a receipt" in shown and shown.count("Disqualify") == 1
    assert "Disqualified" in house.floor("timer", kind="absence", entry=house.entry("Player 8").pk)


def test_a_call_before_a_pub_night_began_does_not_close_the_waitlist_when_the_clock_is_set_back(open_house):
    house = open_house("pub-league", capacity=3)
    house.wait(50)
    house.fill(4)
    house.floor("cancel", entry=house.entry("Player 1").pk)
    house.wait(10)
    house.floor("draw", everyone=1)
    house.floor("start")
    house.wait(5)
    house.wait(-15)
    assert house.event.log.filter(action="called").exists() and house.event.waitlist_open


@pytest.mark.parametrize("size", [6, 8])
def test_a_final_table_smaller_than_the_tables_is_waited_for(playing, size):
    house = playing("standard", {1: 5, 2: 5})
    seen = house.staff.page("event-rules", house.code).context["seen"]
    house.floor("event-rules", seen=seen, **{"seating.final_table_players": size})
    for left in range(10, size, -1):
        assert house.plan() is None
        house.bust(1 + left % 2, (left + 1) // 2)
    assert "Draw the final table" in house.sees()
    house.accept()
    assert list(house.counts().values()) == [size]


def test_unseen_receipts_do_not_crowd_an_absent_player_off_the_casinos_floor(open_house):
    house = open_house("casino-weekly")
    house.fill(MOST_LISTED + 2)
    house.wait(60)
    house.floor("start")
    last = timers.running(house.event, timezone.now())[-1].entry
    house.at_table(last.seat.table.number, "presence", entry=last.pk, here=0)
    assert f"{last.name} is absent" in house.sees()
