"""What must hold on every screen, whichever screens there are."""

import re
from html.parser import HTMLParser

import pytest
from django.apps import apps
from django.db import models
from django.utils import timezone

from tables.embeds import rescue
from tables.floor.services import ending
from tables.floor.services.penalties import OTHER
from tables.live.kinds import KINDS
from tables.models import FloorCall
from tests.config.policy import policy_for, policy_of
from tests.routes import ROUTES, Cast
from tests.screens import everything_shown
from tournaments.accounts.services import links
from tournaments.entries import door_codes
from tournaments.models import Event, Incident, Link, Phone, Player

pytestmark = pytest.mark.django_db

# It breaks out of an element's text, and out of either kind of attribute.
MARKUP = "\"' xss=1 ><xss>&lt;"
# Every other column of free text gets markup, so a new one is covered unless it is listed here.
NOT_TYPED = re.compile(
    r"code|.*digest|key|password|time_zone|currency|final_of|action|paper|remedy|kind|fingerprint|night|dismissed"
    r"|accepted_rules|search_name|halted|carried_for"
)
TYPED_IN_JSON = {"text", "note", "subject", "ruling", "approval", "title", "sentence", "host"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.faults = "", []
        self.feed(html)

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        if tag in ("xss", "style") or (tag == "script" and "src" not in values):
            self.faults.append(f"<{tag}>")
        self.faults += [name for name in values if name == "xss" or name.startswith(("on", "hx-on"))]
        self.faults += [value for value in values.values() if (value or "").startswith("javascript:")]


def eventful(note):
    """A night on which somebody has written this note wherever staff can write one."""
    cast = Cast()
    night, director = cast.night, cast.visitor("director")
    entry, code = night.at(1, 1), night.code
    director.do("penalise", code, entry=entry.pk, offence=OTHER.name, kind="warning", note=note)
    director.do("ban", night.venue.code, entry.player_id, reason=note)
    director.do("report", code, subject=note)
    director.do("report", code, incident=Incident.objects.latest("pk").pk, by="floor", text=note)
    for _ in range(2):
        director.do("call-floor", cast.loan.pk, why=FloorCall.Reason.values[0])
        if FloorCall.objects.count() == 1:
            director.do("end-call", cast.loan.pk, call=FloorCall.objects.get().pk, ruling=note)
    director.do("pause", code, reason=note)
    director.do("add", code, name="Sample waiting")
    night.bust(night.at(2, 1))
    night.bust(night.at(2, 2))
    return cast


def finish(cast):
    night = cast.night
    while len(seated := night.seated()) > 1:
        night.bust(seated[-1])
    if not night.event.is_over:
        night.do(ending.finish)


def with_markup(data):
    if isinstance(data, list):
        return [with_markup(one) for one in data]
    if not isinstance(data, dict):
        return data
    if data.keys() >= {"name", "sentence"}:
        return data | {"name": f"{MARKUP} {data['name'].removeprefix(MARKUP).strip()}"[:40].strip(), "sentence": MARKUP}
    typed = {key: MARKUP for key in TYPED_IN_JSON & data.keys() if isinstance(data[key], str)}
    return {key: with_markup(value) for key, value in data.items()} | typed


def put_markup_everywhere():
    for model in (model for app in ("tournaments", "tables") for model in apps.get_app_config(app).get_models()):
        for field in model._meta.concrete_fields:
            if isinstance(field, models.JSONField):
                for pk, data in model.objects.values_list("pk", field.name):
                    if with_markup(data) != data:
                        model.objects.filter(pk=pk).update(**{field.name: with_markup(data)})
            elif (
                isinstance(field, models.CharField | models.TextField)
                and not (field.choices or field.primary_key or NOT_TYPED.fullmatch(field.name))
                and (field.max_length or 99) >= len(MARKUP) + 5
            ):
                for pk in model.objects.values_list("pk", flat=True):
                    model.objects.filter(pk=pk).update(**{field.name: f"{MARKUP} {pk}"})


def test_markup_in_every_name_and_note_is_text_on_every_screen_and_no_page_needs_inline_script():
    cast = eventful(MARKUP)
    cast.visitor("director").do("announce", cast.night.code, text=MARKUP)
    as_text, kinds = set(), set()
    for step in (lambda: None, lambda: finish(cast)):
        step()
        put_markup_everywhere()
        for who in ("director", "player", "television"):
            answers, topics = everything_shown(cast, who, q=MARKUP, key=MARKUP, next=MARKUP)
            assert [route for route, answer in answers.items() if policy_of(answer) != policy_for(route)] == []
            html = {route: answer.text for route, answer in answers.items() if "html" in answer["Content-Type"]}
            hashed = f"<script>{rescue.script()}</script>"  # which the embeds' policy allows
            html |= {route: text.replace(hashed, "") for route, text in html.items() if route.startswith("embed-")}
            pages = {name: Page(text) for name, text in (html | topics).items()}
            assert {name: page.faults for name, page in pages.items() if page.faults} == {}
            escaped_twice = {name for name, page in pages.items() if "&lt;xss" in page.text}
            assert escaped_twice <= {"embeds"}  # whose snippet is HTML, shown as text
            as_text |= {name.partition(":")[0] for name, page in pages.items() if MARKUP in page.text}
            kinds |= {name.partition(":")[0] for name in topics}
    assert kinds == set(KINDS)
    named = "floor desk lobby board dealer table play player terms log incidents results standings rulebook hand staff"
    assert set(named.split()) <= as_text


def test_no_public_page_or_topic_has_contact_details_staff_notes_or_private_links():
    note, email = "Sample private note", "sample.private@example.org"
    cast = eventful(note)
    night, now = cast.night, timezone.now()
    Player.objects.update(email=email)
    rules = night.event.rulebook_data
    rules["entries"]["in_person"] = True
    Event.objects.filter(pk=night.event_id).update(rulebook_data=rules)
    tokens = [
        links.issue(Link.Kind.STAFF, now, staff=night.director),
        links.issue(Link.Kind.DEMO, now, staff=night.director),
        links.issue(Link.Kind.PHONE, now, entry=night.at(1, 1)),
        door_codes.screen_key(night.event),
        *(token for cookies in cast.cookies.values() for token in cookies.values()),
        *Phone.objects.values_list("token_digest", flat=True),
    ]
    private = re.compile(
        "|".join([note, email, rf"\b{night.director.user.username}\b", *tokens, r"/\w+/[0-9a-f]{32}/"])
    )

    def leaks(who):
        answers, topics = everything_shown(cast, who)
        texts = {route: f"{one.headers} {one.content.decode(errors='replace')}" for route, one in answers.items()}
        return {(name, found) for name, text in (texts | topics).items() for found in private.findall(text)}

    assert {note, email, door_codes.screen_key(night.event)} <= {found for _, found in leaks("director")}  # the control
    own = {("my-data", email)}
    for step in (lambda: None, lambda: finish(cast)):
        step()
        assert {who: leaks(who) for who in ("stranger", "player")} == {"stranger": set(), "player": own}


@pytest.mark.parametrize("sent", [{}, {"X-CSRFToken": "c" * 32, "Origin": "https://elsewhere.example.org"}])
def test_no_route_takes_a_post_without_the_token_or_from_another_site(sent):
    cast = Cast()
    director = cast.visitor("director")
    director.handler.enforce_csrf_checks = True
    director.cookies.load({"floorcall_csrf": "c" * 32})
    answers = {route: director.post(cast.address(route), headers=sent) for route in ROUTES}
    by_link_alone = {"cancel-by-link", "unsubscribe"}  # which read no cookie
    assert {route for route, answer in answers.items() if "out of date" not in answer.text} == by_link_alone
