"""A corrected file, and the pages that correct what was imported."""

import re

import pytest

from tests.importing import Form
from tests.leagues.test_imports import RESULTS, club_with_a_table, importing
from tests.tournaments.records import everything_stored, upgrade_merges
from tests.web import Visitor
from tournaments.models import Alias, ErasedName, LeagueImport, Player, Request, Score

NIGHT = "Date,Name,Place\n2027-03-31,Ada Quill,1\n2027-03-31,Bruno Tarn,2\n2027-03-31,Cleo Marl,3"
SWAPPED = NIGHT.replace("Tarn,2", "Tarn,3").replace("Marl,3", "Marl,2")
TOTALS = "Name,Points\nAda Quill,20\nBruno Tarn,7\nCleo Marl,1"


def imported(source, kind="results", **choices):
    club = club_with_a_table()
    assert importing(club, kind, source).save(**choices)["ok"]
    return club


def names():
    return sorted(Player.objects.values_list("name", flat=True))


def test_a_night_imported_again_replaces_that_night_and_no_other():
    club = imported(RESULTS)
    screen = importing(club, "results", "Date,Name,Place\n2027-03-31,Ada Quill,1\n2027-03-31,Cleo Marl,2")
    assert "This replaces the night of <b>31 Mar 2027" in screen.page.text
    assert "Not in this file: Bruno Tarn." in screen.page.text
    assert "replace 1 imported earlier" in screen.save()["message"]
    assert club.points("2027-q1") == {"Ada Quill": 10, "Cleo Marl": 6}
    assert club.points("2027-q2") == {"Bruno Tarn": 10, "Ada Quill": 6}
    both = importing(club, "results", RESULTS.replace("Ada Quill,1", "Dev Vale,1")).page.text
    assert re.findall("the night of <b>([^<]+)", both) == ["31 Mar 2027", "7 Apr 2027"]
    assert importing(club, "results", RESULTS).save()["ok"]
    assert (club.points("2027-q1")["Cleo Marl"], Score.objects.count(), LeagueImport.objects.count()) == (4.5, 5, 1)


def test_a_correction_of_only_the_field_is_not_taken_for_the_same_file():
    club = imported("Date,Name,Place,Entries\n2027-03-31,Ada,1,9")
    assert importing(club, "results", "Date,Name,Place,Entries\n2027-03-31,Ada,1,12").save()["ok"]
    assert Score.objects.get().entries == 12


def test_two_nights_of_one_day_can_both_be_kept_and_each_corrected():
    club = imported(NIGHT)
    assert importing(club, "results", "Date,Name,Place\n2027-03-31,Dev,1\n2027-03-31,Eve,2").save()["ok"]
    assert importing(club, "results", "Date,Name,Place\n2027-03-31,Eve,1\n2027-03-31,Dev,2").save()["ok"]
    assert club.points("2027") == {"Ada Quill": 10, "Eve": 10, "Bruno Tarn": 6, "Dev": 6, "Cleo Marl": 3}
    screen = importing(club, "results", SWAPPED)
    assert screen.save(keep=Form(screen.page.text).boxes["keep"])["ok"]
    assert club.points("2027")["Ada Quill"] == 20


def test_a_night_whose_date_is_corrected_in_the_file_is_offered_for_replacing():
    club = imported(NIGHT)
    screen = importing(club, "results", NIGHT.replace("03-31", "04-01"))
    assert screen.save(replace=Form(screen.page.text).boxes["replace"])["ok"]
    assert (club.points("2027-q1"), club.points("2027-q2")["Ada Quill"]) == ({}, 10)


def test_a_page_replaces_nothing_that_its_preview_has_not_named():
    club = imported(NIGHT)
    club.director = Visitor(club.venue.staff.first(), can_confirm=True)
    screen = importing(club, "results", "Name,Place\nBruno Tarn,1\nAda Quill,2")
    unaware = Form(screen.page.text).values["planned"]
    assert "imported before" in screen.save(day="2027-03-31", planned=unaware)["message"]
    screen.show(day="2027-03-31")
    assert screen.save(planned=Form(screen.page.text).values["planned"])["ok"]
    assert club.points("2027") == {"Bruno Tarn": 10, "Ada Quill": 6}


def test_standings_imported_again_replace_that_periods_totals():
    club = imported(TOTALS, "standings", period="2027-q1")
    assert importing(club, "standings", TOTALS).save(period="2027-q2")["ok"]
    screen = importing(club, "standings", "Name,Points\nAda Quill,22\nBruno Tarn,7")
    screen.show(period="2027-q1")
    assert "This replaces the 3 totals" in screen.page.text and screen.save()["ok"]
    assert importing(club, "standings", "Name,Points\nDev,5\nEve,4").save(period="2027-q1")["ok"]
    assert club.points("2027-q1") == {"Ada Quill": 22, "Bruno Tarn": 7, "Dev": 5, "Eve": 4}
    assert club.points("2027-q2") == {"Ada Quill": 20, "Bruno Tarn": 7, "Cleo Marl": 1}


