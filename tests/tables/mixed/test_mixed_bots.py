"""Bots in games that the tablet does not track, and the trace of them."""

from collections import Counter
from itertools import pairwise

import pytest

from rules_engine.rules.rulebook import preset
from rules_engine.structure.blinds import Structure
from tables.simulation import rehearsal
from tables.simulation.trace import Trace
from tests.mixed import rotating, stud

pytestmark = pytest.mark.django_db


def traced(structure, stack, hands=None):
    book = preset("standard")
    event = book.event.model_copy(update={"structure": structure, "starting_stack": stack, "entry_levels": 0})
    sample = rehearsal.begin(book.model_copy(update={"event": event}), 4, 1)
    trace = Trace(sample.event)
    lines = list(trace.chips())
    for untracked in rehearsal.play_out(sample, 1):
        lines += [*trace.hands(), *trace.chips(), *trace.untracked(untracked)]
        if hands and sum(line["type"] == "hand" for line in lines) >= hands:
            break
    stacks = Counter()
    for line in lines:
        if line["type"] == "chips":
            stacks[int(line["entry"])] += line["amount"]
        for player in line.get("players", []):
            assert stacks[int(player["entry"])] == player["before"]
            stacks[int(player["entry"])] = player["after"]
    assert stacks == Counter(dict(sample.event.entries.values_list("pk", "chips")))
    return trace, lines


def test_the_big_blind_goes_round_through_draw_and_stud():
    _, lines = traced(rotating("Badugi", "Razz", "LHE", hands=1), 20_000, hands=4)
    hands = [line for line in lines if line["type"] == "hand"]
    assert [hand.get("game") for hand in hands] == [None, "Badugi", None, "Badugi"]
    assert all(after["small_blind_seat"] == before["big_blind_seat"] for before, after in pairwise(hands))
    assert {line["game"] for line in lines if line.get("why") == "stud"} == {"Razz"}


def test_an_event_of_only_stud_is_played_to_its_end():
    trace, lines = traced(Structure(stages=[stud(4)]), 1_500)
    assert trace.result()["ended_by"] == "play"
    assert list(trace.event.entries.filter(chips__gt=0).values_list("place", "chips")) == [(1, 6_000)]
    assert {line["why"] for line in lines} == {"buy-in", "stud"}
