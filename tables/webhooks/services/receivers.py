"""What the director does to a venue's receivers."""

import base64
import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from rules_engine.errors import Refusal
from tables.models import Delivery, Noticed, Webhook
from tables.webhooks.kinds import Kind, Subject
from tables.webhooks.services import noticing
from tournaments.core.change import Change, locking
from tournaments.core.names import clean_name
from tournaments.models import Action, Venue

MOST = 10  # at a venue
OLD_SECRET_LASTS = timedelta(days=1)
_SECRET_BYTES = 32


class Terms(NamedTuple):
    name: str
    address: str  # which `addresses.permitted` has passed. In an edit, none keeps the old one
    subjects: Sequence[Subject]
    in_full: bool


def require_real(venue: Venue) -> None:
    """Anybody may be given the links to a sample, and must not be able to make the server call an address."""
    if venue.organisation.is_sample:
        raise Refusal("A sample venue sends no webhooks.")


def add(change: Change, terms: Terms) -> str:
    """Its change is made `alone`, so every later one finds that the venue has a receiver."""
    require_real(change.venue)
    if (count := change.venue.webhooks.count()) >= MOST:
        raise Refusal(f"A venue can have at most {MOST} webhooks. Remove one first.")
    if not terms.address:
        raise Refusal("Enter the address that is to be called.")
    receiver = Webhook(venue=change.venue, secret=_new_secret(), served_at=change.now)
    _store(receiver, terms)
    if not count:
        noticing.begin(change)
        _mark_venues(change)
    return _done(change, receiver, "added")


def edit(change: Change, webhook_id: int, terms: Terms) -> str:
    receiver = _locked(change, webhook_id)
    _store(receiver, terms)
    return _done(change, receiver, "saved")


def remove(change: Change, webhook_id: int) -> str:
    """Its change is made `alone` too."""
    receiver = _locked(change, webhook_id)
    message = _done(change, receiver, "removed")
    receiver.delete()
    if not change.venue.webhooks.exists():
        Noticed.objects.filter(venue=change.venue).delete()
        _mark_venues(change)
    return message


def pause(change: Change, webhook_id: int) -> str:
    receiver = _locked(change, webhook_id)
    if receiver.state != Webhook.State.ON:
        raise Refusal("It is not on.")
    receiver.state = Webhook.State.PAUSED
    receiver.save(update_fields=["state"])
    return _done(change, receiver, "paused")


def resume(change: Change, webhook_id: int) -> str:
    receiver = _locked(change, webhook_id)
    if receiver.state == Webhook.State.ON:
        raise Refusal("It is on already.")
    receiver.state, receiver.off_at, receiver.retry_at = Webhook.State.ON, None, None
    receiver.save(update_fields=["state", "off_at", "retry_at"])
    return _done(change, receiver, "switched on")


def replace_secret(change: Change, webhook_id: int) -> str:
    receiver = _locked(change, webhook_id)
    receiver.old_secret, receiver.old_secret_until = receiver.secret, change.now + OLD_SECRET_LASTS
    receiver.secret = _new_secret()
    receiver.save(update_fields=["secret", "old_secret", "old_secret_until"])
    return _done(change, receiver, "given a new secret")


def send_test(change: Change, webhook_id: int) -> str:
    receiver = _locked(change, webhook_id)
    if not receiver.deliveries.filter(status=Delivery.Status.WAITING, kind=Kind.TEST).exists():
        receiver.deliveries.create(kind=Kind.TEST, at=change.now)
    return "See Deliveries for the result."


def try_now(change: Change, webhook_id: int) -> str:
    receiver = _locked(change, webhook_id)
    if receiver.state != Webhook.State.ON:
        raise Refusal("Switch it on first.")
    receiver.retry_at = None
    receiver.save(update_fields=["retry_at"])
    return "It is being tried again."


def skip(change: Change, webhook_id: int, delivery_id: int) -> str:
    """For a message that the receiver will never take, and which holds up the rest."""
    receiver = _locked(change, webhook_id)
    if not receiver.in_line.filter(pk=delivery_id).update(status=Delivery.Status.DROPPED, ended_at=change.now):
        raise Refusal("That message is no longer waiting.")
    receiver.retry_at = None
    receiver.save(update_fields=["retry_at"])
    _done(change, receiver, "made to skip a message")
    return "The message is skipped."


def _locked(change: Change, webhook_id: int) -> Webhook:
    if receiver := locking(change.venue.webhooks.filter(pk=webhook_id)).first():
        return receiver
    raise Refusal("That webhook has been removed.")


def _store(receiver: Webhook, terms: Terms) -> None:
    receiver.name, receiver.in_full = clean_name(terms.name), terms.in_full
    receiver.subjects = [subject for subject in Subject if subject in terms.subjects]
    if not receiver.subjects:
        raise Refusal("Tick at least one thing to tell it of.")
    if terms.address:
        receiver.address, receiver.retry_at = terms.address, None
    receiver.save()


def _mark_venues(change: Change) -> None:
    """A merge or a new name at one venue concerns the receivers of the others."""
    organisation = change.venue.organisation_id
    has_any = Webhook.objects.filter(venue__organisation=organisation).exists()
    Venue.objects.filter(organisation=organisation).exclude(has_webhooks=has_any).update(has_webhooks=has_any)


def _new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(_SECRET_BYTES)).decode()


def _done(change: Change, receiver: Webhook, how: str) -> str:
    change.log(Action.WEBHOOK_CHANGED, webhook=receiver.pk, how=how)
    return f"The webhook is {how}."
