"""A program works the floor: the clock, busts, tables, the log and undo."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from rules_engine.room.seating import Spot
from tables.core.services.act import advance_due
from tests.api.program import Program
from tests.cash.game import CashGame
from tests.days import Days, bag_up
from tests.dealer import Dealer
from tests.factories import Night
from tests.lobbies import plan
from tournaments.bounties.selectors import ledger
from tournaments.models import Role

pytestmark = pytest.mark.django_db


class Floor:
    """A program at one event, whose paths are under that event's."""

    def __init__(self, night, role=Role.FLOOR):
        self.night, self.program, self.path = night, Program(night.venue, role=role), f"/events/{night.code}/"

    @classmethod
    def at_tables(cls, seating, **terms):
        return cls(Night.at_tables(seating, now=None, **terms))

    def read(self, path, **query):
        return self.program.read(self.path + path, **query)

    def do(self, path, **body):
        return self.program.do(self.path + path, **body)

    def refusal(self, path, **body):
        """The code of a refusal that has changed nothing."""
        before, problem = self.night.state(), self.program.refused(self.path + path, **body)
        assert self.night.state() == before
        return problem["code"]

    def ids(self, table):
        return [entry.pk for entry in self.night.seated(table)]


def out(*entries):
    return [{"entry": entry} for entry in entries]


def test_each_step_to_the_start_says_what_comes_before_it():
    floor = Floor(night := Night(now=None))
    assert (floor.refusal("clock/start"), floor.refusal("draw")) == ("not_drawn", "too_few_players")
    night.add_crowd(2)
    late = night.sign_up("Sample latecomer").pk
    assert floor.refusal(f"entries/{late}/seat") == "not_drawn"
    assert floor.do("draw", everyone=False)["players_left"] == 2
    assert (floor.refusal("draw"), floor.refusal("clock/pause")) == ("already_so", "not_started")
    assert floor.refusal("busts", out=out(floor.ids(1)[0])) == "not_started"
    no_body = floor.program.client.generic("POST", f"/api/v1{floor.path}clock/start")
    assert no_body.json()["clock"]["running"] is True
    assert (floor.refusal("busts", out=out(late)), floor.refusal("finish")) == ("not_seated", "players_left")
    floor.do(f"entries/{late}/seat", to={"table": 2, "seat": 4})
    assert night.at(2, 4).pk == late
    assert floor.refusal(f"entries/{late}/seat") == "already_so"


def test_the_clock_goes_by_levels_and_refuses_a_program_that_is_behind():
    floor = Floor.at_tables({1: 3})
    left = floor.do("clock/pause")["clock"]["seconds_left"]
    assert floor.refusal("clock/pause") == "already_so"
    for _ in range(2):
        assert floor.do("clock/add-time", key="1", minutes=5)["clock"]["seconds_left"] == left + 300
    assert floor.do("clock/take-time", minutes=2, seen={"level": 1})["clock"]["seconds_left"] == left + 180
    after_break = floor.night.event.structure.next_break(0) + 1
    for level, is_break in (
        (after_break, True),
        (after_break, False),
        (after_break + 1, False),
        (1, False),
        (2, False),
    ):
        there = {"level": level, "is_break": is_break}
        assert floor.do("clock/jump", **there)["clock"].items() >= there.items()
        floor.do("clock/add-time", minutes=1, seen=there)
    assert floor.refusal("clock/add-time", minutes=1, seen={"level": 1}) == "stale"
    assert floor.refusal("clock/jump", level=3, seen={"level": 2, "is_break": True}) == "stale"
    assert floor.refusal("clock/jump", level=2, is_break=True) == floor.refusal("clock/jump", level=999) == "refused"
    assert floor.do("clock/resume")["clock"]["running"] is True


def test_entry_opens_after_its_time_only_by_overruling():
    floor = Floor.at_tables({1: 3})
    assert floor.do("close-entry")["event"]["entry_open"] is False
    floor.do("clock/jump", level=floor.night.event.entry_levels + 2)
    assert (floor.refusal("close-entry"), floor.refusal("open-entry")) == ("already_so", "entry_closed")
    assert floor.do("open-entry", overrule=True, reason="Sample late bus")["event"]["entry_open"] is True


