import csv
import io

import pytest
from django.apps import apps
from openpyxl import load_workbook

from rules_engine.rules.penalties import Kind, Penalty
from tables.floor.services import penalties
from tests.factories import Night
from tests.importing import Importing
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.models import Player
from tournaments.results.selectors import finishers

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night(now=None, entry_levels=0, capacity=3)


def play(night, *names):
    staff = Visitor(night.director)
    for index, name in enumerate(names):
        staff.do("add", night.code, key=f"sample-request-key-{night.code}-{index}", name=name, paid=1)
    night.draw()
    staff.do("start", night.code)
    return staff


@pytest.mark.parametrize("what", ["results", "players", "payments", "log"])
def test_a_name_that_looks_like_a_formula_stays_text(night, what):
    staff = play(night, "=1+1", "Ada Quill")
    night.bust(night.event.entries.get(number=1))
    book = load_workbook(io.BytesIO(staff.page("export", night.code, what=what, **{"as": "xlsx"}).content))
    cells = [cell for row in book.active.iter_rows() for cell in row if str(cell.value).startswith("=1+1")]
    assert {cell.data_type for cell in cells} == {"s"}
    text = staff.page("export", night.code, what=what).content.decode("utf-8-sig")
    assert "=1+1" in text
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(text)) for cell in row)


def test_the_public_results_chart_the_field():
    night = Night.at_tables({1: 4}, entry_levels=0)
    for seat in (1, 2, 3):
        night.wait(minutes=10)
        night.bust(night.at(1, seat))
    chart = Visitor().page("public-results", night.code).context["chart"]
    assert chart.path == "M0 120 H0 V0.0 H100 V30.0 H200 V60.0 H300 V90.0 H300 V120"


def test_blinds_and_payouts_are_imported_after_a_preview(night):
    staff = Visitor(night.director)
    Importing(staff, "import-blinds", night.code, source="Round;Small Blind;Big Blind\n1;25;50\n2;50;100").save(
        level_minutes=12, break_minutes=5
    )
    Importing(staff, "import-payouts", night.code, source="2-9: 100%\n10+: 70%, 30%").save()
    assert [(stage.big_blind, stage.minutes) for stage in night.event.structure.stages] == [(50, 12), (100, 12)]
    assert night.event.payouts.percent(10) == (70, 30)


def test_a_list_registers_known_players_once_and_the_rest_wait_in_order(night):
    night.add("Ada Quill")
    listed = "ada quill\nBruno Tarn\nBruno Tarne\nCleo Marl\nBruno Tarn"
    Importing(Visitor(night.director), "import-entries", night.code, source=listed).save()
    assert (night.names("active"), night.names("waiting")) == (
        ["Ada Quill", "Bruno Tarn", "Bruno Tarne"],
        ["Cleo Marl"],
    )


def test_two_records_are_merged_unless_both_are_in_one_event(night):
    staff = play(night, "Ada Quill", "Ada Quil", "Bruno Tarn")
    keep, other = Player.objects.filter(name__startswith="Ada").order_by("pk")
    assert [(a, b) for a, b, _ in staff.page("duplicates", night.venue.code).context["pairs"]] == [(keep, other)]
    assert "two people" in staff.refused("merge-player", night.venue.code, keep.pk, duplicate=other.pk)
    night.bust(other.entries.get())
    assert "may be two people" in staff.refused("merge-player", night.venue.code, keep.pk, duplicate=other.pk)
    staff.do("merge-player", night.venue.code, keep.pk, duplicate=other.pk, sure=1)
    assert (keep.entries.count(), Player.objects.count()) == (2, 2)


def test_an_erased_players_name_is_nowhere_and_their_result_stays(night):
    staff = play(night, "Ada Quill", "Bruno Tarn")
    entry = night.event.entries.get(number=1)
    night.do(
        night.on(entry, penalties.give, "Abuse", Penalty(Kind.WARNING), "Ada Quill swore"), reason="Ada Quill again"
    )
    staff.do("announce", night.code, text="Ada Quill to the desk")
    assert "holds an entry" in staff.refused("erase-player", night.venue.code, entry.player_id)
    night.bust(night.event.entries.get(number=2))
    staff.do("pay-out", night.code, entry=entry.pk, seen=4_000)
    staff.do("erase-player", night.venue.code, entry.player_id)
    stored = repr([list(model.objects.values()) for model in apps.get_models()]).lower()
    assert "quill" not in stored
    winner = finishers.results(night.event, field.summary(night.event))[0]
    assert (winner.entry.name, winner.prize) == ("Erased player", 4_000)
