"""None of these tests may touch the database, so each also shows that `replay` needs none."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

HAND = """variant = "NT"
antes = [0, 0]
blinds_or_straddles = [50, 100]
min_bet = 100
starting_stacks = [1000, 5000]
actions = ["d dh p1 ????", "d dh p2 ????", {}]
"""


def replay(*arguments):
    out, err, status = StringIO(), StringIO(), 0
    try:
        call_command("replay", *map(str, arguments), stdout=out, stderr=err, no_color=True)
    except SystemExit as stop:
        status = stop.code
    return status, out.getvalue().splitlines(), err.getvalue().splitlines()


@pytest.fixture
def hands(tmp_path):
    path = tmp_path / "night.phhs"
    actions = ['"p2 f"', '"p2 cbr 150"', "", '"p2 cbr 2000"', '"p2 cc", "p1 cc"']
    path.write_text("".join(f"[{number}]\n{HAND.format(rest)}" for number, rest in enumerate(actions, 1)))
    return path


def test_json_is_one_line_for_each_hand_and_a_bad_one_stops_nothing(hands):
    status, out, err = replay("--json", hands)
    answers = [json.loads(line) for line in out]
    assert (status, err) == (1, [])
    assert answers.pop(1)["error"].startswith("p2 cannot raise to 150: the least raise is to 200")
    assert answers == [
        {"stacks": [1050, 4950]},
        {"to_act": 2, "call_to": 100, "min_to": 200, "max_to": 5000},
        {"to_act": 1, "call_to": 1000, "min_to": None, "max_to": None},
        {"to_act": None},
    ]


def test_without_json_each_hand_gets_a_line_of_words(hands):
    status, out, [error] = replay(hands)
    assert status == 1
    assert [line.removeprefix(f"{hands}, ") for line in out] == [
        "hand 1: over; p1 has 1,050, p2 has 4,950",
        "hand 3: p2 to act; 100 to stay in; may raise to between 200 and 5,000",
        "hand 4: p1 to act; 1,000 to stay in; may not raise",
        "hand 5: waiting for cards",
    ]
    assert "(hand 2, action 3: 'p2 cbr 150')" in error


def test_a_good_file_exits_with_zero(tmp_path):
    path = tmp_path / "one.phh"
    path.write_text(HAND.format('"p2 f"'))
    assert replay("--json", path, path) == (0, ['{"stacks": [1050, 4950]}'] * 2, [])


def test_a_missing_file_or_a_folder_gets_one_line_and_the_next_is_read(tmp_path, hands):
    status, out, _ = replay("--json", tmp_path / "lost.phh", tmp_path, hands)
    assert (status, len(out)) == (1, 7)
    assert "lost.phh: cannot be read" in json.loads(out[0])["error"]
    assert "cannot be read" in json.loads(out[1])["error"]


def test_a_file_that_is_not_phh_gets_one_line(tmp_path):
    path = tmp_path / "photo.phh"
    path.write_bytes(bytes(range(255, -1, -1)))
    fault = "the file is not text in UTF-8. Save it again with UTF-8 as its encoding"
    assert replay(path) == (1, [], [f"{path}: {fault}"])


def test_an_unknown_rulebook_is_refused_by_name(tmp_path):
    path = tmp_path / "one.phh"
    path.write_text(HAND.format("") + '_rulebook = "saloon"\n')
    status, [line], _ = replay("--json", path)
    assert status == 1
    assert "saloon" in json.loads(line)["error"]