def test_several_out_on_one_hand_are_placed_by_stack_and_each_has_their_winner():
    floor = Floor.at_tables({1: 5, 2: 5})
    (short, long, winner, side_pot, other), elsewhere = floor.ids(1), floor.ids(2)[0]
    assert floor.refusal("busts", out=out(short, long)) == "needs_stack"
    assert floor.refusal("busts", out=out(short, short)) == "refused"
    assert floor.refusal(f"entries/{short}/knockout", by=[]) == "not_out"
    assert floor.refusal(f"entries/{short}/reinstate", chips=400) == "not_out"
    assert (
        floor.refusal("busts", out=out(short), table=2) == floor.refusal("busts", out=out(short, elsewhere)) == "stale"
    )
    floor.do(
        "busts",
        out=[{"entry": long, "stack": 900, "by": [side_pot, other]}, {"entry": short, "stack": 400}],
        by=[winner],
    )
    assert floor.night.places() == {"Player 1": 10, "Player 2": 9}
    assert [credited(floor, one) for one in (short, long)] == [[winner], [side_pot, other]]
    assert floor.refusal("busts", out=out(short)) == "already_out"
    floor.do(f"entries/{short}/knockout", by=[side_pot])
    assert credited(floor, short) == [side_pot]
    assert floor.refusal(f"entries/{short}/reinstate", chips=400) == "needs_reason"
    back = floor.do(f"entries/{short}/reinstate", chips=400, to={"table": 1, "seat": 9}, reason="Sample miscount")
    assert (back["players_left"], floor.night.at(1, 9).pk) == (9, short)


def credited(floor, entry):
    return [one.pk for one in ledger.credited(floor.night.event.entries.get(pk=entry))]


@pytest.mark.soak
def test_in_action_mode_a_bust_waits_for_the_hand_and_then_confirms_it_even_after_a_move():
    floor = Floor.at_tables({1: 4, 2: 4})
    dealer, (winner, loser, other, _) = Dealer(floor.night).track(), floor.ids(1)
    stack = dealer.stacks[3]
    assert floor.refusal("chip-counts", stacks=[{"entry": other, "chips": 5}]) == "stack_tracked"
    floor.do("tables/1/correct-stacks", stacks=[{"entry": other, "chips": stack + 100}], reason="Sample chip")
    assert dealer.stacks[3] == stack + 100
    dealer.deal()
    assert floor.refusal("busts", out=out(loser)) == "in_a_hand"
    assert "when the hand ends" in floor.do(f"entries/{loser}/move", to={"table": 2, "seat": 9})["message"]
    dealer.all_in(1, 2)
    assert floor.do("busts", out=out(loser))["players_left"] == 7
    assert credited(floor, loser) == [winner]


def test_a_bust_that_gets_there_before_the_tablets_hand_takes_no_chips_out_of_play():
    floor = Floor.at_tables({1: 3})
    dealer, (_, loser, leaver) = Dealer(floor.night).track(), floor.ids(1)
    early = floor.program.refused(f"{floor.path}busts", out=out(loser))
    assert (early["code"], early["remedy"]) == ("chips_left", "sure")
    dealer.deal()
    dealer.all_in(1, 2)
    floor.do("busts", out=out(loser))
    assert sum(dealer.stacks.values()) == 3 * floor.night.event.stack
    assert floor.do("busts", out=out(leaver), sure=True)["players_left"] == 1


@pytest.mark.soak
def test_a_table_that_cannot_deal_says_why():
    floor = Floor.at_tables({1: 9, 2: 2})
    assert floor.refusal("tables/2/next-hand") == "table_halted"
    assert floor.refusal("tables/3/next-hand") == "table_not_in_play"
    tomorrow = Night(venue=floor.night.venue, now=None, capacity=2, starts_at=timezone.now() + timedelta(days=1))
    tomorrow.add_crowd(2)
    assert Floor(tomorrow).refusal("draw") == "no_room"


@pytest.mark.soak
def test_hand_for_hand_ties_busts_at_two_tables_and_waits_for_both():
    floor = Floor.at_tables({1: 7, 2: 7})
    assert floor.do("hand-for-hand/call", seen=0)["hand_for_hand"] == 1
    assert (floor.refusal("hand-for-hand/call", seen=0), floor.refusal("clock/resume")) == ("stale", "hand_for_hand")
    floor.do("busts", out=out(floor.ids(1)[0]))
    assert floor.refusal("busts", out=out(floor.ids(1)[0])) == "hand_for_hand"
    floor.do("tables/1/next-hand")
    assert [one["hand_for_hand_state"] for one in floor.read("tables", limit=3)["items"]] == ["done", "playing", None]
    floor.do("busts", out=out(floor.ids(2)[0]))
    assert floor.do("tables/2/next-hand")["hand_for_hand"] == 2
    assert floor.night.places() == {"Player 1": 13, "Player 8": 13}
    assert floor.do("hand-for-hand/call")["hand_for_hand"] == 3
    assert floor.do("hand-for-hand/end")["clock"]["running"] is True


