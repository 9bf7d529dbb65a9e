"""`simulate`, as a director runs it. `.ci/run` also gives its trace to the shared checker."""

import json
import subprocess
import sys
from collections import Counter

import pytest

from tests.processes import ROOT


def simulate(folder, *arguments):
    command = [sys.executable, ROOT / "manage.py", "simulate", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env={"FLOORCALL_DATA_DIR": folder}, check=False)


def trace_of(folder, players, seed, *options):
    done = simulate(folder, "--players", players, "--seed", seed, "--json", *options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def check(trace):
    stacks = Counter()
    for line in trace:
        if line["type"] == "chips":
            stacks[line["entry"]] += line["amount"]
        for player in line.get("players", []):
            assert stacks[player["entry"]] == player["before"] > 0
            stacks[player["entry"]] = player["after"]
    result = trace[-1]
    [winner] = +stacks
    assert stacks[winner] == sum(line["amount"] for line in trace if line["type"] == "chips")
    assert (result["entries"][0]["entry"], len(result["entries"])) == (winner, len(stacks))
    assert sum(row["prize"] for row in result["entries"]) == result["prize_pool"]
    assert sum(row["bounties"] for row in result["entries"]) == result["bounty_pool"]


@pytest.mark.soak
def test_the_same_seed_gives_the_same_event_and_leaves_no_data(tmp_path):
    trace = trace_of(tmp_path, 2, seed=4)
    check(trace)
    assert trace == trace_of(tmp_path, 2, seed=4) != trace_of(tmp_path, 2, seed=5)
    assert list(tmp_path.glob("*.sqlite3")) == []


@pytest.mark.soak
def test_it_tells_how_long_the_event_lasted_and_when_tables_broke(tmp_path):
    told = simulate(tmp_path, "--players", 10).stdout
    assert "Level 2" in told
    assert "The event lasted" in told
    assert "The final table was drawn" in told


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--players", 1], "from 2 to"),
        (["--players", "x"], "--players"),
        (["--players", 2, "--rulebook", "no"], "'no'"),
        (["--players", 2, "--flights", 0], "--flights must be from 1 to"),
        (["--players", 2, "--bounty", "big"], "--bounty"),
        (["--players", 2, "--rulebook", "card-room", "--bounty", "flat"], "for tournaments"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, words):
    done = simulate(tmp_path, *arguments)
    assert (done.returncode, len(done.stderr.splitlines()), done.stdout) == (1, 1, "")
    assert words in done.stderr


@pytest.mark.soak
@pytest.mark.parametrize(("players", "seed"), [(19, 1), (60, 2)])
def test_a_full_size_event_keeps_every_chip(tmp_path, players, seed):
    check(trace_of(tmp_path, players, seed))


@pytest.mark.soak
@pytest.mark.parametrize(("kind", "seed"), [("flat", 1), ("progressive", 2), ("mystery", 3)])
def test_flights_lead_to_one_result_with_every_chip_and_bounty(tmp_path, kind, seed):
    trace = trace_of(tmp_path, 5, seed, "--flights", 2, "--bounty", kind)
    check(trace)
    entries = trace[-1]["entries"]
    assert (len(entries), len({row["player"] for row in entries})) == (10, 9)
    assert trace[-1]["bounty_pool"] > 0
    tables = {(line["day"], line["table"]) for line in trace if line["type"] == "hand"}
    assert {day for day, _ in tables} >= {"1A", "1B"}
    assert len({table for _, table in tables}) == len(tables)
