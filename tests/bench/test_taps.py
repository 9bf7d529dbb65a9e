"""The part that enters a file's hands on the tablet."""

import json
import os
import subprocess
import sys

import pytest

from tests import programs
from tests.bench import fewest, histories
from tests.processes import ROOT

ENDINGS = ["00", "25", "50", "75"]
STEAL = {
    "variant": "NT",
    "antes": [0, 0, 0],
    "blinds_or_straddles": [50, 100, 0],
    "min_bet": 100,
    "starting_stacks": [5000, 5000, 5000],
    "actions": ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 cbr 225", "p1 f", "p2 f"],
}
SIDE_POT = STEAL | {
    "antes": [0, 100, 0],
    "starting_stacks": [5000, 2100, 500],
    "actions": [
        *("d dh p1 KsKh", "d dh p2 QsQh", "d dh p3 AsAh", "p3 cbr 500", "p1 cc", "p2 cc"),
        *("d db 2c7d9h", "p1 cc", "p2 cc", "d db 3c", "p1 cc", "p2 cbr 1500", "p1 cc", "d db 4d"),
    ],
    "finishing_stacks": [6000, 0, 1600],
}


def write(folder, *hands):
    tables = ["".join(f"{name} = {json.dumps(value)}\n" for name, value in hand.items()) for hand in hands]
    path = folder / "hands.phhs"
    path.write_text("".join(f"[{number}]\n{table}" for number, table in enumerate(tables, 1)))
    return path


def bench(folder, *arguments):
    command = [sys.executable, "-m", "tests.bench", *arguments]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=280, check=False)


@pytest.mark.parametrize(("chips", "keys"), [(225, "2 25"), (2500, "25 00"), (5000, "50 00"), (210, "2 1 0")])
def test_an_amount_takes_the_fewest_keys(chips, keys):
    assert fewest.amount(chips, ENDINGS) == keys.split()


def test_a_side_pot_is_named_after_the_betting_and_before_a_skipped_result(tmp_path):
    [hand] = histories.read(write(tmp_path, SIDE_POT)).hands
    betting = ["all-in", 3, 1, 2, "street", "street", "all-in", 2, 1]
    assert fewest.action_by_action(hand.played, ENDINGS) == [*betting, "won", 3, "won", 1]
    assert fewest.straight_to_the_result(hand.played, ENDINGS) == ["lost", 2, "side-pot", 1, "won", 3]


def test_the_stacks_say_who_won_when_the_cards_do_not(tmp_path):
    hidden = SIDE_POT | {"actions": STEAL["actions"][:3] + SIDE_POT["actions"][3:]}
    [hand] = histories.read(write(tmp_path, hidden)).hands
    assert fewest.straight_to_the_result(hand.played, ENDINGS)[-4:] == ["side-pot", 1, "won", 3]


def test_every_hand_that_is_not_entered_is_named(tmp_path):
    others = [
        {"variant": "PO"},
        {"blinds_or_straddles": [50, 100, 200]},
        {"antes": [10, 20, 30]},
        {"actions": STEAL["actions"][:-1]},
        {"finishing_stacks": [1]},
    ]
    file = histories.read(write(tmp_path, STEAL, *(STEAL | other for other in others)))
    assert file.why_left_out == (
        "not no-limit Hold'em: 2; straddled: 3; blinds, antes or chips that no table has: 4; not played to a result: 5"
    )
    assert file.faults == ["Hand 6 cannot be replayed: finishing_stacks must list 3 numbers"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["taps"], "the taps part and --hands FILE go together."),
        (["taps", "--hands", "missing.phhs"], "'missing.phhs': cannot be read: No such file or directory"),
        (["taps", "--hands", "hands.phhs"], "'hands.phhs': has no hand to enter. Left out, not no-limit Hold'em: 1"),
    ],
)
def test_a_file_that_will_not_do_gets_one_line(tmp_path, arguments, message):
    write(tmp_path, STEAL | {"variant": "FT"})
    done = bench(tmp_path, *arguments)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", f"scripts/bench: {message}\n")


@pytest.mark.soak
def test_taps_are_counted_in_a_browser_and_a_wrong_stack_is_an_error(tmp_path):
    programs.chromium()
    write(tmp_path, STEAL, SIDE_POT, STEAL | {"finishing_stacks": [4950, 4901, 5149]})
    done = bench(tmp_path, "taps", "--hands", "hands.phhs", "--json", "--quick")
    report, wrong = json.loads(done.stdout), "the stacks are [4950, 4900, 5150], and should be [4950, 4901, 5149]"
    assert report["errors_by_cause"] == {
        f"Hand 3, action by action: {wrong}": 1,
        f"Hand 3, straight to the result: {wrong}": 1,
    }
    assert (report["taps_per_hand"], report["taps_per_result"]) == (7, 3.333)
    assert (done.returncode, report["errors"], report["tap_shown_p95_ms"] > 0) == (1, 2, True)
