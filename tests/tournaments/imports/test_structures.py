import pytest

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import Break, Level
from tournaments.imports import structures
from tournaments.imports.grid import Grid, Kind
from tournaments.imports.loading import load


def read(text):
    return structures.read(load(Kind.STRUCTURE, text))


def stages(text):
    return [
        row.minutes if isinstance(row, structures.BreakRow) else (row.small_blind, row.big_blind, row.ante, row.minutes)
        for row in read(text).rows
    ]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nStufe;SB;BB;Ante;Dauer\n1;100;200;;00:20:00\nPause;;;;00:10:00\n2;1.000;2.000,00;2 000;00:15:00",
        "Minutes,BB Ante,Big Blind,Small Blind\n20:00,-,200,100\n10:00,,,BREAK\n15:00,2k,2k,1k",
        "Round,Duration,Small Blind,Big Blind,Ante\nRound 1,0:20,$100,$200,$0\nBreak 1,0:10,$0,$0,$0\n"
        'Round 2,0:15,"$1,000","$2,000","$2,000"',
        "Level,Time,Blinds,Ante,Length (min)\n1,7:00 PM,100/200,0,20\n,7:20 PM,Break,,10\n2,7:30 PM,1000/2000,2000,15",
        "Level,Blinds,,Ante,Minutes\n,Small,Big,,\n1,100,200,0,20\nBreak,10\n2,1000,2000,2000,15\nTotal,,,,45",
        "Level,Blinds,,Ante,Minutes\n1,100,200,0,20\n10 min break\n2,1000,2000,2000,15\nStarting stack,10000",
        "SB,BB,Ante,Mins,Break\n100,200,,20,10\n1000,2000,2000,15,",
        "Level\tSB\tBB\tAnte\tMins\tNotes\n1\t100\t200\t0\t20\tbreak next\n2\tBreak\t\t\t10\n3\t1000\t2000\tBB\t15",
        "Blinds\n\n1,100,200,0,20\nBreak,,,,10\n2,1000,2000,2000,15",
        "Level,SB,BB,Ante,Minutes\n1,100,200,0,20\n休憩,,,,10\n2,1000,2000,2000,15",
        "SB,BB,Ante,Mins,,SB,BB,Ante,Mins\n100,200,0,20,,1000,2000,2000,15\nBreak,,,10",
        "1\t100/200\t0\t20\t2\t1000/2000\t2000\t15\n<b>Break</b>\t\t\t10",
        "1;100;200;0;20\nBreak;10\n2;1000;2000;2000;15\nTotal;1100;2200;2000;45",
        "level,small_blind,big_blind,ante,duration_seconds\n1,100,200,No ante,1200\n2,0,0,0,600\n3,1000,2000,2000,900",
        "SB,BB,Ante,Time\n100,200,,20\nBreak,Break,,10\n1000,2000,2000,15\n,,,45",
        "100,200,,20\nBreak,10\n1000,2000,2000,15",
        "1;20;100;200;0\nBreak;10\n2;15;1000;2000;2000",
        "Level 1,100/200,0,20 min\nBreak,10 min\nLevel 2,1000/2000,2000,15 min",
        "1,100/200,0,20\nBreak,10\n2,1000/2000,2000,15",
        "Level Small Blind Big Blind Ante Minutes\n1 100 200 - 20\nBreak 10\n2 1,000 2,000 2,000 15",
        "1   100   200   0   20\nBREAK 10 MINUTES\n2   1,000   2,000   2,000   15",
        "Level  Blinds  Ante  Minutes\n1  100/200  0  20\nBreak (10 min)\n2  1,000/2,000  2,000  15",
        "Level 1: 100/200 (20 min)\nBreak - 10 min\nLevel 2: 1,000/2,000, ante 2,000 (15 min)",
        "Level 1 - 100-200, 20 minutes\n10-minute break, colour up the 25s\nLevel 2 - 1,000-2,000-2,000, 15 minutes",
        "Fri 3/14/2026\nBuy-in $20, 10,000 chips\n1. 100/200 20m\nBreak 10m\n2. 1k/2k/2k 15m\nRebuys end at the break",
        "Club night 7-11pm\n\n- 20 min: 100/200\n- Break: 10 min\n- 15 min: 1 000/2 000 with a 2 000 ante",
        "L1 SB 100 BB 200 20'\nDinner 10'\nL2 SB 1000 BB 2000 ante 2000 15'",
        "1 100/200 20 mins\nBreak 10 mins\n2 1000/2000 (2000) 15 mins",
        "Level | Blinds | Time\n--- | --- | ---\n1 | 100/200 | 20\n**Break** | | 10\n2 | 1k/2k BB ante | 15",
        "Level,SB,BB,Ante,Minutes\n1,100,200,0,20\nBreak 1,,,,10 min break\n2,1000,2000,2000,15",
        "1) 100 / 200 for 20 minutes\nBreak for 10 minutes (entry ends)\n2) 1000 / 2000 for 15 minutes *Ante: 2000",
        "Level;SB;BB;Ante;Minutes\n1;100;200;0;20\nRegistration closes - 10 min break\n2;1000;2000;2000;15",
        "1\t100\t200\t\t20\t19:00\nBreak\t\t\t\t10\t19:20\n2\t1000\t2000\t2000\t15\t19:30",
    ],
)
def test_layouts_of_one_structure(text):
    assert stages(text) == [(100, 200, 0, 20), 10, (1000, 2000, 2000, 15)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n2,4\n3,6", [(1, 2, 0, None), (2, 4, 0, None), (3, 6, 0, None)]),
        ("100,200\n200,400", [(100, 200, 0, None), (200, 400, 0, None)]),
        ("5/10\t10/20\n10/20\t20/40\n15/30\t30/60", [(5, 10, 0, None), (10, 20, 0, None), (15, 30, 0, None)]),
        ("25,50,15\n50,100,15", [(25, 50, 0, 15), (50, 100, 0, 15)]),
        ("25,50,0\n50,100,10", [(25, 50, 0, None), (50, 100, 10, None)]),
        (
            "500k/1m\n1m/2m/2m\n1.5M / 3M",
            [(500_000, 10**6, 0, None), (10**6, 2 * 10**6, 2 * 10**6, None), (1_500_000, 3 * 10**6, 0, None)],
        ),
        ("25/50, 50/100, 100/200", [(25, 50, 0, None), (50, 100, 0, None), (100, 200, 0, None)]),
        ("Time,SB,BB\n19:00,5,10\n19:20,10,20\n19:40,20,40", [(5, 10, 0, None), (10, 20, 0, None), (20, 40, 0, None)]),
        ("Level\tBlinds\n1ST\t$25-$50\n2ND BREAK\t\n2ND\t$50-$100", [(25, 50, 0, None), None, (50, 100, 0, None)]),
    ],
)
def test_what_a_file_does_not_give_is_not_invented(text, expected):
    assert stages(text) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("SB,BB\n\n100,200\n400,200", r"Row 4: the small blind \(400\) is more"),
        ("100,200\n400,200\n300,600", "Row 2: the small blind"),
        ("Level,SB,BB\n1,100,200\n2,,400", "Row 3: the small blind is missing"),
        ("SB,BB\n100,200\n#REF!,400", "Row 3: the small blind is “#REF!”"),
        ("SB,BB\n100,200\n-200,-400", "Row 3: the small blind"),
        ("SB,BB\n0.25,0.50", "Row 2: .* whole number"),
        ("SB,BB,Minutes\n100,200,soon", "Row 2: the length"),
        ("SB,BB,Minutes\n100,200,20\nBreak,,9999", "Row 3: the length"),
        ("25/50\n50/100\n100/200 25", "Row 3: .* is not like"),
        ("1) 25/50\n2) 50/100\n3) 200", "Row 3: .* is not like"),
        ("Name,Email\nAda,ada@example.com", "No column holds the small blind"),
        ("SB,BB\n", "No levels"),
        ("1,2\n" * 201, "Row 201: .* at most 200"),
    ],
)
def test_an_unclear_file_is_refused_with_the_row_and_the_cause(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


def test_remarks_and_falling_blinds_are_warned_of():
    warnings = read("SB,BB,Minutes\n200,400,20\nNo more rebuys\n100,200,20").warnings
    assert warnings == ["Row 3 was left out: “No more rebuys”.", "Row 4: the big blind falls from 400 to 200."]


def test_a_stored_grid_is_read_with_the_roles_that_people_choose():
    grid = Grid.model_validate_json(load(Kind.STRUCTURE, "25,50,15\n50,100,15").model_dump_json())
    rows = structures.read(grid.with_roles(["small_blind", "big_blind", "ante"])).rows
    assert [(row.ante, row.minutes) for row in rows] == [(15, None), (15, None)]
    for roles in (["ante"] * 3, ["small_blind", "big_blind"], ["small_blind", "big_blind", "email"]):
        with pytest.raises(Refusal):
            grid.with_roles(roles)


def test_a_structure_takes_default_lengths_and_drops_a_last_break():
    rows = read("25/50\nBreak\nColor up the $25 and $100 chips\n500/1000 for 12 minutes\nBreak").rows
    assert structures.to_structure(rows, level_minutes=30, break_minutes=5).stages == (
        Level(small_blind=25, big_blind=50, minutes=30),
        Break(minutes=5, colour_up="25s and 100s"),
        Level(small_blind=500, big_blind=1000, minutes=12),
    )
