"""An event that is kept as a rulebook, or exported as one, makes the same event again."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from rules_engine.rules.rulebook import preset
from tests.factories import StaffFactory
from tests.houses.test_rulebook_pages import Library
from tests.web import Visitor
from tournaments.models import Event, HouseRules, League

pytestmark = pytest.mark.django_db


def keep(visitor, event):
    visitor.do("keep-rulebook", event.code)


def export_and_import(visitor, event):
    file = SimpleUploadedFile("sample.toml", visitor.page("event-rules-file", event.code).content)
    visitor.do("add-rulebook", event.venue.code, file=file)


@pytest.mark.parametrize("way", [keep, export_and_import])
def test_nothing_of_the_set_up_is_lost(way):
    director = StaffFactory()
    visitor, venue = Visitor(director), director.venue
    new = {"name": "Sample night", "starts_at": "2099-01-04T19:00"}
    visitor.do("new-event", venue.code, preset="pub-league", **new)
    lapse = datetime(2099, 1, 3, 18, 0, tzinfo=UTC)
    venue.events.update(prize_unit=250, held_seats=3, lapse_at=lapse, lapse_automatically=True)
    terms = preset("pub-league").league.model_copy(update={"quarter_line": 7})
    first = venue.events.get()
    first.league.seasons.update(terms_data=terms.model_dump(mode="json"))

    way(visitor, first)
    kept = HouseRules.objects.get()
    assert kept.preset.league == terms
    visitor.do("new-event", venue.code, preset=kept.pk, league=first.league_id, **new)
    again = venue.events.latest("pk")
    names = [one.name.removesuffix("_data") for one in Event._meta.concrete_fields]
    differ = {name for name in names if getattr(first, name) != getattr(again, name)}
    assert differ <= {"id", "code", "next_due_at", "league_terms"} and again.league_terms == terms


@pytest.mark.parametrize("way", [keep, export_and_import])
def test_an_event_in_no_league_keeps_its_rulebooks_league_section(way):
    director = StaffFactory()
    visitor, venue = Visitor(director), director.venue
    League.objects.create(organisation=venue.organisation, name="Sample league elsewhere")
    new = {"name": "Sample night", "starts_at": "2099-01-04T19:00", "until": "2099-01-11"}
    visitor.do("new-event", venue.code, preset="pub-league", **new)
    for event in venue.events.filter(league=None):
        way(visitor, event)
    assert [kept.preset.league for kept in HouseRules.objects.all()] == [preset("pub-league").league] * 2


def test_a_rulebooks_rounding_is_edited_with_its_payouts_and_stays_if_a_request_leaves_it_out():
    library = Library()
    library.save("rulebook-payouts", min_entries="2", percent="100", prize_unit="5")
    library.save("rulebook-payouts", min_entries="2", percent="60, 40")
    library.new_event()
    assert (library.own.preset.event.prize_unit, library.venue.events.get().prize_unit) == (Decimal(5), 500)


def test_a_rulebooks_lapse_time_is_edited_with_its_terms_and_stays_if_a_request_leaves_it_out():
    library = Library()
    form = library.visitor.page("rulebook-terms", library.venue.code, library.own.pk).context["form"]
    released = {one.name: one.value() or "0" for one in form if not one.name.startswith(("lapse", "held", "bounty_"))}
    assert "saved" in library.save("rulebook-terms", lapse_minutes="90", lapse_automatically="on", **released)
    assert "saved" in library.save("rulebook-terms", **released)
    library.new_event()
    event = library.venue.events.get()
    assert (event.lapse_at, event.lapse_automatically) == (datetime(2099, 1, 1, 17, 30, tzinfo=UTC), True)


def test_a_series_takes_its_rulebooks_lapse_time_although_that_has_passed_for_the_first_week():
    library = Library()
    own = library.own
    own.data["event"]["lapse_minutes"] = 24 * 60
    own.save()
    start = timezone.now().astimezone(library.venue.zone) + timedelta(hours=3)
    week = {"starts_at": f"{start:%Y-%m-%dT%H:%M}", "until": (start + timedelta(weeks=1)).date()}
    library.visitor.do("new-event", library.venue.code, preset=library.own.pk, name="Sample night", **week)
    first, second = library.venue.events.order_by("starts_at")
    assert first.lapse_at is None
    assert second.lapse_at == second.starts_at.astimezone(library.venue.zone) - timedelta(days=1)
