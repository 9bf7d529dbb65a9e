"""What is allowed, but is more likely a slip, is asked about first."""

import pytest
from django.utils import timezone

from tournaments.entries.selectors import field
from tournaments.tokens import fingerprint


@pytest.fixture
def playing(open_house):
    def start(preset, counts, **terms):
        house = open_house(preset, **terms)
        house.wait((house.event.starts_at - timezone.now()).total_seconds() / 60 - 5)
        house.fill(sum(counts.values()))
        house.seat(counts)
        house.floor("start")
        return house

    return start


def test_counts_that_do_not_add_up_do_not_pick_the_winner_unasked(playing):
    house = playing("standard", {1: 2})
    first, second, stack = house.at(1, 1).pk, house.at(1, 2).pk, house.event.stack
    counts = {"entry": [first, second], f"stack_{first}": stack * 10, f"stack_{second}": stack}
    counts |= {"overrule": 1, "reason": "Closing time"}
    asked = house.staff.tap("finish-by-chips", house.code, **counts)
    assert f"come to {stack * 11:,}, but {stack * 2:,} chips are in play" in asked["sheet"]
    assert house.event.is_running
    assert "Player 1 has the most" in house.floor("finish-by-chips", **counts, sure=1)


def test_a_chip_penalty_does_not_put_out_a_player_whose_stack_is_unknown(playing):
    house = playing("pub-league", {1: 3})
    entry, chips = house.at(1, 1), field.summary(house.event).chips
    penalty = {"entry": entry.pk, "offence": "Hidden chips", "kind": "chips", "amount": entry.chips}
    assert "Count their chips" in house.staff.tap("penalise", house.code, **penalty)["sheet"]
    house.floor("penalise", **penalty, chips=entry.chips * 2)
    assert (house.at(1, 1).chips, field.summary(house.event).chips) == (entry.chips, chips - entry.chips)


def test_a_dealer_confirms_a_disqualification(playing):
    house = playing("pub-league", {1: 3})
    penalty = {"entry": house.at(1, 1).pk, "offence": "Abuse", "kind": "disqualification"}
    assert (
        "only the floor can take it back" in house.dealer.tap("table-penalise", house.table(1).pk, **penalty)["sheet"]
    )
    assert "Disqualified" in house.at_table(1, "table-penalise", **penalty, sure=1)


def test_hand_for_hand_asks_the_floor_for_a_stack_and_ends_with_the_final_table(playing):
    house = playing("standard", {1: 5, 2: 5})
    house.floor("event-rules", **{"placing.across_tables": "by_stack"}, seen=fingerprint(house.event.rulebook))
    house.floor("hand-for-hand", seen=0)
    out = house.at(1, 1).pk
    assert 'name="chips"' in house.staff.tap("bust", house.table(1).pk, entry=out)["sheet"]
    house.staff.do("bust", house.table(1).pk, entry=out, chips=500)
    for number in (1, 2):
        house.at_table(number, "next-hand", seen=house.table(number).hand_number)
    house.accept()
    assert (house.event.hand_for_hand, len(house.counts())) == (0, 1)
