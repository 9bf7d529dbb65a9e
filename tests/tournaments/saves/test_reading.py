import io
import json
from decimal import Decimal

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from tests.saves import Raw, buy_in, in_order, level, player, prize, save
from tournaments.imports.limits import MAX_BYTES
from tournaments.saves import night, syntax
from tournaments.saves.save import read


def played(*parts, per_unit=100, **more):
    return night.read(read(save(*parts, **more)), per_unit)


def column(finished, name):
    return {one.person.name: getattr(one, name) for one in finished.finishes}


@pytest.mark.parametrize(
    ("source", "value"),
    [
        (r'"a\"b\\c\n\u00e9\x41\'\/"', "a\"b\\c\néA'/"),
        (r'"\ud83c\udca1 \ud83c"', "🂡 \ufffd"),
        ("'it\\'s }) L: ['", "it's }) L: ["),
        ("[-1.5, 1e3, 2.5E-1, .5,]", [Decimal("-1.5"), 1000, Decimal("0.25"), Decimal("0.5")]),
        ("new A.B({x: null, y: undefined, z: NaN, 'q': true, 7: false})", {"q": True, "7": False}),
        ('Map.from([["k", new Rake([2])]])', {"k": [2]}),
        ('new Map({"k": 1})', {"k": 1}),
        ('{Seat: null, Rules: new R({a: [")", {b: -1}]}), kept: 1}', {"kept": 1}),
    ],
)
def test_javascript_is_read_as_values(source, value):
    assert syntax.parse(f"{{\r\n V : {source} }};\n") == {"V": value}


@pytest.mark.parametrize(
    ("version", "encoding"), [("3.0", "cp1252"), ("3.4.3", "utf-16"), ("3.7.2", "utf-8"), ("3.7.2", "utf-8-sig")]
)
def test_each_version_and_encoding_reads_the_same(version, encoding):
    assert column(played(version=version, encoding=encoding), "place") == {
        "Ada Sample": 1,
        "Ben Example": 2,
        "Cléo Test": 3,
    }


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Name,Place", "not a save"),
        (b'{ V: "3.7.2", L: new LO.Layout({}) }', "no tournament"),
        (save()[:-3], "cut short"),
        (save()[:48], "cut short"),
        (save(Title="Café", encoding="cp1252")[:-3] + bytes(4_096), "part of it is not text"),
        (save(Title=Raw('__import__("os")')), "damaged"),
        (save(layout="[alert(1)]"), "damaged"),
        (save(layout="[{]}"), "damaged"),
        (save(Notes=Raw("[" * 50_000 + "]" * 50_000)), "nested too deeply"),
        (save(layout="new A({a: " * 5_000 + "1" + "})" * 5_000), "nested too deeply"),
        (save() + b" " * MAX_BYTES, "too large"),
        (save({"a": player("Ada", buy_in(amount="lots"))}), "damaged in its players: a value of Amount"),
        (save({"a": player("Ada", buy_in(amount=Raw("1e400")))}), "damaged in its players"),
        (save(StartTime=Raw("9e99")), "StartTime"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        night.read(read(data))


@pytest.mark.parametrize(
    "data",
    [
        save(Financials={"FixedRake": [0], "Buyins": {"Profiles": [{"Fee": "lots"}]}}),
        save(prizes=[prize(1, 60, "a"), prize("Best hand", 0, Type=2, Amount=0)]),
        save().replace(b"new Part({Chops: []})", b"new GameChops([])"),
        save() + b"\r\n\x1a\x00\x00",
    ],
    ids=["prices", "a prize with a label", "a bare list of deals", "padding"],
)
def test_what_the_results_do_not_need_cannot_cost_the_night(data):
    assert data != save()
    assert night.read(read(data)) == night.read(read(save()))


def test_a_save_with_too_much_in_it_is_refused(monkeypatch):
    monkeypatch.setattr(syntax, "MAX_TOKENS", 100)
    with pytest.raises(Refusal, match="too large"):
        read(save())


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, len(save())), st.integers(0, 30), st.sampled_from([b"", b"[]", b"0", b'"', b"null", b"\xff{"]))
def test_any_damage_gives_a_night_or_a_refusal(at, cut, put):
    try:
        assert night.read(read(save()[:at] + put + save()[at + cut :])).finishes
    except Refusal as refusal:
        assert refusal.message


def test_places_come_from_the_last_buy_in_and_equal_times_tie():
    finished = played(
        {
            "d": player("Dee", buy_in(5, by="a"), buy_in(50, by="b")),
            "c": player("Cy", buy_in(50, by="ab")),
            "b": player("Ben", buy_in(), buy_in(amount=10.5), add_ons=[5]),
            "a": player("Ada", buy_in(90, by="b")),
            "e": player("Eve", buy_in(1, by=["gone"])),
            "x": player("Only watched"),
        }
    )
    assert list(column(finished, "place").items()) == [("Ben", 1), ("Ada", 2), ("Cy", 3), ("Dee", 3), ("Eve", 5)]
    assert column(finished, "spent") == {"Ben": 3550, "Ada": 2000, "Cy": 2000, "Dee": 4000, "Eve": 2000}
    assert column(finished, "knockouts") == {"Ben": 3, "Ada": 2, "Cy": 0, "Dee": 0, "Eve": 0}
    assert (finished.finishes[0].rebuys, finished.finishes[0].add_ons, finished.buy_in) == (1, 1, 2000)


