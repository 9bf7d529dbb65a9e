import pytest
from django.urls import reverse

from tables.models import Noticed, Webhook
from tables.webhooks.services import sending
from tests.factories import EVENING, Night
from tests.web import Visitor
from tests.webhooks.receiver import add
from tournaments.models import Action, LogEntry, Organisation, Request, Venue

pytestmark = pytest.mark.django_db
TERMS = {"name": "Sample site", "address": "http://127.0.0.1/private-path", "subject": ["busts"]}


@pytest.fixture
def night():
    return Night(now=None)


def test_a_webhook_is_added_once_edited_and_removed_and_its_address_is_never_shown_again(night):
    director, code = Visitor(night.director), night.venue.code
    first, again = (director.do("webhooks", code, key="k" * 16, **TERMS) for _ in range(2))
    webhook = Webhook.objects.get()
    assert first["goto"] == again["goto"] == reverse("webhook", args=[code, webhook.pk])
    page = director.page("webhook", code, webhook.pk)
    assert webhook.secret.startswith("whsec_") and webhook.secret in page.text and "no-store" in page["Cache-Control"]
    seen = page.context["seen"]
    director.do("webhook", code, webhook.pk, name="Renamed", subject=["levels", "entries"], in_full="on", seen=seen)
    assert "Somebody else" in director.refused("webhook", code, webhook.pk, seen=seen, **TERMS)
    stored = Webhook.objects.values_list("name", "address", "subjects", "in_full").get()
    assert stored == ("Renamed", TERMS["address"], ["entries", "levels"], True)
    shown = page.text + director.page("webhooks", code).text
    assert "private-path" not in shown + repr([*LogEntry.objects.values(), *Request.objects.values()])
    for route in ("pause-webhook", "resume-webhook", "replace-webhook-secret", "remove-webhook"):
        director.do(route, code, webhook.pk)
    assert LogEntry.objects.filter(action=Action.WEBHOOK_CHANGED, staff=night.director).count() == 6
    assert not (Webhook.objects.exists() or Noticed.objects.exists() or Venue.objects.get().has_webhooks)


def test_what_cannot_be_saved_is_refused_in_words(night, settings):
    director, code = Visitor(night.director), night.venue.code
    faults = {"name": "Enter a name", "address": "Enter the address", "subject": "Tick at least one"}
    for name, words in faults.items():
        assert words in director.refused("webhooks", code, **{key: TERMS[key] for key in TERMS.keys() - {name}})
    pk, *_ = (add(night) for _ in range(10))
    assert "at most 10" in director.refused("webhooks", code, **TERMS)
    settings.WEBHOOK_NETWORKS = []
    assert "not on the public internet" in director.refused("webhooks", code, **TERMS)
    assert "not on the public internet" in director.refused("webhook", code, pk, **TERMS)


def test_a_sample_venue_has_none(night):
    Organisation.objects.update(is_sample=True)
    assert "sample venue" in Visitor(night.director).refused("webhooks", night.venue.code, **TERMS)


def test_another_organisations_webhook_is_out_of_reach(night):
    director, code, theirs = Visitor(night.director), night.venue.code, add(Night())
    for route in ("webhook", "webhook-log"):
        assert director.get(reverse(route, args=[code, theirs])).status_code == 404
    for route in ("webhook", "test-webhook", "pause-webhook", "replace-webhook-secret", "remove-webhook"):
        director.refused(route, code, theirs, **TERMS)
    assert Webhook.objects.get().name == "Sample receiver"


def test_a_failure_is_shown_in_words_and_a_switching_off_on_the_venues_own_page(night, receiver):
    director, code = Visitor(night.director), night.venue.code
    receiver.join(night).status = 503
    night.add_many(2)
    sending.send_next(receiver.pk, EVENING)
    shown = director.page("webhook-log", code, receiver.pk).text
    assert "It answered 503. 2 messages are waiting." in shown and "private" not in shown
    assert "switched off" not in director.page("venue", code).text
    receiver.status = 410
    director.do("retry-webhook", code, receiver.pk)
    sending.send_next(receiver.pk, EVENING)
    assert "because it answered 410" in director.page("webhooks", code).text
    assert "switched off" in director.page("venue", code).text
