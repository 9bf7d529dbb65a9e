"""What the Webhooks pages show."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from tables.models import Delivery, Webhook
from tables.webhooks.kinds import Kind, Subject
from tournaments.core.filters import day, hour
from tournaments.core.names import MAX_NAME
from tournaments.models import Venue
from tournaments.tokens import fingerprint

MOST_SHOWN = 50
_State, _Status = Webhook.State, Delivery.Status
_SUBJECTS = {
    Subject.ENTRIES: "Entries and cancellations",
    Subject.LEVELS: "Levels, breaks and pauses",
    Subject.BUSTS: "Busts, with their places",
    Subject.RESULTS: "Results, and their corrections",
}
_WHY_OFF: dict[str, str] = {
    _State.GONE: "it answered 410, which asks for no more",
    _State.DEAD: "it took nothing for three days",
    _State.FULL: "too many messages were waiting",
}


class Option(NamedTuple):
    value: str
    label: str
    is_ticked: bool


class Health(NamedTuple):
    label: str
    tone: str
    note: str = ""


class Listed(NamedTuple):
    webhook: Webhook
    health: Health
    subjects: str


class Line(NamedTuple):
    delivery: Delivery
    when: str
    health: Health


class Activity(NamedTuple):
    webhook: Webhook
    health: Health
    is_on: bool
    stuck: Delivery | None  # the first in line, if it has failed
    test: Health | None  # while it is the newest message
    lines: list[Line]
    unshown: int


class ListPage(TypedDict):
    listed: list[Listed]
    is_sample: bool
    subjects: list[Option]
    max_name: int


class ReceiverPage(TypedDict):
    webhook: Webhook
    activity: Activity
    subjects: list[Option]
    max_name: int
    seen: str
    old_secret_until: str
    is_secret_new: bool  # so it has yet to be handed over


def listing(venue: Venue) -> ListPage:
    listed = [
        Listed(one, _health(one, one.in_line.first()), ", ".join(one.subjects).capitalize())
        for one in venue.webhooks.order_by("pk")
    ]
    is_sample = venue.organisation.is_sample
    return ListPage(listed=listed, is_sample=is_sample, subjects=_options(list(Subject)), max_name=MAX_NAME)


def receiver(webhook: Webhook, now: datetime) -> ReceiverPage:
    until = webhook.old_secret_until
    old_secret_until = _when(until, webhook.venue) if until and now < until else ""
    return ReceiverPage(
        webhook=webhook,
        activity=activity(webhook),
        subjects=_options(webhook.subjects),
        max_name=MAX_NAME,
        seen=fingerprint(editable(webhook.pk)),
        old_secret_until=old_secret_until,
        is_secret_new=bool(old_secret_until) or not webhook.deliveries.filter(status=_Status.DELIVERED).exists(),
    )


def editable(webhook_id: int) -> object:
    return list(Webhook.objects.filter(pk=webhook_id).values_list("name", "address", "subjects", "in_full"))


def activity(webhook: Webhook) -> Activity:
    first, newest = webhook.in_line.first(), list(webhook.deliveries.order_by("-pk")[:MOST_SHOWN])
    is_on = webhook.state == _State.ON
    return Activity(
        webhook=webhook,
        health=_health(webhook, first),
        is_on=is_on,
        stuck=first if is_on and first and first.tries else None,
        test=_of_test(newest[0]) if newest and newest[0].kind == Kind.TEST else None,
        lines=[Line(one, _when(one.at, webhook.venue), _of_delivery(one)) for one in newest],
        unshown=webhook.deliveries.count() - MOST_SHOWN if len(newest) == MOST_SHOWN else 0,
    )


def _options(ticked: list[str]) -> list[Option]:
    return [Option(subject, label, subject in ticked) for subject, label in _SUBJECTS.items()]


def _when(moment: datetime, venue: Venue) -> str:
    return f"{day(moment, venue, year=False)}, {hour(moment, venue)}"


def _health(webhook: Webhook, first: Delivery | None) -> Health:
    if webhook.off_at:
        why = f"{_when(webhook.off_at, webhook.venue)}, because {_WHY_OFF[webhook.state]}"
        return Health("Switched off", "bad", f"It was switched off on {why}. It misses whatever happens meanwhile.")
    if webhook.state == _State.PAUSED:
        return Health("Paused", "warn", f"Its messages are kept until it is switched on. {_backlog(webhook)}")
    if first and first.tries:
        again = f"at {hour(webhook.retry_at, webhook.venue)}" if webhook.retry_at else "now"
        return Health("Failing", "warn", f"{first.answer} {_backlog(webhook)} The next try is {again}.")
    return Health("On", "good")


def _backlog(webhook: Webhook) -> str:
    count = webhook.in_line.count()
    return "1 message is waiting." if count == 1 else f"{count:,} messages are waiting." * bool(count)


def _of_test(test: Delivery) -> Health:
    if test.status == _Status.WAITING:
        return Health("The test is on its way…", "")
    if test.status == _Status.DELIVERED:
        return Health("✓ The test arrived.", "good", test.answer)
    return Health("The test failed.", "bad", test.answer)


def _of_delivery(delivery: Delivery) -> Health:
    note = delivery.answer + f" Tried {delivery.tries:,} times." * (delivery.tries > 1)
    if delivery.status == _Status.WAITING:
        return Health("Waiting", "warn" if delivery.tries else "", note)
    if delivery.status == _Status.DELIVERED:
        return Health("Delivered", "good", note)
    return Health("Not delivered", "bad", note)
