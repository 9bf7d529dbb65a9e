"""What is chosen in a preview is still chosen in the next one."""

import pytest

from rules_engine.prizes.prize_plan import PrizePlan
from tests.factories import Night
from tests.importing import Filling
from tests.leagues.club import Club
from tests.web import Visitor
from tournaments.events.services import schedule
from tournaments.models import Player

pytestmark = pytest.mark.django_db

LIST = "Name,Email,Notes\nAda Quill,ada@example.org,new\nBruno Tarn,,\nCleo Marl,,"
ROLES = ["name", "email", "ignore"]


@pytest.fixture
def night():
    night = Night(now=None)
    Filling(Visitor(night.director), "import-players", night.venue.code, source="Ada Quill\nBruno Tarn").press_save()
    return night


def listing(night, source=LIST):
    return Filling(Visitor(night.director, can_confirm=True), "import-players", night.venue.code, source=source)


def called(name):
    return Player.objects.filter(name=name).count()


def test_somebody_else_outlives_a_change_of_column_and_a_fault(night):
    screen = listing(night).show(same_2=0, role=["name", "ignore", "ignore"])
    assert "No column holds" in screen.show(role=["ignore"] * 3).page.text
    assert "same-2" not in screen.show(role=["ignore", "ignore", "name"]).page.text
    assert screen.show(role=ROLES).press_save()
    assert (called("Ada Quill"), called("Bruno Tarn")) == (2, 1)


def test_an_answer_and_the_columns_follow_their_player_into_a_corrected_list(night):
    screen = listing(night).show(same_2=0, role=["name", "ignore", "ignore"])
    screen.source = "Name,Email,Notes\nBruno Tarn,,\nDev Vale,,\nAda Quill,ada@example.com,new"
    assert screen.show().press_save()
    assert (called("Ada Quill"), called("Bruno Tarn"), Player.objects.exclude(email="").count()) == (2, 1, 0)


def test_an_answer_that_is_taken_back_stays_so(night):
    screen = listing(night).show(same_2=0)
    screen.source = LIST.replace("Ada", "Dev Vale,,\nAda")
    assert screen.show().show(same_3=1).show().press_save()
    assert called("Ada Quill") == 1


def test_an_answer_that_was_only_offered_follows_the_name_as_it_is_now_read(night):
    screen = listing(night, "Name,Notes\nAda Quill,Bruno Tran")
    assert screen.show(role=["ignore", "name"]).press_save()
    assert called("Bruno Tran") == 1


def test_somebody_else_outlives_an_overrule(night):
    night.do(lambda change: schedule.override_entry(change, is_open=False))
    screen = Filling(Visitor(night.director), "import-entries", night.code, source="Ada Quill\nAda Quill\nBruno Tarn")
    assert not screen.press_save(same_2=0) and "To overrule it" in screen.page.text
    assert screen.show(reason="Late bus").press_save()
    assert night.event.entries.count() == 3


def test_a_likely_duplicate_far_down_a_long_list_is_asked_about(night):
    screen = listing(night, "\n".join(["Name", *(f"Sample {number}" for number in range(250)), "Ada Quill"]))
    assert screen.form["same_252"] == ["1"]
    assert screen.show(same_252=0).press_save() and called("Ada Quill") == 2


def test_a_list_brings_back_neither_a_merged_nor_an_erased_player(night):
    listing(night).press_save()
    director, ids = Visitor(night.director), dict(Player.objects.values_list("name", "pk"))
    director.do("merge-player", night.venue.code, ids["Ada Quill"], duplicate=ids["Cleo Marl"])
    director.do("erase-player", night.venue.code, ids["Bruno Tarn"])
    screen = Filling(director, "import-entries", night.code, source="Cleo Marl\nBruno Tarn")
    assert "An earlier name of Ada Quill" in screen.page.text and "was erased" in screen.page.text
    assert "Left out, because they were erased: 1" in screen.save()["message"]
    assert (night.names("active"), called("Cleo Marl"), called("Bruno Tarn")) == (["Ada Quill"], 0, 0)
    assert listing(night).press_save(same_3=0) and called("Bruno Tarn") == 1


def test_a_save_whose_answer_was_lost_acts_once_and_the_next_preview_says_so(night):
    screen = listing(night).show(same_2=0)
    assert screen.save()["ok"] and screen.press_save()
    assert called("Ada Quill") == 2
    assert "Your last Save did go through" in screen.show().page.text


def test_a_refusal_that_was_lost_does_not_answer_the_next_save(night):
    screen = Filling(Visitor(night.director), "import-blinds", night.code, source="25/50\n50/100")
    assert not screen.save(level_minutes="soon")["ok"]
    assert screen.press_save(level_minutes=12)


def test_the_lengths_of_blinds_outlive_a_fault_and_an_empty_box(night):
    screen = Filling(Visitor(night.director), "import-blinds", night.code, source="Small,Big\n25,50\n50,100")
    roles, source = screen.form["role"], screen.source
    screen.show(level_minutes=12, role=["ignore", "ignore"])
    screen.source = ""
    screen.show()
    screen.source = source
    assert screen.show().form["role"] == ["ignore", "ignore"]
    assert screen.show(role=roles).form["level_minutes"] == ["12"]


@pytest.mark.parametrize(
    ("kind", "column", "when"), [("results", "place", {"day": "2025-03-31"}), ("standings", "points", {"period": ""})]
)
def test_a_leagues_ticks_and_date_outlive_a_fault(kind, column, when):
    club = Club()
    Filling(club.director, "import-players", club.venue.code, source="Ada Quill\nBruno Tarn").press_save()
    screen = Filling(club.director, f"import-{kind}", *club.at, source=f"Name,{column}\nAda Quill,1\nBruno Tran,2")
    chosen = {name: value or screen.page.context["periods"][-1].key for name, value in when.items()}
    chosen |= {"same": "Bruno Tran", "apart": "Ada Quill"}
    screen.show(role=["name", "ignore"], **chosen).show().show(role=["name", column])
    assert {name: screen.form[name] for name in chosen} == {name: [value] for name, value in chosen.items()}
    assert screen.show(apart=[]).press_save() and Player.objects.count() == 2


def test_a_payout_table_that_is_not_to_be_used_yet_stays_unticked():
    night = Night(now=None, prize_plan_data=PrizePlan(method="fixed", fixed=(100,)).model_dump(mode="json"))
    screen = Filling(Visitor(night.director), "import-payouts", night.code, source="Players,1st,2nd\n2+,70%,30%")
    roles = screen.form["role"]
    assert screen.form["use_table"] == ["1"]
    screen.show(use_table=[], role=["ignore"] * 3).show(role=roles)
    assert "use_table" not in screen.form and screen.press_save()
    assert night.event.prize_plan.method == "fixed"
