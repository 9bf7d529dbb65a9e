"""Blind structures as houses print them, and as they come out when they are copied."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind
from tests.tournaments.imports.test_structures import read, stages

RULES = "\n".join(
    f"{number}. Players keep their chips in sight, act in turn, and leave any dispute, however small, to the floor."
    for number in range(1, 40)
)


def shown(text):
    """Like "25/50 50/100/10@20 break@10"."""
    return " ".join(
        f"{row[0]}/{row[1]}" + f"/{row[2]}" * bool(row[2]) + f"@{row[3]}" * bool(row[3])
        if isinstance(row, tuple)
        else "break" + f"@{row}" * bool(row)
        for row in stages(text)
    )


SHEETS = {
    "25/50 100/200 500/1000 1500/3000": [
        "Blinds tonight: 25/50, 100/200, 500/1,000, and 1,500/3,000!",
        "We go 25-50, then 100-200, then 500-1000 and finally 1500-3000.",
        "Hi all,\nthe blinds are 25/50; 100/200; 500/1k & 1.5k/3k, as ever.\nBring cash.",
        "We use 25-50, 100-200, 500-1000 and lastly 1500-3000",
        "Blinds are 25/50,100/200,500/1000 and 1500/3000.",
        "We play 25/50, 100/200, 500/1000 and 1500/3000. Players have 2 minutes for each decision.",
        "Come 15 minutes early for these blinds: 25/50, 100/200, 500/1000 and 1500/3000",
        "Every 15 to 20 minutes: 25/50, 100/200, 500/1000 and 1500/3000",
        "1. 25 to 50\n2. 100 to 200\n3. 500 to 1,000\n4. 1,500 to 3,000",
        "25/50 -> 100/200 -> 500/1000 -> 1500/3000",
        "25/50 100/200 500/1000 1500/3000",
        "25/50,100/200,500/1000,1500/3000",
        "Wir spielen 25/50, 100/200, 500/1.000 und 1.500/3.000.",
        "The levels are $25/$50, $100/$200,\n$500/$1,000 and $1,500/$3,000.",
        "   SB      BB\n   25      50\n  100     200\n  500   1,000\n1,500   3,000",
        "25 50\n100 200\n500 1,000\n1,500 3,000",
        "Level Small Blind Big Blind\nLevel 1 $25 $50\nLevel 2 $100 $200\nLevel 3 $500 $1,000\nLevel 4 $1,500 $3,000",
        "Niveau Petite blinde Grosse blinde\n1 25 50\n2 100 200\n3 500 1 000\n4 1 500 3 000\nPage 1 sur 1",
        "Niveau  Blindes\n1  25 / 50\n2  100 / 200\n3  500 / 1 000\n4  1 500 / 3 000",
        "1 25 50\n2 100 200\n3 500 1\u202f000\n4 1\u202f500 3\u202f000",
        "Runde Klein Gross\n1. 25 50\n2. 100 200\n3. 500 1'000\n4. 1'500 3'000",
        "Level Blinds Limits\n1 25-50 50-100\n2 100-200 200-400\n3 500-1,000 1,000-2,000\n4 1,500-3,000 3,000-6,000",
        "1 50/100 25/50\n2 200/400 100/200\n3 1,000/2,000 500/1,000\n4 3,000/6,000 1,500/3,000",
        "Level Small Big Limits\n1 25 50 50-100\n2 100 200 200-400\n3 500 1000 1000-2000\n4 1500 3000 3000-6000",
        "Level Blinds Stakes\n1 25-50 50-100\n2 100-200 200-400\n3 500-1000 1000-2000\n4 1500-3000 3000-6000",
        "Level Stakes Blinds\n1 50-100 25-50\n2 200-400 100-200\n3 1000-2000 500-1000\n4 3000-6000 1500-3000",
        "1,25,50,50,100\n2,100,200,200,400\n3,500,1000,1000,2000\n4,1500,3000,3000,6000",
        "Lev\xadel Blinds\n1 25 \xad 50\n2 100 \xad 200\n3 500 \xad 1,000\n4 1,500 \xad 3,000",
        "1 $25\xad$50\n2 $100\xad$200\n3 $500\xad$1,000\n4 $1,500\xad$3,000",
        "1 25‑50\n2 100‒200\n3 500−1,000\n4 1,500—3,000",
        "Blinds\n25-50\n500-1,000\n100-200\n1,500-3,000",
        "Level 1: 25/50\nLevel 3: 500/1000\nLevel 2: 100/200\nLevel 4: 1500/3000",
        "Level SB BB Level SB BB\n1 25 50 3 500 1,000\n2 100 200 4 1,500 3,000",
        "25/50     500/1,000\n100/200   1,500/3,000",
        "1 25/50 2 100/200\n3 500/1000 4 1500/3000",
        "2. Monday, 7-10 pm: start with 5,000 chips.\n1) 25/50\n2) 100/200\n3) 500/1000\n4) 1500/3000",
        "1. Blinds (20 minutes):\n1) 25/50\n2) 100/200\n3) 500/1000\n4) 1500/3000",
        "Friday deep stack\n\n1 25 50\n2 100 200\n3 500 1000\n4 1500 3000",
        "We start at 25/50 and stop at 1500/3000.\n25/50\n100/200\n500/1000\n1500/3000",
        "Everybody gets 5,000 or 10,000 chips, at 7:30, for $20/$30:\n25/50\n100/200\n500/1,000\n1,500/3,000",
        "Level\nSB\nBB\n1\n25\n50\n2\n100\n200\n3\n500\n1,000\n4\n1,500\n3,000",
        "Small blind\nBig blind\n25\n50\n100\n200\n500\n1000\n1500\n3000",
        "Level,1,2,3,4\nSmall,25,100,500,1500\nBig,50,200,1000,3000",
        "3;25;50\n4;100;200\n4;500;1000\n7;1500;3000",
        "0\t25\t50\n1\t100\t200\n2\t500\t1000\n3\t1500\t3000",
        "Level,Elapsed,SB,BB\n1,0,25,50\n2,20,100,200\n3,40,500,1000\n4,60,1500,3000",
        "25,50,20\n100,200,40\n500,1000,60\n1500,3000,80",
        "Level Small Big Ante\n1 25 50\n2 100 200\n3 500 1000\n4 1500 3000",
        "Level Start Blinds\n1 7:00 PM 25/50\n2 7:20 PM 100/200\n3 7:40 PM 500/1,000\n4 8:00 PM 1,500/3,000",
        f"{RULES}\n\nBlinds \\$\n\n25/50\n\n500/1,000\n\n100/200\n\n1,500/3,000\n\n{RULES}",
    ],
    "25/50 50/100 100/200 200/400 400/800": [
        "25/50\n200/400\n50/100\n400/800\n100/200",
        "25/50\n100/200\n400/800\n50/100\n200/400",
        "Level Blinds Level Blinds Level Blinds\n1 25/50 3 100/200 5 400/800\n2 50/100 4 200/400",
        "1,25,50,,4,200,400\n2,50,100,,5,400,800\n3,100,200",
        "25,50\n50,100\n100,200\n200,400\n400,800",
    ],
    "25/50 100/200 break@15 500/1000/100 1500/3000/400": [
        "Level Blinds Ante\n1 25/50\n2 100/200\n15 minute break\n3 500/1,000 100\n4 1,500/3,000 400",
        "Level Ante Blinds\n1 - 25-50\n2 - 100-200\nBREAK 15\n3 100 500-1,000\n4 400 1,500-3,000",
        "Level Ante Small Big\n1 25 50\n2 100 200\nBreak (15 min)\n3 100 500 1,000\n4 400 1,500 3,000",
        "Level Ante Small Big\n1 - 25 50\n2 - 100 200\nBreak (15 min)\n3 100 500 1,000\n4 400 1,500 3,000",
        "LEVEL BLINDS ANTES\n1 25 - 50 None\n2 100 - 200 None\nBreak 15 min\n3 500 - 1,000 100\n4 1,500 - 3,000 400",
        "Level Blinds Ante\n1 25/50 0\n2 100/200 0 Last rebuy\nBreak - 15 minutes\nSample Club - Page 1\n"
        "Level Blinds Ante\n3 500/1,000 100\n4 1,500/3,000 400\nLevels go on as needed, at the floor's word.",
        "Level Blinds Ante Level Blinds Ante\n1 25/50 3 500/1,000 100\n2 100/200 4 1,500/3,000 400\n15 min break",
        "Level Blinds Ante Level Blinds Ante\n1 25/50 - Break 15 min\n2 100/200 - 3 500/1,000 100\n"
        "               4 1,500/3,000 400",
        "Level Limits Blinds Ante\n1 50–100 25–50 -\n2 200–400 100–200 -\nBreak for 15 minutes.\n"
        "3 1,000–2,000 500–1,000 100\n4 3,000–6,000 1,500–3,000 400",
        "Level   Ante   Small     Big\n    1             25      50\n    2            100     200\n"
        "        15 MINUTE BREAK\n    3    100     500   1,000\n    4    400   1,500   3,000",
        "1 25/50\n2 100/200 (then a 15 minute break)\n3 500/1000 ante 100\n4 1500/3000 ante 400",
        "25/50, 100/200, a 15 minute break, 500/1000 with a 100 ante and 1500/3000, ante 400",
        "Level: 1 Blinds: 25/50 Ante: 0\nLevel: 2 Blinds: 100/200 Ante: 0\nBreak: 15\n"
        "Level: 3 Blinds: 500/1000 Ante: 100\nLevel: 4 Blinds: 1500/3000 Ante: 400",
        "1;25;50;0\n2;100;200;0\nPause;15\n4;500;1000;100\n5;1500;3000;400",
    ],
    "25/50@20 100/200/200@20 break@10 500/1000/1000@15": [
        "Poziom;Mała ciemna;Duża ciemna;Ante;Czas\n1;25;50;0;20\n2;100;200;200;20\nPrzerwa;;;;10\n3;500;1000;1000;15",
        "Livello\tSB\tBB\tAnte\tDurata\n1\t25\t50\t\t20'\n2\t100\t200\t200\t20'\nPausa\t\t\t\t10'\n3\t500\t1.000\t1.000\t15'",
        "Taso,Kesto,Blinds,Ante\n1,20 minuuttia,25/50,\n2,20 minuuttia,100/200,200\nTauko,10 minuuttia,,\n"
        "3,15 minuuttia,500/1000,1000",
        "Level,Start,SB,BB,Ante,How long\n1,19:00,25,50,,0:20\n2,19:20,100,200,200,0:20\nBreak,19:40,,,,0:10\n"
        "3,19:50,500,1000,1000,0:15",
        "Level Small Blind Big Blind BB Ante Time\n1 25 50 20 min\n2 100 200 200 20 min\nBreak 10 min\n"
        "3 500 1,000 1,000 15 min",
        "Level Time SB BB Ante\n1 20 25 50\n2 20 100 200 200\nBreak 10\n3 15 500 1,000 1,000",
        "Small Big\nLevel Blind Blind Ante Minutes\n1 25 50 - 20\n2 100 200 200 20\nBreak 10\n3 500 1,000 1,000 15",
        "Level\nBlinds\nAnte\nMinutes\n1\n25/50\n20\n2\n100/200\n200\n20\nBreak\n10\n3\n500/1000\n1000\n15",
        "7;20;0;25;50\n7;20;200;100;200\nBreak;10\n8;15;1000;500;1000",
        "1;25;50;0;20\n1;100;200;200;20\nBreak;10\n1;500;1000;1000;15",
        "9. **Blinds** – each player starts with \\$1,500 or \\$2,500, and these apply (20 minutes, then 15):\n"
        " - 1) 25 / 50 for 20 minutes\n - 2) 100 / 200 for 20 minutes *Ante: 200\n - 1st break (10 minutes)\n"
        f" - 3) 500 / 1,000 for 15 minutes *Ante: 1,000\n\n{RULES}",
    ],
    "100/100/100 200/300/300 break@10 1000/1500/1500": [
        f"{RULES}\n{'A long paragraph. ' * 90}\n"
        "<u>Entries</u>\t<u>Places Paid</u>\n8 - 9\t1\n10 -- 20\t2\n21 – 30\t3\n\n"
        "**NEW STRUCTURE**\n\n<b>ROUNDS</b>\t\t<b>Small Blind - Big Blind - &amp; Ante</b>\n"
        "<b>1<sup>ST</sup></b>\t\t<b>\\$100-\\$100-\\$100</b>\n<b>2<sup>ND</sup></b>\t\t<b>\\$200 -\\$300- \\$300</b>\n"
        "<b>10- MINUTE BREAK</b>\t<b>COLOR UP \\$100 CHIPS</b>\t\n"
        f"<b>3<sup>RD</sup></b>\t\t<b>\\$1,000- \\$1,500- \\$1,500</b>\n\n## RULES\n\n{RULES}"
    ],
    "25/50 break@10 50/100 200/400 break@10 400/800": [
        "Level Blinds Level Blinds\n1 25/50 3 200/400\n10 MIN BREAK 10 MIN BREAK\n2 50/100 4 400/800"
    ],
    "10/20@20 15/30@20 25/50@20": [
        "Blinds go up every 20 minutes: 10/20, 15/30, and finally 25/50.",
        "20 minute levels: 10/20, 15/30,\nand 25/50",
        "3. Chips: 10 white (25), 10 red (100), 1,250 in all.\n- 10/20, 20 min\n- 15/30, 20 min\n- 25/50, 20 min",
        "Levels: 10/20; 15/30 and 25/50 (20 minutes each)",
        "We play 10/20, 15/30 and 25/50, going up every 20 minutes.",
        "Game on 3/14, doors 6-7 pm, 2 tables, all welcome.\nRound 1: blinds 10 and 20, 20 minutes\n"
        "Round 2: blinds 15 and 30, 20 minutes\nRound 3: 25 small blind and 50 big blind, 20 minutes",
    ],
    "10/20@15 15/30@15 break@10 25/50@20 50/100@30": [
        "10/20 and 15/30 for 15 minutes each, a 10 minute break, 25/50 for 20 min and 50/100 for 30 min",
        "Every 15 minutes: 10/20, 15/30, 10 minute break, 25/50 (20 min) and 50/100 (30 min)",
    ],
    "50/100@15 100/200@20 200/400@30": ["Level;SB;BB;Speeltijd\n1;50;100;15\n2;100;200;20\n3;200;400;30"],
    "50/100/25 75/150/25 200/400/50 300/600/100": ["1;50;100;25\n2;75;150;25\n3;200;400;50\n4;300;600;100"],
    "1/2 2/4 3/6/1 5/10/1 10/20/2": ["1;1;2;0\n2;2;4;0\n3;3;6;1\n4;5;10;1\n5;10;20;2"],
    "100/200/200 200/400/400": ["Friday deep stack\n\n1 100/200 200\n2 200/400 400"],
    "50/100 100/200/200 500/1000/1000": ["Level Ante Blinds\n1 50/100\n2 200 100/200\n3 1 000 500/1 000"],
    "25/50@15": [f"{RULES}\n40. Blinds open the night: \\$25 - \\$50, doubling every 15 minutes.\n{RULES}"],
}


@pytest.mark.parametrize(
    ("text", "meant"),
    [(text, meant) for meant, texts in SHEETS.items() for text in texts],
    ids=lambda value: str(len(value)),
)
def test_a_sheet_reads_as_it_was_meant(text, meant):
    assert shown(text) == meant


@pytest.mark.parametrize(
    ("heading", "cells", "chips"),
    [
        ("Chip Up", ("no", "no", "yes"), ["", "small chips"]),
        ("Color-up", ("FALSE", "TRUE", "FALSE"), ["small chips", ""]),
        ("Colour up?", ("", "$25", "25 & 100"), ["25s", "25s and 100s"]),
        ("Chip race", ("0", "1", "-"), ["small chips", ""]),
    ],
)
def test_a_column_says_which_breaks_colour_up(heading, cells, chips):
    level, first, second = cells
    text = f"Level,{heading},SB,BB,Mins\n1,{level},25,50,20\nBreak,{first},,,5\n2,{level},100,200,20\nBreak,{second},,,"
    assert [(row.minutes, row.colour_up) for row in read(text).rows[1::2]] == [(5, chips[0]), (None, chips[1])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2,10,20,40,80,150,300\n3,20,30,50,100,200,400\n4,50,100,150,200,300,500", "each row were a whole structure"),
        ("Hours;1;2;3;4;5;6\nThree;5;10;25;50;100;200\nFour;5;10;15;25;50;75", "each row were a whole structure"),
        ("Turbo 25 50 100 200 400 800\nSlow 25 50 75 100 150 200", "each row were a whole structure"),
        ("Fast,25/50,100/200,300/600,500/1000\nSlow,25/50,50/100,75/150,100/200", "each row were a whole structure"),
        ("25, 50, 100, 200, 400, 800", "each row were a whole structure"),
        ("50\n100\n200\n400\n800\n1600", "only one amount"),
        ("Level,Big blind\n1,50\n2,100\n3,200", "No column holds the small blind"),
        ("Table Limits\t7 - 10 Players\t5-6 Players\n$3 - $6\t$4\t$3\n$4 - $8\t$4\t$3", "betting limits"),
        ("Level Limits\n1 100-200\n2 200-400", "betting limits"),
        ("Level SB BB\n1 25 50\n2 200 100\n3 200 400", r"Row 3: the small blind \(200\) is more"),
        ("Level SB BB\n1 25 50\n2 100\n3 200 400", "Row 3: the .* blind is missing"),
        pytest.param("25 50 50 20 1 1 1 1 1 1\n" * 900, "too large for a structure", id="large"),
        ("<html><table><tr><td>25/50</td></tr></table></html>", "web page"),
    ],
)
def test_a_refusal_names_the_cause(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("25/50\n200/400\n50/100\n400/800", "were put in order"),
        ("SB,BB,Spielzeit\n25,50,20\n50,100,20", "“Spielzeit” was read as “Minutes”"),
        ("SB,BB,Extra\n25,50,5\n500,1000,200", "“Extra” was not read"),
        ("Level,SB,BB\n1,400,800\n2,1,500,3,000", "blinds of 1 and 500 are far apart"),
        ("Level Blinds\n1 25/50\n2 50/100\n3 100/200\nTurbo\nLevel Blinds\n1 25/50\n2 100/200", "another structure"),
        (f"{RULES}\n25/50\n50/100\n{RULES}", "Rows 42 to 80 are not part of the table"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_doubt_is_told(text, words):
    assert words in " ".join(read(text).warnings)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("100/200\n200/400", None),
        ("100/200/200\n200/400/400", AnteKind.BIG_BLIND),
        ("100/200/25\n200/400/50", AnteKind.PER_PLAYER),
        ("SB,BB,BB Ante\n100,200,50", AnteKind.BIG_BLIND),
        ("Level SB BB Ante\n1 100 200 25\n2 200 400 50", AnteKind.PER_PLAYER),
        ("Level\tSB / BB / Ante\n1\t100/200/25", AnteKind.PER_PLAYER),
    ],
)
def test_the_kind_of_ante_is_suggested(text, kind):
    assert read(text).ante_kind == kind


def test_a_length_for_every_level_is_suggested_and_not_read_into_them():
    found = read("Each round lasts twelve (12) minutes.\n25/50\n50/100")
    assert (found.level_minutes, [row.minutes for row in found.rows]) == (12, [None, None])


SMALLS = (25, 50, 75, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1500, 2000, 3000, 5000, 10_000, 15_000)


@st.composite
def printed(draw):
    """A structure, and one of the ways in which it is written."""
    start, count = draw(st.integers(0, 7)), draw(st.integers(6, 10))
    antes_from, share = draw(st.sampled_from([0, 2, 3, 99])), draw(st.sampled_from([1, 10]))
    minutes, pause = draw(st.sampled_from([None, 12, 20])), draw(st.sampled_from([None, 2, 4]))
    mark, dash = draw(st.sampled_from(["", ",", ".", " "])), draw(st.sampled_from([None, "/", " / ", "-", "–"]))
    gap = draw(st.sampled_from(["\t", ";", " | ", " ", "aligned"]))
    nothing, label = draw(st.sampled_from(["", "-", "0"])), draw(st.sampled_from(["{}", "Level {}", "{}."]))
    order = draw(st.sampled_from(["bam", "mba", "abm"]))
    rows, meant = [], []
    for at, small in enumerate(SMALLS[start : start + count]):
        ante = 2 * small // share if at >= antes_from else 0
        written = [f"{chips:,}".replace(",", mark) for chips in (small, 2 * small, ante)]
        cells = {
            "b": [dash.join(written[:2])] if dash else written[:2],
            "a": [written[2] if ante else nothing] * (antes_from < 99),
            "m": [str(minutes)] * bool(minutes),
        }
        rows += [["10 minute break"]] * (at == pause) + [[label.format(at + 1), *(c for k in order for c in cells[k])]]
        meant += [10] * (at == pause) + [(small, 2 * small, ante, minutes)]
    if draw(st.booleans()):
        names = {
            "b": ["Blinds"] if dash else ["Small Blind", "Big Blind"],
            "a": ["Ante"] * (antes_from < 99),
            "m": [draw(st.sampled_from(["Minutes", "Spielzeit"]))] * bool(minutes),
        }
        rows.insert(0, ["Level", *(name for key in order for name in names[key])])
    lines = ["".join(f"{cell:>20}" for cell in row) if gap == "aligned" else gap.join(row) for row in rows]
    title, foot = draw(st.sampled_from([[], ["Friday deep stack", ""]])), draw(st.sampled_from([[], ["Page 1 of 1"]]))
    return "\n".join([*title, *lines, *foot]), meant


@settings(max_examples=40)
@given(printed())
def test_any_structure_in_any_layout_reads_back(sheet):
    text, meant = sheet
    assert stages(text) == meant