CORRECTED = pytest.mark.parametrize(
    ("kind", "first", "second", "points"),
    [("results", NIGHT, SWAPPED, 3), ("standings", TOTALS, TOTALS.replace("7", "8"), 8)],
    ids=["results", "standings"],
)
# Release 0.1.0 kept nothing of the name.
EITHER_RELEASE = pytest.mark.parametrize("name_kept", [True, False])


@CORRECTED
@EITHER_RELEASE
def test_a_merged_duplicate_does_not_come_back(kind, first, second, points, name_kept):
    club = imported(first, kind, period="2027-q1")
    club.play("2027-05-07", "Big B", "Dev")
    club.director.do("merge-player", club.venue.code, club.player("Big B").pk, duplicate=club.player("Bruno Tarn").pk)
    if not name_kept:
        Alias.objects.all().delete()
    screen = importing(club, kind, second)
    screen.show(period="2027-q1")
    assert "Not in this file" not in screen.page.text
    assert "is now Big B" in screen.page.text and screen.save()["ok"]
    assert club.points("2027-q1")["Big B"] == points and "Bruno Tarn" not in names()


@CORRECTED
@EITHER_RELEASE
def test_an_erased_player_does_not_come_back(kind, first, second, points, name_kept):
    club = imported(first, kind, period="2027-q1")
    club.director.do("erase-player", club.venue.code, club.player("Bruno Tarn").pk)
    if not name_kept:
        ErasedName.objects.all().delete()
    screen = importing(club, kind, second)
    screen.show(period="2027-q1")
    assert "was erased" in screen.page.text and screen.save()["ok"]
    assert club.points("2027-q1")["Erased player"] == points and "Bruno Tarn" not in names()
    assert importing(club, kind, second).save(period="2027-q1", apart="Bruno Tarn")["ok"]
    assert club.points("2027-q1")["Bruno Tarn"] == points


def test_names_merged_before_an_upgrade_lead_to_their_players_on_any_night():
    club = imported("Date,Name,Place\n2027-03-03,Bee,1\n2027-03-10,Big B,1\n2027-03-17,Bruno Tarn,1")
    for keep, duplicate in (("Big B", "Bee"), ("Bruno Tarn", "Big B")):
        ids = club.venue.code, club.player(keep).pk
        club.director.do("merge-player", *ids, duplicate=club.player(duplicate).pk, key=f"merge-{ids[1]:016}")
    upgrade_merges()
    Request.objects.all().delete()
    assert importing(club, "results", "Date,Name,Place\n2027-03-24,Bee,2\n2027-03-31,Big B,1").save()["ok"]
    assert names() == ["Bruno Tarn"]


def test_a_name_merged_into_an_erased_player_before_an_upgrade_is_erased_too():
    club = imported("Date,Name,Place\n2027-03-03,Ezzy,1\n2027-03-10,Erin Moss,1\n2027-03-10,Ada,2")
    erin = club.venue.code, club.player("Erin Moss").pk
    club.director.do("merge-player", *erin, duplicate=club.player("Ezzy").pk, key="k" * 16)
    club.director.do("erase-player", *erin)
    Request.objects.filter(logged__data__has_key="merged").update(message="Ezzy is now part of …'s record.")
    upgrade_merges()
    assert importing(club, "results", "Date,Name,Place\n2027-03-24,Ezzy,1").save()["ok"]
    assert importing(club, "results", "Date,Name,Place\n2027-03-10,Ada,1\n2027-03-10,Erin Moss,2").save()["ok"]
    assert names() == ["Ada", "Erased player"] and "ezzy" not in everything_stored()


def test_a_corrected_file_goes_to_the_players_who_were_chosen_for_the_first():
    club = club_with_a_table()
    club.play("2027-05-07", "Bruno Tran", "Cleo Marl")
    assert importing(club, "results", NIGHT).save(same="Bruno Tarn", apart="Cleo Marl")["ok"]
    before = set(club.league.scores.values_list("player", "night"))
    assert importing(club, "results", SWAPPED).save()["ok"]
    assert set(club.league.scores.values_list("player", "night")) == before


class Editor:
    """The page for the latest import, and its form."""

    def __init__(self, club, route="imported-night"):
        latest = Score.objects.latest("pk")
        which = latest.night if route == "imported-night" else latest.imported_id
        self.club, self.route, self.which = club, route, which
        self.form = Form(club.director.page(route, *club.at, which=which).text).values

    def save(self, visitor=None, **changes):
        """A list gives a column from its first row on."""
        for name, value in changes.items():
            changes[name] = [*value, *self.form.get(name, [])[len(value) :]] if isinstance(value, list) else value
        return (visitor or self.club.director).tap(self.route, *self.club.at, **self.form | changes)