@pytest.mark.soak
def test_the_bubble_is_announced_and_can_be_declined():
    floor = Floor.at_tables({1: 3, 2: 3}, table_size=3, qualifiers=5)
    assert floor.do("close-entry")["hand_for_hand_due"] is True
    assert floor.do("hand-for-hand/decline")["hand_for_hand_due"] is False


def test_counts_at_several_tables_are_saved_all_or_none():
    floor = Floor.at_tables({1: 2, 2: 2})
    first, second = floor.ids(1)[0], floor.ids(2)[0]
    counts = [{"entry": first, "chips": 700}, {"entry": second, "chips": 10**12}]
    assert floor.refusal("chip-counts", stacks=counts) == "too_many_chips"
    floor.do("chip-counts", stacks=[counts[0], {"entry": second, "chips": 900.0}])
    tables = floor.read("tables", limit=2)["items"]
    assert [[seat["chips"] for seat in table["seats"]] for table in tables] == [[700, None], [900, None]]


def test_an_event_can_end_on_chips():
    floor = Floor.at_tables({1: 2})
    stack, overruling = floor.night.event.stack, {"overrule": True, "reason": "Sample closing time"}
    stacks = [{"entry": entry, "chips": stack + lead} for entry, lead in zip(floor.ids(1), (-100, 100), strict=True)]
    assert floor.refusal("finish-by-chips", stacks=stacks[:1], **overruling) == "needs_stack"
    assert floor.refusal("finish-by-chips", stacks=stacks) == "time_not_up"
    assert floor.do("finish-by-chips", stacks=stacks, **overruling)["event"]["status"] == "finished"
    assert floor.night.places() == {"Player 2": 1, "Player 1": 2}


@pytest.mark.soak
def test_a_satellite_ends_once_there_is_a_seat_for_everybody():
    floor = Floor.at_tables({1: 4}, buy_in=2_000, **plan(method="seats", seat_value=40))
    floor.do("close-entry")
    assert floor.refusal("award-seats") == "players_left"
    for entry in floor.ids(1)[:2]:
        floor.do("busts", out=out(entry))
    assert floor.do("award-seats")["event"]["status"] == "finished"
    assert floor.refusal("award-seats") == floor.refusal("tables/1/next-hand") == "event_over"


@pytest.mark.soak
def test_a_bagged_flight_is_over_and_its_next_day_waits_for_the_bags():
    days = Days(flights=1, now=None)
    flight, later = Floor(days.flights[0]), Floor(days.later[0])
    first, *_ = flight.night.add_crowd(4)
    flight.do("draw")
    flight.do("clock/start")
    assert flight.refusal("finish") == "is_a_flight"
    bag_up(flight.night)
    assert (flight.read("floor")["event"]["status"], later.read("floor")["event"]["day"]) == ("bagged", "2")
    assert flight.refusal("busts", out=out(first)) == "event_over"
    assert later.refusal("draw") == later.refusal("clock/start") == "awaits_bags"


@pytest.mark.soak
def test_a_suggestion_names_nobody_until_the_buttons_are_known():
    floor = Floor.at_tables({1: 8, 2: 6})
    with time_machine.travel(timezone.now() + timedelta(minutes=15)):
        advance_due()
        unsure = floor.read("floor")["suggestion"]
        assert (unsure["kind"], unsure["moves"], sorted(unsure["needs_button"])) == ("balance", [], [1, 2])
        assert floor.program.refused(f"{floor.path}suggestion/accept")["code"] == "needs_button"
        floor.do("tables/2/button", seat=1)
        assert floor.refusal("tables/1/button", seat=1, seen=99) == "stale"
        offered = floor.do("tables/1/button", seat=1)["suggestion"]
        [move] = offered["moves"]
        assert (move["from_table"], move["from_seat"], bool(offered["rule"])) == (1, 4, True)
        assert floor.refusal("suggestion/accept", seen="older") == "stale"
        assert floor.do("suggestion/accept", seen=offered["key"])["suggestion"] is None
        assert floor.night.at(move["table"], move["seat"]).pk == move["entry"]
        assert floor.refusal("suggestion/accept") == "no_suggestion"


