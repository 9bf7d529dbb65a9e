"""Changing somebody's role, and taking them off the staff."""

from django.utils.text import get_text_list

from rules_engine.errors import Refusal
from tournaments.accounts.selectors.owners import is_last_owner
from tournaments.accounts.services import owners
from tournaments.api_tokens import selectors as api_tokens
from tournaments.api_tokens import services as api_token_services
from tournaments.core import sources
from tournaments.core.change import Change
from tournaments.models import Action, ApiToken, Role, Staff
from tournaments.models.staff import DIRECTING, ROLE_NOTES


def set_role(change: Change, staff: Staff, role: Role | None, *, everywhere: bool = False) -> str:
    """No role takes the person off the staff. With `everywhere`, a former owner keeps nothing at the other venues."""
    if role == staff.role:
        return f"{staff.name} is now {role}."
    if staff.role == Role.OWNER:
        return _step_down(change, staff, role, everywhere=everywhere)
    if role == Role.OWNER:
        return _step_up(change, staff)
    directors = change.venue.staff.filter(active=True, role__in=DIRECTING, user__isnull=False)
    if list(directors) == [staff]:
        raise Refusal(f"{staff.name} is the only director who can sign in. Make another first.")
    _ask_first(change, staff, role)
    return _store(change, staff, role)


def _step_up(change: Change, staff: Staff) -> str:
    owners.require_owner(change, "make another owner")
    _ask_first(change, staff, Role.OWNER)
    was_invited = staff.links.exists()
    owners.make(change, staff)
    return _store(change, staff, Role.OWNER) + " Their link no longer works, so make a new one." * was_invited


def _step_down(change: Change, owner: Staff, role: Role | None, *, everywhere: bool) -> str:
    owners.require_owner(change, "remove an owner, or change their role")
    passed = ""
    if is_last_owner(owner):
        # A program written before there were owners takes the first account for a director, and cannot name another.
        knows_of_owners = everywhere or change.ask.can_confirm
        if role == Role.DIRECTOR and not knows_of_owners:
            return f"{owner.name} directs already, and stays the owner."
        if knows_of_owners or not (passed := owners.hand_over(change)):
            raise Refusal(f"{owner.name} is the only owner who can sign in. Make another first.")
    elsewhere = owners.unmake(change, owner, everywhere=everywhere)
    then = "be off the staff of" if everywhere else "still direct"
    _ask_first(change, owner, role, f" They will {then} the other venues." * bool(elsewhere))
    return _store(change, owner, role) + elsewhere + passed


def _ask_first(change: Change, staff: Staff, role: Role | None, more: str = "") -> None:
    if lost := _tokens_lost(change, staff, role):
        more += f" They may have kept a copy of each API token that they made, so {_names(lost)} will be revoked."
    more += _of_webhooks(change, staff, role)
    if role is None:
        change.double_check(
            f"{staff.name} will be off the staff, and shut out of its pages at once.{more} "
            "To come back they have to be added again."
        )
    else:
        change.double_check(f"{staff.name}'s role will change from {staff.role} to {role}.{more}", ROLE_NOTES[role])


def _store(change: Change, staff: Staff, role: Role | None) -> str:
    of_webhooks = _of_webhooks(change, staff, role)
    if role is None:
        staff.active = False
        staff.links.all().delete()
    else:
        staff.role = role
    staff.save()
    change.log(Action.STAFF_CHANGED, staff=staff.pk, role=role)
    change.touch(sources.staff_access(change.venue.pk))
    api_token_services.end(change, lost := _tokens_lost(change, staff, role))
    revoked = f" Their API tokens are revoked: {_names(lost)}." * bool(lost)
    return (f"{staff.name} is now {role}." if role else f"{staff.name} is off the staff.") + revoked + of_webhooks


def _tokens_lost(change: Change, staff: Staff, role: Role | None) -> list[ApiToken]:
    return api_tokens.outlasting(staff, leaves=None if role in DIRECTING else change.venue)


def _of_webhooks(change: Change, staff: Staff, role: Role | None) -> str:
    """A webhook is the venue's, and opens nothing here. Only a person can tell whose address it calls."""
    matters = change.venue.has_webhooks and staff.role in DIRECTING and role not in DIRECTING
    return " Webhooks go on working, so check under Venue that none calls an address of theirs." * matters


def _names(tokens: list[ApiToken]) -> str:
    return get_text_list([token.name for token in tokens], "and")