def test_shared_prizes_add_up_to_the_cent_and_one_for_nobody_is_named():
    finished = played(None, [prize(1, 7, *"abc"), prize(2, 5, *"abc"), prize(3, 0.1, *"abc"), prize(4, 9)])
    assert list(column(finished, "prize").values()) == [404, 403, 403]
    assert finished.warnings == ["The prize “Place 4” went to nobody, and is left out."]


def test_money_is_in_the_currencys_own_smallest_unit():
    assert played(per_unit=1).pool == 60


def test_a_deal_gives_each_what_was_agreed_if_it_adds_up():
    prizes = [prize(1, 60, "a"), prize(2, 40, "b")]
    assert list(column(played(None, prizes, chops=[{"a": 55, "b": 45}]), "prize").values()) == [5500, 4500, 0]
    stale = played(None, prizes, chops=[{"a": 10, "b": 10}])
    assert list(column(stale, "prize").values()) == [6000, 4000, 0]
    assert "do not add up" in stale.warnings[0]


@pytest.mark.parametrize("out", [None, 90])
def test_a_night_with_no_single_winner_is_finished_only_by_a_deal(out):
    field = {"a": player("Ada", buy_in(out)), "b": player("Ben", buy_in(out)), "c": player("Cy", buy_in(5))}
    with pytest.raises(night.Unfinished, match="not finished"):
        played(field)
    dealt = played(field, [prize(1, 60, *"ab")], chops=[{"a": 35, "b": 25}])
    assert [(one.place, one.prize) for one in dealt.finishes] == [(1, 3500), (1, 2500), (3, 0)]


def test_a_template_was_not_played():
    with pytest.raises(night.Unfinished, match="nobody bought in"):
        night.read(read(b'{V: "3.0", T: new Tournament({})}'))


@pytest.mark.parametrize(("restricted", "won"), [(True, [1251, 0, 250, 500]), (False, [1251, 500, 250, 0])])
def test_every_bounty_goes_to_somebody(restricted, won):
    field = {
        "a": player("Ada", buy_in(bounty=5)),
        "b": player("Ben", buy_in(90, by="a")),
        "c": player("Cy", buy_in(80, by="a", bounty=5)),
        "d": player("Dee", buy_in(10, by="ac", bounty=5.01), buy_in(70, by="b", bounty=5)),
    }
    finished = played(field, Financials={"RestrictedBounty": restricted})
    assert list(column(finished, "bounties_won").values()) == won
    assert sum(column(finished, "bounties_paid").values()) == sum(won)
    assert column(finished, "spent")["Dee"] == 4000


def test_a_player_goes_by_their_nickname_unless_it_is_missing_or_shared():
    field = in_order(
        a=("Ace", {"first": "Ada", "last": "Sample"}),
        b=("", {"first": " Ben ", "last": "Example"}),
        c=("Dave", {"first": "Dave", "last": "One"}),
        d=("dave", {"first": "Dave", "last": "Two"}),
        e="",
    )
    assert list(column(played(field), "place")) == ["Ace", "Ben Example", "Dave One", "Dave Two", "Unnamed player"]


def test_a_night_whose_clock_never_ran_is_dated_by_its_first_buy_in():
    assert played(StartTime=0).started_at.isoformat() == "2024-03-01T18:00:00+00:00"


def test_a_fault_in_the_levels_does_not_cost_the_results():
    assert played(Levels={"Levels": [level("x", 2)]}).pool == 6000


@pytest.fixture
def preview(tmp_path):
    def run(kind, data, name="friday.tdt"):
        (tmp_path / name).write_bytes(data)
        out = io.StringIO()
        try:
            call_command("preview", kind, str(tmp_path / name), "--json", stdout=out)
        except SystemExit as stop:
            return stop.code, json.loads(out.getvalue())["error"]
        return json.loads(out.getvalue())["rows"]

    return run


def test_the_command_shows_each_part_of_a_save(preview):
    data = save(None, [prize(1, 45, "a"), prize(2, 15, "b")], Chips={"Chips": [{"Value": 25}, {"Value": 100}]})
    assert (
        preview("night", data)[1].items() >= {"name": "Ben Example", "place": 2, "prize": 1500, "spent": 2000}.items()
    )
    assert preview("structure", data)[1:] == [
        {"break": 5, "colour_up": "25s"},
        {"small_blind": 100, "big_blind": 200, "ante": 200, "minutes": 20},
    ]
    assert [row["name"] for row in preview("players", data)] == ["Ada Sample", "Ben Example", "Cléo Test"]
    assert preview("payouts", data)[0]["percent"] == [75, 25]


@pytest.mark.parametrize("kind", ["night", "players"])
@pytest.mark.parametrize("data", [save()[:200], b"Ada\nBen\n"], ids=["cut", "other"])
def test_the_command_refuses_a_save_by_its_name(preview, kind, data):
    status, error = preview(kind, data)
    assert (status, error[:12]) == (1, "friday.tdt: ")


def test_the_command_reads_a_sheet_of_one_night(preview):
    sheet = b"Place,Name,Buy-in,Rebuys,Prize\n2,Ben Example,,1,\n1,Ada Sample,$20,0,$60.50\n"
    assert [(row["name"], row["prize"], row["spent"]) for row in preview("night", sheet, "a.csv")] == [
        ("Ada Sample", 6050, 2000),
        ("Ben Example", 0, 4000),
    ]
    assert "2 nights" in preview("night", b"Date,Place,Name\n2024-01-05,1,Ada\n2024-01-12,1,Ada\n", "a.csv")[1]
