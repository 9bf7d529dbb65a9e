"""Making a tournament of several days and changing it, from the director's pages."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from rules_engine.rules.rulebook import preset
from rules_engine.structure.blinds import Break, Level, Structure
from tables.desk.services import desk
from tables.floor.services import ending
from tables.setup.screens.days import typed
from tables.setup.services.several_days import create_as_typed
from tests.days import Days, bag_up, draw_day, open_day
from tests.factories import Night, StaffFactory
from tests.web import Visitor
from tournaments.days.selectors import days as selected
from tournaments.days.services.days import Planned
from tournaments.entries.selectors import field
from tournaments.events.forms.events import EventForm
from tournaments.events.services import clock, events
from tournaments.models import Event, League, Role, Tournament
from tournaments.tokens import fingerprint

pytestmark = pytest.mark.django_db

YEAR = timezone.now().year + 1
FORM = {
    "name": "Sample main event",
    "preset": "standard",
    "buy_in": "100",
    "guarantee": "10000",
    "kind": ["flight", "flight", "later", "later"],
    "start": [f"{YEAR}-06-{day:02}T19:00" for day in (2, 1, 3, 4)],
    "ends": ["level", "percent", "level", ""],
    "ends_at": ["10", "12,5 %", "20", "junk"],
    "takes_entries": ["", "", "1", ""],
}


def made(**changes):
    staff = StaffFactory()
    director = Visitor(staff)
    director.do("new-tournament", staff.venue.code, **FORM | changes)
    return director, list(selected.of_tournament(Tournament.objects.get().pk))


def start(night, players=3):
    night.add_crowd(players)
    night.draw()
    night.do(clock.start)


def details(event, **changes):
    form = EventForm(event)
    values = {name: form[name].value() for name in form.fields}
    ticked = {name: value for name, value in values.items() if value is not None and value is not False}
    return ticked | {"seen": fingerprint(form.initial)} | changes


def day_form(event, **changes):
    now = typed(event)
    return {"start": now.start, "ends": now.ends, "ends_at": now.ends_at, "seen": fingerprint(now)} | changes


def on_every_day(days, name):
    return {getattr(night.event, name) for night in (*days.flights, *days.later)}


def test_one_form_makes_the_flights_and_the_later_days():
    director, listed = made(unlimited="on")
    assert [(one.name[-6:], one.starts_at.day, one.entry_open) for one in listed] == [
        ("day 1A", 1, True),
        ("day 1B", 2, True),
        (" day 2", 3, True),
        (" day 3", 4, False),
    ]
    assert [(one.day.last_level, one.day.percent_left) for one in listed] == [(0, 12.5), (10, 0), (20, 0), (0, 0)]
    assert {(one.buy_in, one.prize_plan.guarantee, one.reentries) for one in listed} == {(10_000, 10_000, None)}
    director.do("add", listed[0].code, name="Ada", paid=1)
    page = director.page("days", listed[1].code).text
    assert "$100 has been taken, $9,900 short of the $10,000 guarantee: 99 more entries." in page
    assert "ends with 12.5% left" in page and "plays to a winner" in page
    assert len(director.page("venue", listed[0].venue.code).context["coming"]) == 1


def test_sending_the_form_twice_makes_one_tournament():
    staff = StaffFactory()
    answers = [Visitor(staff).do("new-tournament", staff.venue.code, key="k" * 16, **FORM) for _ in range(2)]
    assert answers[0]["goto"] == answers[1]["goto"] != "" and Event.objects.count() == 4


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"kind": ["flight"] * 4, "ends": [""] * 4}, "needs a later day"),
        ({"kind": ["later"] * 4, "ends": [""] * 4}, "needs a flight"),
        ({"start": [f"{YEAR}-06-{day:02}T19:00" for day in (1, 3, 2, 4)]}, "Day 2 must start after day 1B does."),
        ({"start": ["", *FORM["start"][1:]]}, "Choose when day 1A starts."),
        ({"ends_at": ["10", "100", "20", ""]}, "end of day 1B must be above 0 and below 100"),
        ({"ends_at": ["10", "NaN", "20", ""]}, "must be above 0"),
        ({"ends_at": ["10", "12", "10", ""]}, "plays to level 10, so day 2 must end after that"),
        ({"kind": ["flight"]}, "arrived incomplete"),
        ({name: FORM[name] * 14 for name in ("kind", "start", "ends", "ends_at", "takes_entries")}, "at most 26"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused_and_nothing_is_made(changes, words):
    staff = StaffFactory()
    assert words in Visitor(staff).refused("new-tournament", staff.venue.code, **FORM | changes)
    assert not Event.objects.exists()


def test_what_the_days_share_is_edited_once_and_each_keeps_its_start_and_its_places():
    director, listed = made()
    changes = {"name": "Sample open", "buy_in": "250", "reentries": "3", "capacity": "77"}
    assert "Every day" in director.do("details", listed[1].code, **details(listed[1], **changes))["message"]
    league = League.objects.create(organisation=listed[0].venue.organisation, name="Sample league")
    league.venues.add(listed[0].venue)
    director.do("event-league", listed[3].code, league=league.pk)

    after = list(selected.of_tournament(listed[0].tournament_id))
    assert [one.name for one in after] == [f"Sample open, day {label}" for label in ("1A", "1B", "2", "3")]
    assert {(one.buy_in, one.reentries, one.league) for one in after} == {(25_000, 3, league)}
    assert [one.capacity == 77 for one in after] == [False, True, False, False]
    assert [one.starts_at for one in after] == [one.starts_at for one in listed]
    assert not after[3].entry_open


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"buy_in": 1}, "Day 1A: Somebody has already paid"),
        ({"starting_stack": 5}, "Day 1A: Players already have chips"),
        ({"game": "omaha"}, "Day 1A: Play has started"),
        ({"large_field": 9, "large_field_stack": 500}, "the same stack"),
        ({"time_limit_minutes": 60}, "no time limit"),
    ],
)
def test_what_has_happened_in_one_flight_refuses_an_edit_in_another(terms, words):
    days = Days(buy_in=10_000)
    first, second = days.flights
    start(first, 2)
    second.refuses(lambda change: events.edit(change, terms) or "", words)
    assert all(len(on_every_day(days, name)) == 1 for name in terms)


def test_only_levels_that_no_flight_has_played_can_change_and_an_undo_reaches_every_day():
    days = Days()
    first, second = days.flights
    start(first)
    first.do(lambda change: clock.jump(change, 1, 0))
    bag_up(first)
    before = second.event.structure

    def longer(index):
        stages = list(before.stages)
        stages[index] = stages[index].model_copy(update={"minutes": 99})
        return lambda change: clock.edit_structure(change, Structure(stages=tuple(stages)))

    second.refuses(longer(1), "Day 1A: Level 2 has already begun")
    edited = second.do(longer(2))
    assert {structure.stages[2].minutes for structure in on_every_day(days, "structure")} == {99}
    assert second.undo(edited).ok
    assert on_every_day(days, "structure") == {before}


def test_a_break_that_one_flight_skips_stays_in_the_structure():
    level = Level(small_blind=1, big_blind=2, ante=0, minutes=10)
    structure = Structure(stages=(level, Break(minutes=5, optional=True), level))
    days = Days(structure_data=structure.model_dump(mode="json"))
    start(first := days.flights[0])
    first.refuses(lambda change: clock.skip_break(change, 1), "no optional break")
    first.catch_up(minutes=11)
    first.do(lambda change: clock.skip_break(change, 1))
    assert first.event.announced_stage == 2 and on_every_day(days, "structure") == {structure}


def test_a_guarantee_raised_on_day_2_reaches_the_flights_and_one_approval_covers_them():
    days = Days(1, buy_in=10_000, rules={"floor.format_locked": True})
    [first], [later] = days.flights, days.later
    start(first)
    bag_up(first)
    open_day(later)
    plan = later.event.prize_plan.model_copy(update={"guarantee": Decimal(5_000)})
    later.do(lambda change: events.edit_part(change, "prize_plan", plan, "prizes") or "", approval="Sample 7")
    assert on_every_day(days, "prize_plan") == {plan} and len(first.logged("format_approved")) == 1
    rules = later.event.rulebook
    added = rules.model_copy(update={"days": rules.days.model_copy(update={"several_bags": "sum"})})
    later.refuses(lambda change: events.edit_rules(change, added), "rules on bags cannot change", approval="Sample 8")


def test_a_flight_or_a_day_is_added_with_the_terms_as_they_stand():
    director, listed = made()
    code = listed[0].code
    director.do("details", code, **details(listed[0], buy_in="250"))
    director.do("cancel-event", listed[1].code)
    assert "must start after day 1C" in director.refused("add-day", code, kind="flight", start=f"{YEAR}-06-09T12:00")
    director.do("add-day", code, kind="flight", start=f"{YEAR}-06-01T21:00", ends="level", ends_at="8")
    director.do("add-day", code, kind="later", start=f"{YEAR}-06-05T12:00")

    after = {one.day.label: one for one in selected.standing(listed[0])}
    assert list(after) == ["1A", "1C", "2", "3", "4"] and {one.buy_in for one in after.values()} == {25_000}
    assert (after["1C"].entry_open, after["4"].entry_open) == (True, False)
    tables = [set(after[label].tables.values_list("number", flat=True)) for label in ("1A", "1C")]
    assert tables[1] and tables[0].isdisjoint(tables[1])


def test_a_days_start_end_and_entry_can_change():
    director, (first, _, later, _) = made()
    director.do("edit-day", first.code, **day_form(first, ends="level", ends_at="9"))
    assert "Somebody else" in director.refused("edit-day", first.code, **day_form(first, ends_at="20"))
    assert "after day 1B" in director.refused("edit-day", later.code, **day_form(later, start=f"{YEAR}-06-02T10:00"))
    assert "must start after" in director.refused(
        "details", first.code, **details(first, starts_at=f"{YEAR}-07-01T10:00")
    )
    director.do("edit-day", later.code, **day_form(later, start=f"{YEAR}-06-03T12:00"))
    first, _, later, _ = selected.standing(first)
    assert (first.day.last_level, first.day.percent_left) == (9, 0)
    assert (later.starts_at.astimezone(later.venue.zone).hour, later.entry_open) == (12, False)


def test_a_cancelled_flights_money_leaves_the_pool_and_is_refunded():
    days = Days(buy_in=10_000, now=None)
    (first, second), [later], director = days.flights, days.later, Visitor(days.director)
    start(first)
    start(second, 2)
    bag_up(second)
    assert "give a reason" in director.refused("cancel-event", second.code)
    assert "2 at day 1B's desk" in director.do("cancel-event", second.code, reason="Sample reason")["message"]
    assert field.summary(first.event).pool == 30_000
    director.do("refund", second.code, entry=second.event.entries.first().pk)
    assert "have to play day 2" in director.refused("cancel-event", later.code)
    bag_up(first)
    assert "3 players" in draw_day(later).message
    assert "Undo that first" in director.refused("cancel-event", first.code, reason="Sample reason")
    assert "too late" in director.refused("add-day", first.code, kind="flight", start=typed(first.event).start)


@pytest.mark.parametrize("is_open", [False, True])
def test_cancelling_the_tournament_cancels_bagged_flights_too(is_open):
    days = Days(buy_in=10_000, now=None)
    (first, second), [later], director = days.flights, days.later, Visitor(days.director)
    for flight in days.flights:
        start(flight)
    bag_up(first)
    if is_open:
        bag_up(second)
        open_day(later)
    route, code = ("cancel-event", later.code) if is_open else ("cancel-tournament", first.code)
    assert "give a reason" in director.refused(route, code)
    asked = Visitor(days.director, can_confirm=True).refused(route, code, reason="Sample reason")
    assert "every day of the tournament, with 6 entries" in asked
    director.do(route, code, reason="Sample reason")
    assert on_every_day(days, "status") == {Event.Status.CANCELLED}
    assert sum(field.refunds_due(night.event).count() for night in (first, second, later)) == 6
    assert not days.venue.tables.filter(loans__is_open=True).exists()
    front = director.page("venue", days.venue.code).context
    assert (len(front["coming"]), len(front["past"])) == (0, 1)
    assert "to refund" in director.page("days", first.code).text


def test_a_finished_tournament_is_listed_once_and_a_day_that_it_did_not_need_is_not_coming():
    days = Days(1, 2, buy_in=10_000, now=None)
    [first], (later, last), director = days.flights, days.later, Visitor(days.director)
    last.do(lambda change: desk.sign_up(change, "Ada", "Ada"), overrule=True, reason="Sample reason")
    last.cancel(last.event.entries.get())  # a day that nobody had entered would be dropped
    start(first, 2)
    bag_up(first)
    open_day(later)
    later.bust(later.seated()[0])
    if not later.event.is_over:
        later.do(ending.finish)
    front = director.page("venue", days.venue.code).context
    assert (front["coming"], front["past"]) == ([], [(later.event, False)])
    page = Visitor(StaffFactory(venue=days.venue, role=Role.OBSERVER)).page("days", first.code).text
    assert all(words in page for words in ("Not needed", "2 entries · 2 bags", "$200")) and "Cancel" not in page
    assert "has finished" in director.refused("cancel-tournament", first.code, reason="Sample reason")


def test_playing_again_lists_the_whole_tournament_and_a_day_starts_no_series():
    director, listed = made()
    assert "Play again" in director.refused("repeat", listed[0].code, until=f"{YEAR}-08-01")
    assert director.page("play-again", listed[2].code).context["form"].initial["name"] == "Sample main event"
    director.do("play-again", listed[2].code, name="Sample rerun", starts_at=f"{YEAR}-11-10T18:00", guests="Ada")
    again = list(selected.of_tournament(Tournament.objects.get(name="Sample rerun").pk))
    local = [one.starts_at.astimezone(one.venue.zone) for one in again]
    assert [(at.day, at.hour) for at in local] == [(10, 18), (11, 18), (12, 18), (13, 18)]
    assert [typed(one)[2:] for one in again] == [typed(one)[2:] for one in listed]
    assert [one.entries.count() for one in again] == [1, 0, 0, 0] and again[3].prize_plan == listed[0].prize_plan


def test_a_one_day_event_shows_nothing_of_days():
    night = Night(now=None, starts_at=timezone.now() + timedelta(days=1))
    director = Visitor(night.director)
    for route in ("floor", "details", "event-rules", "terms", "night-report"):
        page = director.page(route, night.code).text
        assert "flight" not in page.lower() and ">Days" not in page
    assert "only one day" in director.refused("add-day", night.code, kind="later", start=f"{YEAR}-06-05T12:00")


def test_a_tournaments_rules_page_has_its_rules_on_bags():
    flight = Days(rules={"days.surrender_payment": 150}, now=None).flights[0]
    assert "A surrendered bag is paid $150 from the prize pool." in Visitor().page("terms", flight.code).text


def test_the_last_day_has_no_set_end_however_it_comes_to_be_last():
    director, [first, _, second, third] = made()
    assert "Day 3 is the last" in director.refused("edit-day", third.code, **day_form(third, ends="level", ends_at=30))
    fourth = {"kind": "later", "start": f"{YEAR}-06-05T19:00", "ends": "percent", "ends_at": 5}
    assert "Day 4 is the last" in director.refused("add-day", first.code, **fourth)
    every_day_ends = FORM | {"ends": ["level"] * 4, "ends_at": [10, 10, 20, 30]}
    assert "Day 3 is the last" in director.refused("new-tournament", first.venue.code, **every_day_ends)
    director.do("cancel-day", third.code)
    assert (second.day.last_level, Event.objects.get(pk=second.pk).day.last_level) == (20, 0)


def test_the_director_is_told_what_of_the_rulebook_is_left_out():
    night, rulebook = Night(), preset("standard")
    for_one_day = {"time_limit_minutes": 180, "large_field": 30, "large_field_stack": 5_000}
    rulebook = rulebook.model_copy(update={"event": rulebook.event.model_copy(update=for_one_day)})
    plan = [Planned(1, "A", night.now), Planned(2, "", night.now + timedelta(days=1))]
    said = night.do(lambda change: create_as_typed(change, "standard", rulebook, None, plan, name="Sample")).message
    assert said.endswith("the same stack, whatever its size. The rulebook's time limit does not apply.")


def test_adding_the_same_flight_twice_is_questioned():
    _, [first, *_] = made()
    director = Visitor(StaffFactory(venue=first.venue), can_confirm=True)
    assert "Day 1A starts then too" in director.refused("add-day", first.code, kind="flight", **day_form(first))
