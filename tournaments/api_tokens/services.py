"""Making and revoking the tokens that other programs sign in with."""

from collections.abc import Collection, Iterable

from django.utils.text import get_text_list

from rules_engine.errors import Refusal
from tournaments.accounts.services.owners import lock_staff
from tournaments.api_tokens import selectors
from tournaments.core import two_step_rule
from tournaments.core.change import Change
from tournaments.core.names import clean_name, search_form
from tournaments.models import Action, ApiToken, Role, Staff, Venue
from tournaments.models.api_token import TOKEN_ROLES
from tournaments.tokens import digest, new_token

PREFIX = "fc_"  # so that whoever finds one knows what it opens
MOST_AT_A_VENUE = 20


def make(change: Change, typed_name: str, role: str, venue_ids: Collection[int]) -> str:
    """For a director, who can give a program no more than they have themselves."""
    director, name = _director(change), clean_name(typed_name)
    if role not in TOKEN_ROLES:
        raise Refusal(f"A token's role must be one of: {', '.join(TOKEN_ROLES)}.")
    venues = list(selectors.directed_by(director).filter(pk__in=venue_ids))
    if len(venues) != len(set(venue_ids)):
        raise Refusal("A token can be only for venues that you direct.")
    if not venues:
        raise Refusal("Choose at least one venue.")
    # An open page outlasts a new rule by some hours, and must not turn those into a way in that never ends.
    if Staff.objects.filter(two_step_rule.holds_back(), pk=director.pk).exists():
        raise Refusal("Staff here need two-step sign-in. Reload this page to set it up, and then make the token.")
    for venue in venues:
        _require_room(venue, name)
    secret = issue(change, name, Role(role), venues)
    change.log(Action.API_TOKEN_MADE, api_token=ApiToken.objects.get(token_digest=digest(secret)).pk, role=role)
    return secret


def issue(change: Change, typed_name: str, role: Role, venues: Iterable[Venue]) -> str:
    """Returns the token, which is stored only as a digest."""
    name, secret = clean_name(typed_name), PREFIX + new_token()
    token = ApiToken.objects.create(
        organisation_id=change.venue.organisation_id,
        name=name,
        token_digest=digest(secret),
        made_by=change.ask.staff,
        created_at=change.now,
    )
    for venue in venues:
        Staff.objects.create(venue=venue, token=token, name=name, role=role, active=False)
    return secret


def revoke(change: Change, token_id: int) -> str:
    """Any director of a venue can shut a program out of it, although that stops the token at its other venues too."""
    token = selectors.within_reach(_director(change)).filter(pk=token_id).first()
    if token is None:
        raise Refusal("There is no such token at any venue that you direct.")
    if token.revoked_at:
        return f"{token.name} was revoked already."
    venues = list(Venue.objects.filter(staff__token=token).order_by("name", "pk"))
    where = f", at {get_text_list([venue.name for venue in venues], 'and')}" * (venues != [change.venue])
    change.double_check(
        f"{token.name} will stop working at once{where}. This cannot be undone: its program will need a new token."
    )
    end(change, [token])
    return f"{token.name} is revoked."


def end(change: Change, tokens: Iterable[ApiToken]) -> None:
    """Every request reads its token's row, so no process has to be told."""
    for token in tokens:
        token.revoked_at = change.now
        token.save(update_fields=["revoked_at"])
        change.log(Action.API_TOKEN_REVOKED, api_token=token.pk)


def _director(change: Change) -> Staff:
    """Their role is read again, since it may have changed while they waited for the lock."""
    lock_staff(change)
    asker = change.ask.staff
    if asker is None or change.venue not in selectors.directed_by(asker):
        raise Refusal("Only a director of this venue can make or revoke its tokens.")
    return asker


def _require_room(venue: Venue, name: str) -> None:
    """The log and the receipts tell who did a thing by the name alone."""
    taken = [search_form(token.name) for token in selectors.working_at(venue)]
    if search_form(name) in taken:
        raise Refusal(
            f"{venue.name} has a token called {name} already, which cannot be shown again. "
            "Revoke that one, or choose another name."
        )
    if search_form(name) in map(search_form, venue.staff.filter(active=True).values_list("name", flat=True)):
        raise Refusal(f"{name} is on the staff of {venue.name}. Name the token after its program.")
    if len(taken) >= MOST_AT_A_VENUE:
        raise Refusal(f"{venue.name} has {MOST_AT_A_VENUE} tokens, which is the most. Revoke one first.")
