"""What the pages for getting in, and for the venue and its staff, show."""

from typing import NamedTuple, TypedDict

from django.contrib.auth.models import User

from tournaments.core.screens.forms import FormPage
from tournaments.models import Role, Staff, Venue
from tournaments.models.staff import ROLE_NOTES


class HomePage(TypedDict):
    venues: list[Venue]
    is_staff: bool


class JoinPage(FormPage):
    invited: Staff
    venue: Venue
    account: User | None  # theirs, if the link is only for a new password
    signed_in: User | None  # one that they could join with


class PrivateLink(TypedDict):
    address: str
    name: str
    note: str


class VenueSettingsPage(FormPage):
    has_events: bool
    has_old_shifts: bool


class RoleChoice(NamedTuple):
    role: Role
    note: str
    is_usual: bool


class StaffPage(TypedDict):
    people: list[Staff]
    roles: list[RoleChoice]
    role_labels: list[tuple[Role, str]]


def staff_list_page(venue: Venue) -> StaffPage:
    return StaffPage(
        people=list(venue.staff.filter(active=True).select_related("user").order_by("name")),
        roles=[RoleChoice(role, note, is_usual=role == Role.DEALER) for role, note in ROLE_NOTES.items()],
        role_labels=[(role, str(role.label)) for role in ROLE_NOTES],
    )
