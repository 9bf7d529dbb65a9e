from tournaments.entries.selectors import field


def test_only_adult_members_and_their_guests_get_in(open_house):
    house = open_house("home-game")
    phone = house.phone()
    assert "Tick the box" in phone.refused("register", house.code, name="Sample guest")
    phone.do("register", house.code, name="Sample guest", declared="on")
    house.add("Sample member")
    guest = {"entry": house.entry("Sample guest").pk, "paid": 1}
    asked = house.desk.tap("admit", house.code, **guest)
    assert asked["message"] == "Check that Sample guest is 21 or over, and a member or a member's guest."
    assert 'name="host"' in asked["sheet"]
    assert "No member matches" in house.desk.refused("admit", house.code, checked=1, host="Nobody", **guest)
    house.desk.do("admit", house.code, checked=1, host="sample mem", **guest)
    entry = house.entry("Sample guest")
    assert (entry.host.name, entry.player.member, entry.player.age_confirmed) == ("Sample member", False, 21)


def test_a_ninth_player_joins_the_only_table_and_nobody_else_moves(open_house):
    house = open_house("standard", table_size=8)
    house.fill(8)
    house.seat({1: 8})
    house.floor("start")
    house.add("Sample latecomer")
    assert (house.entry("Sample latecomer").seat.spot, house.counts()) == ((1, 9), {1: 9})
    assert house.event.clock.running
    house.add("Another latecomer")
    assert sorted(house.counts().values()) == [1, 9]


def test_a_standby_takes_over_a_no_shows_stack_and_another_leaves_play(open_house):
    house = open_house("home-game", capacity=6)
    for name in ("Late one", "Late two"):
        house.phone().do("register", house.code, name=name, declared="on")
    house.fill(6)
    house.add("Sample standby")
    house.seat({1: 6})
    house.floor("start")
    house.track(1)
    house.deal(1)
    assert "Away" in house.table_sees(1)  # the small blind's hand dies only when its turn comes
    house.wait(15)
    assert "Late two has not come" in house.sees()
    late, standby = house.entry("Late two"), house.entry("Sample standby")
    assert "when the hand ends" in house.floor("timer", kind="no_show", entry=late.pk, standby=standby.pk)
    house.play(1, "fold", "fold", "fold")
    assert (house.at(1, 2), house.at(1, 2).chips) == (standby, 9_900)
    house.floor("timer", kind="no_show", entry=house.entry("Late one").pk)
    assert field.summary(house.event).chips == 50_000
    assert sorted(result.place for result in house.play_out()) == [1, 2, 3, 4, 5]


def test_tables_stop_at_four_and_merge_with_the_clock_stopped(open_house):
    house = open_house("home-game")
    house.fill(18)
    house.seat({1: 8, 2: 5, 3: 5})
    house.floor("start")
    house.bust(3, 5)
    assert house.plan() is None
    assert (
        "down to 4 players" in house.dealer.tap("next-hand", house.table(3).pk, seen=house.table(3).hand_number)["rule"]
    )
    assert house.event.clock.running
    house.bust(2, 5)
    assert "Merge table 3 into table 2" in house.sees()
    assert not house.event.clock.running
    house.accept()
    assert (house.counts(), house.event.clock.running) == ({1: 8, 2: 8}, True)
    assert "everybody has a new seat" in house.table_sees(2)


def test_after_a_level_of_waiting_all_play_stops_and_a_playing_dealer_is_passed_over(open_house):
    house = open_house("home-game")
    house.fill(20)
    house.seat({1: 8, 2: 7, 3: 5})
    house.floor("start")
    house.floor("playing-dealer", entry=house.at(1, 5).pk, deals=1)
    house.bust(3, 5)
    house.wait(14)
    assert house.plan() is None
    house.wait(2)
    assert all(table.halted for table in house.event.tables.filter(is_open=True))
    for number in (1, 2, 3):
        house.at_table(number, "set-button", seat=1, seen=house.table(number).hand_number)
    first = house.plan().plan.moves[0]
    assert (first.origin, first.target) == ((1, 6), (3, 5))
    house.accept()
    assert sorted(house.counts().values()) == [6, 6, 7]


def test_a_time_limit_ends_it_on_chip_counts(open_house):
    house = open_house("home-game")
    assert house.edit(time_limit_minutes=90)["ok"]
    house.fill(6)
    house.seat({1: 6})
    house.floor("start")
    assert "blinded off" in house.dealer.do("leave", house.table(1).pk, entry=house.at(1, 6).pk)["rule"]
    house.wait(90)
    assert "Time is up" in house.dealer.refused("next-hand", house.table(1).pk, seen=house.table(1).hand_number)
    stacks = {house.at(1, seat).pk: chips for seat, chips in enumerate([20_000, 20_000, 9_000, 6_000, 4_000, 1_000], 1)}
    assert "Enter Player 1's stack" in house.staff.refused("finish-by-chips", house.code)
    house.floor("finish-by-chips", entry=list(stacks), **{f"stack_{entry}": chips for entry, chips in stacks.items()})
    assert [(result.place, result.prize) for result in house.play_out()][:3] == [(1, 6_000), (1, 6_000), (3, 0)]


def test_the_floor_and_the_desk_count_who_plays_without_having_paid(open_house):
    house = open_house("home-game")
    house.fill(5)
    house.seat({1: 5})
    house.floor("start")
    house.event.entries.update(paid=True)
    assert "not paid" not in house.sees() + house.sees("desk")
    house.event.entries.filter(number__lte=2).update(paid=False)
    assert "2 players have not paid" in house.sees()
    assert "2 with chips have not paid" in house.sees("desk")
