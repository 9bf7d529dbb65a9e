"""Choosing an event's kind of bounty."""

from rules_engine.errors import Refusal
from rules_engine.prizes.bounty_terms import BountyTerms, Kind
from tournaments.bounties.selectors import drums, ledger
from tournaments.bounties.services import envelopes
from tournaments.core.change import EventChange
from tournaments.entries.services.entries import require_not_over
from tournaments.events.services import formats
from tournaments.models import Action


def set_kind(change: EventChange, kind: Kind) -> str:
    """On the usual terms: half is carried, or the software draws from a curve once the money is reached."""
    return edit(change, BountyTerms(kind=kind))


def edit(change: EventChange, terms: BountyTerms) -> str:
    event = change.event
    before = event.bounty_terms
    if terms == before:
        return ""
    require_not_over(change)
    if drums.drawn(event) and terms != before.model_copy(update={"drawn_by": terms.drawn_by}):
        raise Refusal("An envelope has been drawn, so all that can change about the bounties is who draws them.")
    formats.require_approval(change, "bounties")
    if event.bounty and (terms.kind, terms.carried) != (before.kind, before.carried) and ledger.hunters(event):
        change.warn("There have been knockouts already. What each of them won is worked out again on the new terms.")
    rulebook = event.rulebook.model_copy(update={"bounties": terms.unless_flat})
    event.rulebook_data = rulebook.model_dump(mode="json")
    change.log(Action.EVENT_EDITED, what="bounties")
    if not terms.is_mystery:
        envelopes.withdraw(change, drums.of(event))
    return f"The bounties are {terms.kind}."
