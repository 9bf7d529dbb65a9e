"""What the editors say was saved is saved, and in use."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from rules_engine.prizes.prize_plan import PrizePlan
from tests.factories import Night, StaffFactory
from tests.houses.test_rulebook_pages import Library
from tests.leagues.club import Club
from tests.tables.setup.test_setup_pages import blinds
from tests.web import Visitor
from tournaments.models import Event

pytestmark = pytest.mark.django_db

FIXED = PrizePlan(method="fixed", fixed=(100, 50)).model_dump(mode="json")
TABLE = {"min_entries": "2", "percent": "70, 30", "prize_unit": "1"}
EDITS = {
    "blinds": lambda n: blinds(("level", "25", "50", "", n, "")),
    "payouts": lambda n: TABLE | {"prize_unit": n},
    "offers": lambda n: {"rebuy-chips": n},
    "event-rules": lambda n: {"entries.least_age": n},
    "event-tables": lambda n: {"number": n, "size": "9"},
}


@pytest.mark.parametrize("route", EDITS)
def test_only_somebody_elses_change_stops_a_save(route):
    night = Night(now=None, capacity=8)
    visitor, edit = Visitor(night.director), EDITS[route]
    seen = visitor.page(route, night.code).context["seen"]
    visitor.do(route, night.code, seen=seen, **edit(11))
    visitor.do(route, night.code, seen=seen, editor="one", **edit(11))
    visitor.do(route, night.code, seen=seen, editor="one", **edit(12))
    assert "Somebody else" in visitor.refused(route, night.code, seen=seen, editor="another", **edit(13))
    visitor.do(route, night.code, seen=visitor.page(route, night.code).context["seen"], editor="another", **edit(13))
    assert "Somebody else" in visitor.refused(route, night.code, seen=seen, editor="one", **edit(14))


def test_both_forms_of_a_rulebooks_payouts_page_can_be_saved():
    library = Library()
    where = (library.venue.code, library.own.pk)
    page = {"seen": library.visitor.page("rulebook-payouts", *where).context["seen"], "editor": "one"}
    library.visitor.do("rulebook-payouts", *where, **page, **TABLE)
    library.visitor.do("rulebook-prizes", *where, **page, method="table", percent_paid=15, guarantee=300)
    template = library.own.preset.event
    assert (template.payouts.percent(2), template.prize_plan.guarantee) == ((70, 30), 300)


def test_a_table_typed_while_prizes_are_fixed_is_put_to_use_after_a_question():
    night = Night(now=None, prize_plan_data=FIXED)
    page = Visitor(night.director, can_confirm=True)
    shown = page.page("payouts", night.code).context
    typed = TABLE | {"seen": shown["seen"], "editor": "one"}
    assert "shared in fixed amounts" in page.refused("payouts", night.code, **typed)
    assert "now shared by the table" in page.do("payouts", night.code, sure=1, **typed)["message"]
    assert (night.event.prize_plan.method, night.event.prize_plan.fixed) == ("table", (100, 50))
    page.do("prize-plan", night.code, seen=shown["plan_seen"], editor="one", method="table", percent_paid=15, added=5)


def test_a_program_is_told_that_its_table_is_not_in_use():
    night = Night(now=None, prize_plan_data=FIXED)
    program = Visitor(night.director)
    answer = program.do("payouts", night.code, seen=program.page("payouts", night.code).context["seen"], **TABLE)
    assert "not in use" in answer["message"]
    assert night.event.prize_plan.method == "fixed"


@pytest.mark.parametrize(("tick", "method", "words"), [("1", "table", "now shared by"), ("", "fixed", "not in use")])
def test_an_imported_table_replaces_fixed_prizes_unless_that_is_unticked(tick, method, words):
    night = Night(now=None, prize_plan_data=FIXED)
    page, pasted = Visitor(night.director, can_confirm=True), "Entries,1st,2nd\n2,70,30"
    preview = page.post(reverse("import-payouts", args=[night.code]), {"pasted": pasted})
    assert 'name="use_table" value="1" checked' in preview.content.decode()
    sent = {"pasted": pasted, "seen": preview.context["preview"].seen, "asked_use": 1, "use_table": tick}
    assert words in page.do("import-payouts", night.code, save=1, **sent)["message"]
    assert (night.event.prize_plan.method, night.event.payouts.percent(2)) == (method, (70, 30))


def test_a_priced_rebuy_with_no_chips_is_said_not_to_be_on_sale():
    night = Night(now=None)
    page = Visitor(night.director)
    typed = {"seen": page.page("offers", night.code).context["seen"], "rebuy-pool": "10"}
    assert "No rebuy is on sale" in page.do("offers", night.code, **typed)["message"]


def test_a_half_typed_row_of_chips_is_not_dropped():
    director = StaffFactory()
    rows = {"value": ["25", ""], "colour": ["green", ""], "hex": ["#00aa00", "#ffffff"], "count": ["100", "200"]}
    assert Visitor(director).refused("chip-set", director.venue.code, **rows).startswith("Row 2")


def ago(venue, **time):
    return f"{(timezone.now() - timedelta(**time)).astimezone(venue.zone):%Y-%m-%dT%H:%M}"


def test_a_page_is_asked_about_a_new_event_in_the_past_and_a_program_is_not():
    director = StaffFactory()
    page, venue = Visitor(director, can_confirm=True), director.venue
    new = {"name": "Sample night", "preset": "standard", "starts_at": ago(venue, days=35)}
    assert "is in the past, by 1\xa0month" in page.refused("new-event", venue.code, **new)
    assert not Event.objects.exists()
    page.do("new-event", venue.code, sure=1, **new)
    Visitor(director).do("new-event", venue.code, **new)
    page.do("new-event", venue.code, **new | {"starts_at": ago(venue, minutes=30)})


def test_moving_an_event_into_the_past_is_asked_about_once():
    night = Night(now=None)
    page = Visitor(night.director, can_confirm=True)

    def save(**typed):
        shown = page.page("details", night.code).context
        values = {
            one.name: one.value() for one in shown["form"] if one.value() not in (None, False, "") or one.field.required
        }
        return page.tap("details", night.code, seen=shown["seen"], **values | typed)

    assert "in the past" in save(starts_at=ago(night.venue, days=35))["message"]
    assert save(starts_at=ago(night.venue, days=35), sure=1)["ok"]
    assert save(name="Sample night, renamed")["ok"]


def test_a_leagues_final_in_the_past_is_asked_about():
    club = Club()
    club.play("2020-01-15", "Ada", "Ben")
    club.director = Visitor(StaffFactory(venue=club.venue), can_confirm=True)
    assert "in the past" in club.final("2020-q1", "2020-04-08T14:00")["message"]
    assert club.final("2020-q1", "2020-04-08T14:00", sure=1)["ok"]