def test_a_nights_day_title_players_places_and_points_are_edited():
    club = imported(NIGHT)
    editor = Editor(club)
    answer = editor.save(
        day="2027-04-01",
        title="Easter",
        entries=4,
        player=["Ada Quill", "Bruno Tarn", "Cleo Marl", "Dev Vale"],
        place=[2, 1, 3, 3],
        points=["", "", "", "2,5"],
        remove=editor.form["score"][2],
    )
    assert answer["ok"], answer["message"]
    assert (club.points("2027-q1"), club.points("2027-q2")) == ({}, {"Bruno Tarn": 10, "Ada Quill": 6, "Dev Vale": 2.5})
    assert set(Score.objects.values_list("title", "entries")) == {("Easter", 4)}
    assert Score.objects.get(wins=1).player.name == "Bruno Tarn"
    assert "Somebody else has changed" in editor.save(title="Late")["message"]
    assert Editor(club).save(player=["cleo marl"])["ok"]
    assert club.points("2027")["Cleo Marl"] == 10 and names().count("Cleo Marl") == 1
    club.director.do("remove-imported-night", *club.at, which=editor.which)
    assert not Score.objects.exists() and not LeagueImport.objects.exists()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"place": [4]}, "no place 4 in a field of 3"),
        ({"place": [""]}, "Give Ada Quill a place or points"),
        ({"place": ["first"]}, "Ada Quill's place must be"),
        ({"points": ["-1"]}, "Ada Quill's points must be"),
        ({"player": ["Cleo Marl"]}, "Cleo Marl would be listed twice"),
        ({"player": [""]}, "has no player"),
        ({"day": "2031-01-01"}, "until today"),
        ({"place": [2]}, "Place 2 would be shared"),
        ({"player": ["Ada Qill"]}, "not on your list"),
    ],
)
def test_a_slip_in_a_night_is_named_and_changes_nothing(changes, words):
    club = imported(NIGHT)
    before = list(Score.objects.values_list()), names()
    assert words in Editor(club).save(Visitor(club.venue.staff.first(), can_confirm=True), **changes)["message"]
    assert (list(Score.objects.values_list()), names()) == before


def test_a_night_that_was_stored_twice_is_mended_on_one_page():
    club = imported(NIGHT)
    twin = Score.objects.get(place=3)
    twin.pk, twin.place, twin.points = None, 2, 6
    twin.imported = club.league.imports.create(kind="results", at=twin.imported.at)
    twin.save()
    editor = Editor(club)
    assert editor.form["player"][:4] == ["Ada Quill", "Bruno Tarn", "Cleo Marl", "Cleo Marl"]
    assert editor.save(place=[1, 3, 2], remove=editor.form["score"][3])["ok"]
    assert club.points("2027") == {"Ada Quill": 10, "Cleo Marl": 6, "Bruno Tarn": 3}


def test_carried_totals_and_their_period_are_edited():
    club = imported(TOTALS, "standings", period="2027-q1")
    editor = Editor(club, "imported-totals")
    assert editor.save(period="2027-q2", points=["20.125", "9"], wins=[2], remove=editor.form["score"][2])["ok"]
    assert [(one.points, one.wins) for one in club.table("2027-q2").ranked] == [(20.125, 2), (9, 0)]
    assert club.points("2027-q1") == {}


def test_each_import_has_a_label_of_its_own_and_a_page_is_asked_before_one_is_removed():
    club = imported("Date,Name,Place\n2027-03-31,Ada,1")
    importing(club, "results", "Date,Name,Place\n2027-03-31,Bo,1").save()
    for route in ("league", "league-imports"):
        labels = re.findall(r"<b>(Import \d):</b> 31 Mar 2027", club.director.page(route, *club.at).text)
        assert labels == ["Import 2", "Import 1"]
    page, first = Visitor(club.venue.staff.first(), can_confirm=True), LeagueImport.objects.first()
    assert "cannot be undone" in page.refused("remove-league-import", *club.at, **{"import": first.pk})


def test_the_standings_export_with_semicolons_where_the_decimal_mark_is_a_comma():
    club = imported("Name,Points\nAda,20.5", "standings", period="2027-q1")
    club.director.defaults["HTTP_ACCEPT_LANGUAGE"] = "de-DE"
    assert "1;Ada;20,5;" in club.director.page("standings-file", *club.at).text
    assert "1,Ada,20.5," in club.director.page("standings-file", *club.at, decimal="point").text
    assert "CSV with commas" in club.director.page("league", *club.at).text