@pytest.mark.soak
def test_a_dismissed_suggestion_is_not_accepted_unseen_and_the_floor_can_choose_another_player():
    floor = Floor.at_tables({1: 8, 2: 6})
    dismissed = floor.do("suggestion/dismiss")
    assert (dismissed["suggestion"], dismissed["suggestion_dismissed"]) == (None, True)
    assert floor.refusal("suggestion/accept") == "no_suggestion"
    [move] = floor.do("suggestion/restore")["suggestion"]["moves"]
    other = next(entry for entry in floor.ids(1) if entry != move["entry"])
    floor.do("suggestion/accept", moves=[{"entry": other, "table": 2, "seat": 8}])
    assert floor.night.at(2, 8).pk == other


@pytest.mark.soak
def test_where_players_pick_their_seats_the_program_has_to_give_them():
    floor = Floor.at_tables({1: 6, 2: 6, 3: 6}, rules={"seating.broken_table_seats": "pick"})
    offered = floor.read("floor")["suggestion"]
    assert (offered["kind"], offered["needs_seats"], floor.refusal("suggestion/accept")) == (
        "break",
        True,
        "needs_seats",
    )
    floor.do(
        "suggestion/accept", moves=[{at: one[at] for at in ("entry", "table", "seat")} for one in offered["moves"]]
    )
    assert sorted(floor.night.counts().values()) == [9, 9]


def test_a_move_can_name_the_seat_that_it_saw():
    floor = Floor.at_tables({1: 3})
    entry = floor.night.at(1, 1)
    path, second, ninth = f"entries/{entry.pk}/move", {"table": 1, "seat": 2}, {"table": 1, "seat": 9}
    assert (floor.refusal(path, to=second), floor.refusal(path, to=ninth, seen=second)) == ("seat_taken", "stale")
    floor.do(path, to=ninth, seen={"table": 1, "seat": 1})
    assert floor.night.spot(entry) == Spot(1, 9)


def test_the_log_offers_each_role_the_undo_that_it_is_given():
    floor = Floor.at_tables({1: 4})
    desk, observer = Floor(floor.night, Role.DESK), Floor(floor.night, Role.OBSERVER)
    newest = floor.read("log", limit=1)["items"][0]["id"]
    first, second = (floor.do("clock/add-time", minutes=1, reason="Sample spill")["undo"] for _ in range(2))
    lines = floor.read("log", after=newest)["items"]
    assert [(one["id"], one["by"], one["reason"], one["can_undo"]) for one in lines] == [
        (line, "Sample program, API", "Sample spill", True) for line in (second, first)
    ]
    assert floor.refusal(f"log/{first}/undo") == "later_depends"
    assert desk.refusal(f"log/{second}/undo") == "floor_only"
    assert observer.program.send(f"{floor.path}log/{second}/undo").status_code == 403
    assert floor.do(f"log/{second}/undo")["undo"] is None
    undo, undone = floor.read("log", limit=2)["items"]
    assert (undo["words"], undone["undone"], undone["can_undo"]) == (f"Undone: {undone['words']}", True, False)
    assert (floor.refusal(f"log/{second}/undo"), floor.refusal(f"log/{undo['id']}/undo")) == (
        "already_so",
        "cannot_undo",
    )
    floor.night.add("Sample latecomer")
    assert not any(one["can_undo"] for one in observer.read("log")["items"])
    offered = [one["id"] for one in desk.read("log", after=newest)["items"] if one["can_undo"]]
    assert first not in offered
    assert desk.do(f"log/{offered[-1]}/undo")["players_left"] == 4


def test_undoing_the_last_bust_reopens_the_event():
    floor = Floor.at_tables({1: 2})
    floor.do("close-entry")
    winner, loser = floor.ids(1)
    last = floor.do("busts", out=out(loser))
    assert (last["event"]["status"], floor.refusal("busts", out=out(winner))) == ("finished", "event_over")
    reopened = floor.do(f"log/{last['undo']}/undo")
    assert (reopened["event"]["status"], reopened["players_left"]) == ("running", 2)


def test_what_an_address_names_has_to_be_in_that_event():
    floor, other = Floor.at_tables({1: 2}), Night.playing(2, now=None)
    theirs, line = other.seated()[0].pk, other.event.log.last().pk
    for path in (f"entries/{theirs}/seat", f"entries/{10**30}/seat", f"log/{line}/undo", "tables/999/next-hand"):
        assert floor.program.send(floor.path + path).status_code == 404
    assert floor.refusal("busts", out=out(theirs)) == "refused"


def test_a_cash_game_has_only_its_log():
    floor = Floor(CashGame(now=None))
    assert floor.read("log")["count"] > 0
    assert floor.program.send(f"{floor.path}clock/pause").status_code == 404
