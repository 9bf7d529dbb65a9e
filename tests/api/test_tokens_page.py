"""Making, listing and revoking tokens, and what becomes of them when their maker goes."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.api.program import Program
from tests.factories import EVENING, Night, StaffFactory, VenueFactory
from tests.web import Visitor
from tournaments.api_tokens import last_use, services
from tournaments.core import two_step_rule
from tournaments.core.change import Ask, change_venue
from tournaments.models import Action, ApiToken, LogEntry, Organisation, Role, Venue

pytestmark = pytest.mark.django_db
SECRET = re.compile(r"fc_[0-9a-f]{32}")
KEY = "sample-request-key-1"


@pytest.fixture
def night():
    return Night(now=None)


def make(director, *venues, name="Sample till", role="desk", **more):
    chosen = [venue.pk for venue in venues or [director.venue]]
    return Visitor(director).tap("make-api-token", director.venue.code, name=name, role=role, venue=chosen, **more)


def secret_of(answer):
    assert answer["ok"], answer["message"]
    return SECRET.search(answer["sheet"])[0]


def status(secret, night):
    return (
        Client().get(f"/api/v1/events/{night.code}/entries", headers={"Authorization": f"Bearer {secret}"}).status_code
    )


def listed(director):
    return Visitor(director).page("api-tokens", director.venue.code).context["tokens"]


def next_door(night):
    """Another venue's night, which this one's director directs too."""
    other = Night(now=None, venue=VenueFactory(organisation=night.venue.organisation, name="Sample annexe"))
    return other, StaffFactory(venue=other.venue, user=night.director.user)


def everything_stored():
    return repr([list(model._base_manager.values()) for model in apps.get_models()])


def test_a_token_is_shown_once_and_stored_nowhere(night):
    director = Visitor(night.director)
    sent = {"name": "Sample till", "role": "desk", "venue": night.venue.pk, "key": KEY}
    first, again = (director.tap("make-api-token", night.venue.code, **sent) for _ in range(2))
    secret = secret_of(first)

    assert status(secret, night) == 200
    assert "cannot be shown again" in again["message"]
    assert again["goto"] == reverse("api-tokens", args=[night.venue.code])
    elsewhere = [everything_stored(), repr(again), str(director.cookies), repr(dict(director.session))]
    assert secret.removeprefix("fc_") not in " ".join([*elsewhere, director.get(again["goto"]).text])
    [token] = ApiToken.objects.all()
    [logged] = LogEntry.objects.filter(action=Action.API_TOKEN_MADE)
    assert (logged.staff, logged.data) == (night.director, {"api_token": token.pk, "role": "desk"})


def test_a_form_with_no_script_shows_it_on_a_page_that_is_not_kept_and_a_reload_makes_no_second(night):
    director, sent = Visitor(night.director), {"name": "Sample till", "role": "desk", "venue": night.venue.pk}
    first, reloaded = (director.post(reverse("make-api-token", args=[night.venue.code]), sent) for _ in range(2))
    assert status(SECRET.search(first.text)[0], night) == 200
    assert "no-store" in first["Cache-Control"]
    assert (reloaded.status_code, ApiToken.objects.count()) == (302, 1)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"name": " "}, "Enter a name"),
        ({"name": "x" * 61}, "at most 60"),
        ({"name": "SAMPLE  director"}, "is on the staff"),
        ({"name": "sample TILL"}, "cannot be shown again"),
        ({"role": "owner"}, "must be one of"),
        ({"role": "dealer"}, "must be one of"),
        ({"venue": []}, "at least one venue"),
    ],
)
def test_a_bad_request_makes_no_token(night, sent, words):
    secret_of(make(night.director))
    good = {"name": "Sample overlay", "role": "desk", "venue": night.venue.pk}
    assert words in Visitor(night.director).refused("make-api-token", night.venue.code, **good | sent)
    assert ApiToken.objects.count() == 1


def test_a_token_reaches_only_venues_that_its_maker_directs_in_this_organisation(night):
    annexe, _ = next_door(night)
    worked_at, outside = VenueFactory(organisation=night.venue.organisation), VenueFactory()
    StaffFactory(venue=worked_at, user=night.director.user, role=Role.FLOOR)
    StaffFactory(venue=outside, user=night.director.user)

    offered = Visitor(night.director).page("api-tokens", night.venue.code).context["venues"]
    assert {one.venue for one in offered} == {night.venue, annexe.venue}
    for venue in (worked_at, outside):
        assert "only for venues that you direct" in make(night.director, night.venue, venue)["message"]
    secret = secret_of(make(night.director, annexe.venue))
    assert (status(secret, annexe), status(secret, night)) == (200, 404)

    [shown] = listed(night.director)  # on the page where it was made, although it is not for that venue
    Visitor(night.director).do("revoke-api-token", night.venue.code, token=shown.token.pk)
    assert status(secret, annexe) == 401


def test_a_director_who_was_removed_while_waiting_for_the_lock_makes_none(night):
    night.venue.staff.update(active=False)
    outcome = change_venue(
        Ask(night.director), night.venue.pk, lambda c: services.make(c, "Sample till", "desk", [night.venue.pk])
    )
    assert "Only a director" in outcome.message


def test_a_venue_has_a_limit_towards_which_revoked_tokens_do_not_count(night, monkeypatch):
    monkeypatch.setattr(services, "MOST_AT_A_VENUE", 1)
    secret_of(make(night.director))
    assert "Revoke one first" in make(night.director, name="Sample overlay")["message"]
    Visitor(night.director).do("revoke-api-token", night.venue.code, token=ApiToken.objects.get().pk)
    secret_of(make(night.director))


def test_any_director_of_its_venues_sees_it_and_revokes_it_everywhere_after_a_question(night):
    annexe, _ = next_door(night)
    secret = secret_of(make(night.director, night.venue, annexe.venue))
    [shown] = listed(annexe.director)
    assert (shown.role, shown.token.made_by) == ("Desk", night.director)
    assert set(shown.venues) == {night.venue.name, "Sample annexe"}

    page, sent = Visitor(annexe.director, can_confirm=True), {"token": shown.token.pk}
    assert f"at Sample annexe and {night.venue.name}." in page.refused("revoke-api-token", annexe.venue.code, **sent)
    assert status(secret, night) == 200
    page.do("revoke-api-token", annexe.venue.code, sure=1, **sent)
    assert "already" in page.do("revoke-api-token", annexe.venue.code, **sent)["message"]
    assert (status(secret, night), status(secret, annexe), listed(night.director)) == (401, 401, [])
    assert LogEntry.objects.get(action=Action.API_TOKEN_REVOKED).staff == annexe.director


def test_a_director_of_none_of_its_venues_neither_sees_nor_revokes_it(night):
    secret, token = secret_of(make(night.director)), ApiToken.objects.get()
    for other in (StaffFactory(venue__organisation=night.venue.organisation), StaffFactory()):
        assert listed(other) == []
        assert "no such token" in Visitor(other).refused("revoke-api-token", other.venue.code, token=token.pk)
    assert status(secret, night) == 200


@pytest.mark.parametrize(("route", "sent"), [("remove-staff", {}), ("set-role", {"role": "floor"})])
def test_a_director_who_steps_down_loses_their_tokens_for_that_venue_and_the_question_says_so(night, route, sent):
    annexe, there = next_door(night)
    colleague = StaffFactory(venue=night.venue)
    both = secret_of(make(there, night.venue, annexe.venue))
    only_there = secret_of(make(night.director, annexe.venue, name="Sample overlay"))
    colleagues = secret_of(make(colleague, name="Sample kiosk"))

    page, sent = Visitor(colleague, can_confirm=True), sent | {"staff": night.director.pk}
    assert "so Sample till will be revoked" in page.refused(route, night.venue.code, **sent)
    assert status(both, night) == 200
    assert "revoked: Sample till." in page.do(route, night.venue.code, sure=1, **sent)["message"]
    assert (status(both, annexe), status(only_there, annexe), status(colleagues, night)) == (401, 200, 200)


@pytest.mark.parametrize(
    ("has_webhooks", "role", "is_said"),
    [(True, Role.DIRECTOR, True), (True, Role.FLOOR, False), (False, Role.DIRECTOR, False)],
)
def test_whoever_removes_a_director_is_told_that_webhooks_go_on(night, has_webhooks, role, is_said):
    Venue.objects.update(has_webhooks=has_webhooks)
    leaving = StaffFactory(venue=night.venue, role=role).pk
    question = Visitor(night.director, can_confirm=True).refused("remove-staff", night.venue.code, staff=leaving)
    unasked = Visitor(night.director).do("remove-staff", night.venue.code, staff=leaving)["message"]
    assert ["Webhooks go on" in words for words in (question, unasked)] == [is_said, is_said]


@pytest.mark.parametrize(("everywhere", "here", "there"), [(1, 200, 401), (0, 200, 200)])
def test_an_owner_who_becomes_a_director_keeps_the_tokens_of_the_venues_that_they_keep(night, everywhere, here, there):
    annexe, _ = next_door(night)
    owner = Visitor(StaffFactory(venue=night.venue, role=Role.OWNER))
    for_here, for_there = (secret_of(make(night.director, one.venue)) for one in (night, annexe))
    owner.do("set-role", night.venue.code, staff=night.director.pk, role="owner")
    owner.do("set-role", night.venue.code, staff=night.director.pk, role="director", everywhere=everywhere)
    assert (status(for_here, night), status(for_there, annexe)) == (here, there)


def test_under_the_two_step_rule_tokens_work_but_a_page_that_was_open_makes_no_more(night):
    secret, page = secret_of(make(night.director)), Visitor(night.director)
    session = page.session
    session[two_step_rule.SIGNED_IN_AT] = (timezone.now() - timedelta(hours=1)).timestamp()
    session.save()
    Organisation.objects.update(two_step_since=timezone.now())
    sent = {"name": "Sample overlay", "role": "desk", "venue": night.venue.pk}
    assert "and then make the token" in page.refused("make-api-token", night.venue.code, **sent)
    assert status(secret, night) == 200


def test_a_read_writes_nothing_and_its_time_is_stored_later(night):
    secret = secret_of(make(night.director))
    assert listed(night.director)[0].used_at is None
    with CaptureQueriesContext(connection) as queries:
        status(secret, night)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    [shown] = listed(night.director)
    assert shown.used_at is not None
    last_use.store()
    assert ApiToken.objects.get().used_at == shown.used_at
    with CaptureQueriesContext(connection) as queries:
        last_use.store()
    assert not queries


def test_a_time_of_use_outlasts_a_database_that_is_away_and_never_goes_back(night):
    secret_of(make(night.director))
    token = ApiToken.objects.get()

    def away(*_):
        raise OperationalError

    last_use.note(token, EVENING)
    with pytest.raises(OperationalError), connection.execute_wrapper(away):
        last_use.store()
    last_use.store()
    last_use.note(token, EVENING - timedelta(seconds=30))  # as another process might have
    last_use.store()
    assert ApiToken.objects.get().used_at == EVENING


def test_a_token_is_named_for_what_it_did_and_is_never_taken_for_a_person(night):
    director = Visitor(night.director)
    Program(night.venue, name="Sample till").do(f"/events/{night.code}/entries", name="Ada Quill", paid=True)
    row = night.venue.staff.get(token__isnull=False)
    assert "Sample till" in director.page("log", night.code).text
    assert "Sample till" in director.page("night-report", night.code).text
    assert "Sample till" in director.page("payment", night.code, night.event.payments.get().number).text
    assert "Sample till" not in director.page("staff", night.venue.code).text
    for route in ("invite", "set-role", "remove-staff"):
        assert "not on this venue's staff" in director.refused(route, night.venue.code, staff=row.pk, role="floor")


def test_erasing_a_player_takes_their_name_out_of_a_tokens(night):
    player = night.add("Ada Quill", paid=False).player
    night.cancel(player.entries.get())
    secret = secret_of(make(night.director, name="Ada Quill's overlay"))
    Visitor(night.director).do("erase-player", night.venue.code, player.pk)
    assert "Quill" not in everything_stored()
    assert status(secret, night) == 200
