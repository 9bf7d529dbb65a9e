"""A season, to its qualifiers and its championship."""

from datetime import date

from django.utils import timezone

from tables.desk.services import desk
from tables.floor.services import ending
from tests.factories import CHECKED, Night
from tests.leagues.club import Club
from tournaments.events.services import clock
from tournaments.models import Ban, Score
from tournaments.players.services import players

PRIZES = {f"prize_{place}": amount for place, amount in enumerate((500, 250, 125, 75, "49.50"), 1)}


def holding(night):
    return night.names("active")


def entry(night, name):
    return night.event.entries.filter(player__name=name).latest("pk")


def test_a_year_over_two_venues_ends_with_the_championships_stacks():
    club = Club()
    field = [f"P{number:02}" for number in range(1, 37)]
    # Each half plays at its own venue and in the same way, so that its players are level with the other's.
    club.play("2027-01-15", "Ace", *field[0::2])
    late = club.play("2027-03-31", "Ace", *field[1::2], hour=22)
    assert late.event.ended_at.astimezone(club.venue.zone).date() == date(2027, 4, 1)
    assert (len(club.points("2027-q1")), club.points("2027-q2")) == (37, {})
    for month in (4, 6, 8, 10):
        club.play(f"2027-{month:02}-01", "Ace", "P01", venue=club.second)
    for month in (5, 9, 12):
        club.play(f"2027-{month:02}-28", "P02", "Ace", venue=club.second if month == 9 else None)

    assert "27 players" in club.final("2027-q1", "2028-01-08T14:00")["message"]
    qualifier = club.floor_of("2027-q1")
    assert holding(qualifier) == ["Ace", *field[:26]]

    on_the_line = [row.name for row in club.table("2027").rows if row.standing.rank == 34]
    assert on_the_line == ["P33", "P34"]
    assert "35 players" in club.final("2027", "2028-01-15T14:00", **PRIZES)["message"]
    final = club.floor_of("2027")
    final.cancel(entry(final, "P10"))
    assert len(holding(final)) == 34  # the tie had brought in one more than the line
    final.cancel(entry(final, "P11"))
    assert holding(final)[-2:] == ["P35", "P36"]
    final.draw()
    final.do(clock.start)
    stacks = {seated.name: seated.chips for seated in final.seated()}
    assert stacks == dict.fromkeys(set(field) - {"P10", "P11"}, 1_000) | {"Ace": 5_000, "P02": 3_000}
    club.league.refresh_from_db()
    assert (final.event.price, club.league.prizes) == (0, [50_000, 25_000, 12_500, 7_500, 4_950])
    assert final.event.prize_plan.prizes(0, 34, final.event.payouts, 100, 100) == club.league.prizes


def small_qualifier():
    club = Club(quarter_line=3)
    club.play("2027-02-05", *"ABCDEF")
    return club


def test_a_declined_place_goes_down_the_list_and_undo_brings_it_back():
    club = small_qualifier()
    club.final("2027-q1", "2028-01-08T14:00")
    night = club.floor_of("2027-q1", hours_early=48)
    declined = night.cancel(entry(night, "B"))
    assert holding(night) == ["A", "C", "D"]
    assert night.undo(declined).ok
    assert holding(night) == ["A", "B", "C"]
    night.cancel(entry(night, "A"))
    night.cancel(entry(night, "D"))
    assert holding(night) == ["B", "C", "E"]
    page = club.director.page("event-league", night.code)
    assert [row.name for row in page.context["reserves"]] == ["F"]
    assert "D was invited, from place 4" in club.director.page("log", night.code).text


def test_only_the_invited_get_in_unless_the_floor_overrules():
    club = small_qualifier()
    club.final("2027-q1", "2028-01-08T14:00")
    night = club.floor_of("2027-q1")

    def walk_in(name):
        return lambda change: desk.walk_in(change, club.player(name), paid=True, word=CHECKED)

    night.cancel(entry(night, "A"))
    assert "gone to the next" in night.refused(walk_in("A")).message
    assert "by invitation" in night.refused(walk_in("E")).message
    night.do(walk_in("E"), overrule=True, reason="First reserve")
    night.cancel(entry(night, "B"))
    assert (holding(night), night.names("waiting")) == (["C", "D", "E"], [])


def test_a_qualifier_gives_no_points_and_sends_for_nobody_once_it_has_started():
    club = small_qualifier()
    club.final("2027-q1", "2028-01-08T14:00")
    night = club.floor_of("2027-q1")
    night.draw()
    night.do(clock.start)
    assert {seated.chips for seated in night.seated()} == {2_500}
    night.cancel(entry(night, "C"))
    assert holding(night) == ["A", "B"]
    club.knock_out(night, "B")
    night.do(ending.finish)
    assert Score.objects.count() == 6
    assert "earns no points" in club.director.refused("event-league", night.code, league=club.league.pk)


def test_a_suspension_holds_at_the_other_venue_and_passes_the_place_on():
    club = small_qualifier()
    club.director.do("ban", club.venue.code, club.player("A").pk, reason="Abuse")
    Ban.objects.create(player=club.player("B"), reason="Over by then", at=timezone.now(), ends_at="2028-01-05T00:00Z")
    elsewhere = Night(venue=club.second, now=None, league=club.league)
    barred = club.player("A").pk
    elsewhere.refuses(lambda c: desk.walk_in(c, players.of_organisation(c, barred), paid=True), "is barred")
    club.final("2027-q1", "2028-01-08T14:00")
    assert holding(club.floor_of("2027-q1")) == ["B", "C", "D"]


def test_a_final_that_cannot_be_held_leaves_nothing_behind():
    club, start = small_qualifier(), "2028-01-08T14:00"
    assert "Fewer than two" in club.final("2027-q2", start)["message"]
    assert "worse place" in club.final("2027", start, **PRIZES | {"prize_5": 900})["message"]
    assert club.venue.events.count() == 1
    assert club.final("2027-q1", start)["ok"]
    assert "already has its qualifier" in club.final("2027-q1", start)["message"]
