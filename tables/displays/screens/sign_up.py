"""What signing up asks for, and the heading that names the terms."""

from dataclasses import dataclass

from django.conf import settings

from tables.displays.screens import words
from tables.displays.selectors import days, listing
from tables.displays.selectors.listing import Checked, Listing
from tables.displays.selectors.own import Person
from tables.live.store import Reader

_STRANGER = Person("", has_email=False, checked=Checked())


@dataclass(frozen=True)
class Heading:
    venue: str
    name: str
    terms: str
    offer: str
    asks: str  # the page reloads when this changes
    has_moved_on: bool  # and then, to reach the later day


@dataclass(frozen=True)
class DoorCode:
    required: bool
    given: str  # a demo's visitor is not in any room


@dataclass(frozen=True)
class Questions:
    event_code: str
    offer: str
    door_code: DoorCode | None
    asks_email: bool
    declarations: tuple[str, ...]
    verb: str = "Register"
    has_credit: bool = False


def heading(read: Reader, event_id: int) -> Heading:
    event, declarations = read(listing.listing, event_id), read(listing.declarations, event_id, Checked())
    terms = f"{words.start(event)} · {words.price(event)} · {event.game_name}"
    asks = f"{event.rules.in_person} {event.rules.shows_code} {' '.join(declarations)}"
    plan = read(days.plan, event_id)
    return Heading(event.house.name, event.name, terms, event.offer, asks, bool(plan and plan.has_moved_on))


def project(read: Reader, event_id: int) -> Questions:
    return questions(read, read(listing.listing, event_id), _STRANGER)


def questions(
    read: Reader, event: Listing, person: Person, verb: str = "Register", *, has_credit: bool = False
) -> Questions:
    return Questions(
        event_code=event.code,
        offer=event.offer,
        door_code=_door_code(read, event) if event.rules.shows_code else None,
        asks_email=settings.MAIL_CONFIGURED and not person.has_email,
        declarations=read(listing.declarations, event.pk, person.checked),
        verb=verb,
        has_credit=has_credit,
    )


def _door_code(read: Reader, event: Listing) -> DoorCode:
    given = listing.door_code(read, event.pk) if read(listing.is_sample, event.pk) else ""
    return DoorCode(event.rules.in_person, given)
